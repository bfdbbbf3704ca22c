// Why one hour's forecast is what it is.
import { html, nothing } from "../lib/html.js";
import { amount, named, number, signed, t, variableName, withUnit } from "../lib/words.js";

const STEPS = 7;

export function cause({ variable, period }) {
  return period === "past" && variable !== "correction"
    ? t("why.past", { variable: variableName(variable) })
    : variableName(variable);
}

/** The API's sentence is in English. A translation can build its own from the largest cause each way. */
export function sentence({ summary, contributions }) {
  const largest = (sign) => contributions.find(({ value }) => value * sign > 0);
  const [raises, lowers] = [largest(1), largest(-1)].map((each) => (each ? cause(each) : "–"));
  return t("why.sentence", { summary: summary.replace(/\b([NS]O)2\b/g, "$1₂"), raises, lowers });
}

export function waterfall({ baseline, contributions, remainder, value, method }) {
  const rest = contributions.slice(STEPS).reduce((sum, each) => sum + each.value, remainder);
  let reached = baseline;
  const steps = [...contributions.slice(0, STEPS), { value: rest }].map((each) => {
    reached += each.value;
    return { ...each, from: reached - each.value, to: reached };
  });
  const ends = [0, baseline, ...steps.map((step) => step.to)];
  const [low, span] = [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
  const row = (kind, label, from, to, figure) => {
    const place = `left: ${(100 * (Math.min(from, to) - low)) / span}%; width: ${(100 * Math.abs(to - from)) / span}%`;
    return html`<tr class=${kind}><th scope="row">${label}</th><td><i .style=${place}></i></td><td>${figure}</td></tr>`;
  };
  const label = ({ variable, period, input, unit }) => {
    const reading = input != null && unit && !["hour", "weekday", "season", "year"].includes(variable);
    return variable
      ? html`${cause({ variable, period })} ${reading ? html`<small>${withUnit(input, unit)}</small>` : nothing}`
      : t("why.rest");
  };
  return html`<table class="waterfall" aria-label=${t("why.table", { value: amount(value) })}>
      <tbody>
        ${row("total", t("why.baseline"), 0, baseline, number(baseline, 1))}
        ${steps.map((step) => row(step.value < 0 ? "down" : "up", label(step), step.from, step.to, signed(step.value)))}
        ${row("total result", t("why.result"), 0, value, number(value, 1))}
      </tbody>
    </table>
    <p class="aside">${t("why.method", { method: named("method", method) })}</p>`;
}
