// Earlier forecasts against what was then measured.
import { get, stationPath } from "../lib/api.js";
import { clockOf } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { chosen } from "../lib/route.js";
import { amount, number, t, variableName } from "../lib/words.js";
import { band, chart, hourAxis, line, tooltip, valueAxis } from "./chart.js";
import { forecastLegend, menu, panel } from "./controls.js";

const LEADS = [1, 6, 12, 24, 48];
const DAYS = [3, 7, 14, 28];

export async function pastForecasts(stations, pollutant) {
  const own = new Map(stations.filter((each) => each.pollutants.includes(pollutant)).map((each) => [each.id, each]));
  const ids = [...own.keys()].sort((a, b) => own.get(a).name.localeCompare(own.get(b).name));
  const fresh = new Set(
    (await get("v1/network", { pollutant })).stations.filter((row) => !row.stale).map((row) => row.station),
  );
  const id = chosen("station", ids, ids.find((each) => fresh.has(each)) ?? ids[0]);
  const [lead, days] = [chosen("lead", LEADS, 24), chosen("days", DAYS, 7)];
  const past = await get(`${stationPath(id)}/past-forecasts`, { pollutant, lead, days });
  const observations = await get(`${stationPath(id)}/observations`, { start: past.time[0] });
  const measured = observations.values[pollutant].slice(0, past.time.length);
  const clock = clockOf(own.get(id).timezone);

  const tip = ([{ dataIndex: hour }]) => [
    clock.moment(past.time[hour]),
    [t("chart.measured"), amount(measured[hour])],
    [t("chart.median"), amount(past.value[hour])],
    [t("chart.interval"), `${number(past.lower[hour])}–${amount(past.upper[hour])}`],
  ];
  const option = (width) => ({
    grid: { top: 28, bottom: 26, left: 0, right: 6 },
    tooltip: tooltip(tip),
    xAxis: hourAxis(past.time, clock, width),
    yAxis: valueAxis({ name: past.units }),
    series: [
      ...band(past.lower, past.upper, "accent"),
      line(past.value, "accent", { width: 2.6 }),
      line(measured, "ink", { width: 1.3 }),
    ],
  });
  const has = (values) => values.some((value) => value != null);
  return panel(t("past.title"), html`${chart(t("past.title"), 280, [past, observations], option)}${forecastLegend()}`, {
    note: t(!has(measured) ? "past.silent" : has(past.value) ? "past.note" : "past.none", {
      pollutant: variableName(pollutant),
      lead,
      zone: clock.zone(past.time.at(-1)),
    }),
    tools: html`<div class="tools">
      ${menu("station", ids, id, (each) => own.get(each).name)}
      ${menu("lead", LEADS, lead, (count) => t("hours", { count }))}
      ${menu("days", DAYS, days, (count) => t("days", { count }))}
    </div>`,
  });
}
