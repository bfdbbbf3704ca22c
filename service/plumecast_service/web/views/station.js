// One station: what is coming, how sure that is, and why.
import { get, stationPath } from "../lib/api.js";
import { clockOf, currentHour } from "../lib/clock.js";
import { html, nothing } from "../lib/html.js";
import { badge, levelName, levelOf, POLLUTANTS, peakOf, worstOf } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { amount, capital, number, t, variableName } from "../lib/words.js";
import { alertCards, alertCount, riskPanel, risksOf } from "../parts/alerts.js";
import { empty, forecastLegend, legend, panel, switcher, table } from "../parts/controls.js";
import { forecastChart } from "../parts/forecast-chart.js";
import { headline } from "../parts/headline.js";
import { scaledBars, slider } from "../parts/hours.js";
import { message, notice } from "../parts/notices.js";
import { peakHeatmap } from "../parts/peak-heatmap.js";
import { sentence, waterfall } from "../parts/why.js";

const FEWEST_HOURS = 6; // a day of which the forecast sees less gets no advice

export async function view({ health, stations, id }) {
  const station = stations.find((each) => each.id === id);
  if (!station) return message(t("missing.title"), t("missing.station", { station: id ?? "" }));
  const forecast = await get(`${stationPath(id)}/forecast`);
  const { issued_at, time } = forecast;
  const first = currentHour(time, health.now);
  if (first < 0) return message(t("expired.title"), t("expired.text"));
  const clock = clockOf(station.timezone);
  const worst = worstOf(forecast, first);
  const options = POLLUTANTS.filter((name) => name in forecast.pollutants);
  const pollutant = chosen("pollutant", options, worst.pollutant);
  const series = forecast.pollutants[pollutant];
  const hour = time.indexOf(chosen("at", time, time[peakOf(series.value, first)]));
  // With no hour, the service explains the peak.
  const explain = (name, index) =>
    get(`${stationPath(id)}/explanation`, {
      pollutant: name,
      lead: index === undefined ? null : index + 1,
      issued_at,
    }).catch(() => null);
  const [risks, everyAlert, measured, why, whyWorst, whyPeak] = await Promise.all([
    risksOf(forecast, pollutant),
    get("v1/alerts"),
    get(`${stationPath(id)}/observations`, { end: issued_at }),
    explain(pollutant, hour),
    explain(worst.pollutant, worst.hour),
    explain(pollutant),
  ]);
  const alerts = everyAlert.filter((alert) => alert.stations.some((each) => each.id === id));
  const scene = { forecast, measured, pollutant, hour, clock, risks: risks.levels };
  const tab = (name) => {
    const peak = Math.max(...forecast.pollutants[name].value.slice(first));
    return html`${badge(levelOf(name, peak), "small")}<b>${variableName(name)}</b>
      <small>${forecast.pollutants[name].stale ? t("stale") : t("station.up-to", { value: number(peak) })}</small>`;
  };
  return {
    title: station.name,
    body: html`
      ${headline({
        ...worst,
        kicker: html`<b>${station.name}</b> ${t("station.kicker", { time: clock.moment(issued_at), zone: clock.zone(issued_at) })}`,
        onset: clock.when(time[worst.onset], health.now, "from"),
        when: clock.when(time[worst.hour], health.now),
        why: whyWorst && sentence(whyWorst),
        alerts: alertCount(alerts, health),
      })}
      ${caveats(forecast)}
      ${alertCards(alerts, clock, id)}
      <div class="days">${forecast.daily.filter((day) => day.hours >= FEWEST_HOURS).map((day) => dayCard(day, clock, health.now))}</div>
      <div class="columns">
        <div class="stack">
          <section class="panel">
            ${switcher("pollutant", options, pollutant, tab, "tabs")}
            ${forecastChart(scene)}
            ${forecastLegend()}
            ${hourTable(scene)}
          </section>
        </div>
        <div class="stack">${riskPanel(risks, pollutant, clock)}${whyPanel(scene, why, health.now)}</div>
      </div>
      ${whyPeak?.hourly ? peakPanel(whyPeak, clock) : nothing}`,
  };
}

function caveats({ stale, stale_reasons, notes }) {
  const reasons = stale_reasons.map((reason) => t(`stale.${reason}`));
  if (stale) return notice("danger", t("notice.stale"), [...reasons, ...notes].join(" "));
  return notes.length ? notice("warning", t("station.notes"), notes.join(" ")) : nothing;
}

function dayCard({ date, hours, european, us, pollutants }, clock, now) {
  const level = european?.value;
  const name = european?.dominant ?? Object.keys(pollutants)[0];
  const { max, mean } = pollutants[name];
  const facts = [
    t("day.highest", { pollutant: variableName(name), amount: amount(max) }),
    mean != null && t("day.mean", { value: number(mean) }),
    us && t("day.us", { value: number(us.value) }),
    date === clock.date(now) && clock.hourOfDay(now) > 0 && t("day.begun"),
    hours < 23 && t("day.partial", { count: hours }),
  ];
  return html`<article class="day level-${level ?? "none"}">
    <header>
      <h2>${capital(clock.dayName(date, now))} <small>${clockOf("UTC").day(date)}</small></h2>
      <p>${levelName(level)} ${badge(level, "small")}</p>
    </header>
    ${level ? html`<p>${t(`advice.${level}`)}</p>` : nothing}
    <small>${facts.filter(Boolean).join(" · ")}</small>
  </article>`;
}

function whyPanel({ forecast, pollutant, hour, clock }, why, now) {
  const { value, lower, upper } = forecast.pollutants[pollutant];
  const levels = value.map((each) => levelOf(pollutant, each));
  return panel(
    t("why.title", { amount: amount(value[hour]), when: clock.when(forecast.time[hour], now) }),
    html`${slider(forecast.time, hour, clock, scaledBars(value, levels))}
      ${why ? html`<p class="sentence">${sentence(why)}</p>${waterfall(why)}` : empty(t("why.gone"))}`,
    {
      note: t("why.note", {
        pollutant: variableName(pollutant),
        lower: number(lower[hour]),
        upper: amount(upper[hour]),
      }),
    },
  );
}

function peakPanel(why, clock) {
  return panel(t("peak.title"), peakHeatmap(why, clock), {
    note: t("peak.note", { pollutant: variableName(why.pollutant), time: clock.moment(why.time) }),
    tools: legend([
      ["cell raise", t("peak.raised")],
      ["cell lower", t("peak.lowered")],
    ]),
  });
}

function hourTable({ forecast, pollutant, clock }) {
  const { value, lower, upper } = forecast.pollutants[pollutant];
  const rows = forecast.time.map((time, hour) => [
    clock.moment(time),
    number(value[hour]),
    `${number(lower[hour])}–${number(upper[hour])}`,
    levelName(levelOf(pollutant, value[hour])),
  ]);
  const headings = [t("choice.at"), t("chart.median"), t("chart.interval"), t("chart.level")];
  return html`<details><summary>${t("station.table")}</summary>${table(headings, rows)}</details>`;
}
