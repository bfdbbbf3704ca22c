// How far the forecasts can be trusted: their record, their inputs and the service itself.
import { commonClock } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { measuredBy } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { t, variableName } from "../lib/words.js";
import { switcher } from "../parts/controls.js";
import { drift } from "../parts/drift.js";
import { title } from "../parts/headline.js";
import { pastForecasts } from "../parts/past-forecasts.js";
import { skill } from "../parts/skill.js";
import { feedStatus, modelStatus } from "../parts/status.js";
import { years } from "../parts/years.js";

export async function view({ health, stations }) {
  const options = measuredBy(stations);
  const pollutant = chosen("pollutant", options);
  const clock = commonClock(stations);
  const [models, ...panels] = await Promise.all([
    modelStatus(health, clock),
    skill(pollutant, clock),
    pastForecasts(stations, pollutant),
    drift(clock),
    years(pollutant),
  ]);
  return {
    title: t("tab.trust"),
    body: html`
      ${title(t("trust.title"), t("trust.lede"), switcher("pollutant", options, pollutant, variableName))}
      ${panels}
      <div class="halves">${feedStatus(health, clock)}${models}</div>`,
  };
}
