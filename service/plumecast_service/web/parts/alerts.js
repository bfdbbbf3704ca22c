// Active alerts, and each alert level's chance at one station.
import { get, stationPath } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { link } from "../lib/route.js";
import { amount, capital, chance, number, percent, t, variableName } from "../lib/words.js";
import { empty, panel, tag } from "./controls.js";
import { sentence } from "./why.js";

const SEVERITIES = ["minor", "moderate", "severe", "extreme"];
const [OPEN_ALERTS, NAMED_STATIONS] = [3, 4];

function condition({ level, hours, running }) {
  const parts = [
    t("rule.above", { amount: amount(level) }),
    hours > 1 && t("rule.mean", { hours }),
    running > 1 && t("rule.running", { running }),
  ];
  return parts.filter(Boolean).join(" ");
}

/** No alert means clean air only while the service is well. */
export function alertCount(alerts, health) {
  if (alerts.length) return tag(t("alerts.count", { count: alerts.length }), "danger");
  return health.status === "ok" ? tag(t("alerts.none"), "quiet") : tag(t("alerts.unsure"), "warning");
}

/** With a `station`, each alert is told as it holds there. */
export function alertCards(alerts, clock, station) {
  const weight = (alert) => 2 * SEVERITIES.indexOf(alert.severity) + alert.observed;
  const cards = alerts.toSorted((a, b) => weight(b) - weight(a)).map((alert) => card(alert, clock, station));
  const group = (some) => (some.length ? html`<div class="alerts">${some}</div>` : nothing);
  const rest = cards.slice(OPEN_ALERTS);
  return html`${group(cards.slice(0, OPEN_ALERTS))}${
    rest.length
      ? html`<details><summary>${t("alerts.more", { count: rest.length })}</summary>${group(rest)}</details>`
      : nothing
  }`;
}

function card(alert, clock, station) {
  const { pollutant, stations, drivers, severity } = alert;
  const own = stations.find((each) => each.id === station) ?? alert;
  const named = stations
    .slice(0, NAMED_STATIONS)
    .map(
      (each, index) =>
        html`${index ? ", " : ""}<a href=${link(["stations", each.id], { pollutant, at: each.peak_at })}>${each.name}</a>`,
    );
  const more = stations.length > NAMED_STATIONS ? t("alerts.others", { count: stations.length - NAMED_STATIONS }) : "";
  const times = { onset: clock.moment(own.onset), until: clock.moment(own.until), peak: amount(own.peak) };
  // A station may be in an alert under a lower rule than the one that the alert describes.
  const described = own.rule === alert.rule;
  const varies = !station && stations.some((each) => each.rule === alert.rule && each.level !== alert.level);
  const what = varies ? t("rule.own") : condition(described ? { ...alert, level: own.level } : own);
  const facts = [
    alert.zone,
    described && t(`severity.${severity}`),
    described && alert.basis,
    alert.acknowledged_at && t("alerts.acknowledged"),
  ];
  return html`<article class="alert ${severity}">
    <header>
      <h2>${variableName(pollutant)} ${what}</h2>
      ${tag(own.observed ? t("alerts.measured") : t("alerts.chance", { chance: chance(own.probability) }))}
    </header>
    <p>${t(own.observed ? "alerts.span" : "alerts.span.forecast", times)} ${station ? nothing : html`${named} ${more}`}</p>
    <small>${capital(facts.filter(Boolean).join(" · "))}.
      ${drivers && (!station || drivers.station === station) ? sentence(drivers) : nothing}</small>
  </article>`;
}

/** One pollutant's alert levels at a station, lowest first, each with its chance hour by hour. */
export async function risksOf({ station, issued_at }, pollutant) {
  const path = stationPath(station);
  const { risks, muted_until } = await get(`${path}/risks`, { issued_at }).catch(() => ({ risks: null }));
  const own = (risks ?? []).filter((risk) => risk.pollutant === pollutant).sort((a, b) => a.level - b.level);
  const levels = own.map(async (risk) => {
    const { level, hours, running } = risk;
    const { hourly } = await get(`${path}/probability`, { pollutant, level, hours, running, issued_at });
    return { ...risk, hourly, label: condition(risk) };
  });
  return { known: Boolean(risks), mutedUntil: muted_until, levels: await Promise.all(levels) };
}

export function riskPanel({ known, mutedUntil, levels }, pollutant, clock) {
  const item = (risk) => html`<li class=${risk.probability >= risk.warns_at ? "warns" : ""}>
    <p><b>${variableName(pollutant)} ${risk.label}</b> <b>${chance(risk.probability)}</b></p>
    <div class="gauge" .style=${`--share: ${risk.probability}; --mark: ${risk.warns_at}`}></div>
    <small>${t("risk.detail", { peak: number(risk.peak), warns: percent(risk.warns_at), basis: risk.basis })}</small>
  </li>`;
  const none = empty(known ? t("risk.none", { pollutant: variableName(pollutant) }) : t("risk.unknown"));
  return panel(t("risk.title"), levels.length ? html`<ul class="gauges risks">${levels.map(item)}</ul>` : none, {
    tools: mutedUntil ? tag(t("risk.muted", { time: clock.moment(mutedUntil) }), "warning") : nothing,
  });
}
