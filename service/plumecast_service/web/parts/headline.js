// How bad, when, where and why, in three lines.
import { html, nothing } from "../lib/html.js";
import { badge, levelName } from "../lib/levels.js";
import { amount, t, variableName } from "../lib/words.js";
import { tag } from "./controls.js";

/**
 * `onset` is when the worst level is first reached, which may be a day before the peak.
 * `only` is set where other pollutants were left out, so that nothing is said of the air as a whole.
 */
export function headline({ kicker, level, pollutant, value, onset, when, where, why, stale, alerts, only }) {
  const words = {
    level: levelName(level),
    pollutant: variableName(pollutant),
    amount: amount(value),
    onset,
    when,
    where,
  };
  const whole = level <= 2 ? `headline.clean.${level}` : "headline.level";
  const title = level == null ? "headline.peak" : only ? "headline.only" : whole;
  return html`<section class="headline">
    ${badge(level, "large")}
    <div>
      <p class="kicker">${kicker}</p>
      <h1>${t(title, words)}</h1>
      <p class="lede">
        <b>${t(where ? "headline.where" : "headline.here", words)}</b>
        ${why} ${stale ? tag(t("stale"), "warning") : nothing}
      </p>
    </div>
    ${alerts}
  </section>`;
}

export function title(heading, lede, tools) {
  return html`<section class="title"><div><h1>${heading}</h1><p class="lede">${lede}</p></div>${tools}</section>`;
}
