// Native controls, so that keyboards and screen readers need nothing more.
import { html, nothing } from "../lib/html.js";
import { choose } from "../lib/route.js";
import { t } from "../lib/words.js";

/** A row of radio buttons for one of the URL's choices. `label` words an option. */
export function switcher(name, options, current, label, kind = "switcher") {
  return html`<div class=${kind} role="radiogroup" aria-label=${t(`choice.${name}`)}>
    ${options.map(
      (option) => html`<label>
        <input type="radio" name=${name} .checked=${option === current} @change=${() => choose({ [name]: option })}>
        <span>${label(option)}</span>
      </label>`,
    )}
  </div>`;
}

export function menu(name, options, current, label) {
  return html`<label class="menu"><span>${t(`choice.${name}`)}</span>
    <select @change=${(event) => choose({ [name]: options[event.target.selectedIndex] })}>
      ${options.map((option) => html`<option .selected=${option === current}>${label(option)}</option>`)}
    </select>
  </label>`;
}

export function panel(title, body, { note, tools, kind = "" } = {}) {
  return html`<section class="panel ${kind}">
    <header><div><h2>${title}</h2>${note ? html`<p>${note}</p>` : nothing}</div>${tools}</header>
    ${body}
  </section>`;
}

export const empty = (text) => html`<p class="empty">${text}</p>`;

/** The first cell of each row is its heading. */
export function table(headings, rows, kind = "") {
  return html`<div class="scroller" tabindex="0"><table class=${kind}>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(
      ([first, ...cells]) => html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** Entries are [the mark's class, its label]. */
export function legend(entries) {
  return html`<ul class="legend">${entries.map(([kind, label]) => html`<li><i class=${kind}></i>${label}</li>`)}</ul>`;
}

export function forecastLegend(more = []) {
  return legend([
    ["line ink", t("chart.measured")],
    ["line accent", t("chart.median")],
    ["area accent", t("chart.interval")],
    ...more,
  ]);
}

export const tag = (text, tone = "") => html`<span class="tag ${tone}">${text}</span>`;

/** Entries are [a figure, what it is]. */
export function figures(entries) {
  return html`<ul class="figures">${entries.map(([figure, label]) => html`<li><b>${figure}</b><small>${label}</small></li>`)}</ul>`;
}

/** Check boxes for a list among the URL's choices. */
export function chips(name, options, current, label, most = options.length) {
  const toggle = (option) => {
    const next = options.filter((each) => (each === option) !== current.includes(each));
    choose({ [name]: next.join() || "none" });
  };
  return html`<div class="chips" role="group" aria-label=${t(`choice.${name}`)}>
    ${options.map(
      (option) => html`<label>
        <input type="checkbox" .checked=${current.includes(option)} @change=${() => toggle(option)}
          ?disabled=${current.length >= most && !current.includes(option)}>
        <span>${label(option)}</span>
      </label>`,
    )}
  </div>`;
}

export function scaleKey(tints, low, high) {
  const gradient = `background: linear-gradient(90deg, ${tints.map((tint) => `var(--${tint})`).join()})`;
  return html`<small class="scale">${low}<i .style=${gradient}></i>${high}</small>`;
}
