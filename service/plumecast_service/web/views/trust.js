// How far the forecasts can be trusted: their record, their inputs and the service itself.
import { commonClock } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { POLLUTANTS } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { t, variableName } from "../lib/words.js";
import { switcher } from "../parts/controls.js";
import { title } from "../parts/headline.js";
import { pastForecasts } from "../parts/past-forecasts.js";
import { feedStatus, modelStatus } from "../parts/status.js";

export async function view({ health, stations }) {
  const options = POLLUTANTS.filter((name) => stations.some((station) => station.pollutants.includes(name)));
  const pollutant = chosen("pollutant", options);
  const clock = commonClock(stations);
  const [past, models] = await Promise.all([pastForecasts(stations, pollutant), modelStatus(health, clock)]);
  return {
    title: t("tab.trust"),
    body: html`
      ${title(t("trust.title"), t("trust.lede"), switcher("pollutant", options, pollutant, variableName))}
      ${past}
      <div class="halves">${feedStatus(health, clock)}${models}</div>`,
  };
}
