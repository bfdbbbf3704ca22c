// How bad, when, where and why, in three lines.
import { html, nothing } from "../lib/html.js";
import { badge, levelName } from "../lib/levels.js";
import { amount, t, variableName } from "../lib/words.js";
import { tag } from "./controls.js";

export function headline({ kicker, level, pollutant, value, when, where, why, stale }) {
  const words = { level: levelName(level), pollutant: variableName(pollutant), amount: amount(value), when, where };
  const title = level == null ? "headline.peak" : level <= 2 ? `headline.clean.${level}` : "headline.level";
  return html`<section class="headline">
    ${badge(level, "large")}
    <div>
      <p class="kicker">${kicker}</p>
      <h1>${t(title, words)}</h1>
      <p class="lede">
        <b>${t(`headline.${where ? "where" : "here"}${level && level <= 2 ? ".clean" : ""}`, words)}</b>
        ${why} ${stale ? tag(t("stale"), "warning") : nothing}
      </p>
    </div>
  </section>`;
}

export function title(heading, lede, tools) {
  return html`<section class="title"><div><h1>${heading}</h1><p class="lede">${lede}</p></div>${tools}</section>`;
}
