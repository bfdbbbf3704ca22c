// The whole network: how bad it will get, where and when.
import { get, once, stationPath, stationsById } from "../lib/api.js";
import { commonClock, currentHour, HOUR } from "../lib/clock.js";
import { html, nothing } from "../lib/html.js";
import { badge, LEVELS, levelName, limitsOf, measuredBy, peakOf } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { blend, colour, inkOn, RAMP } from "../lib/theme.js";
import { number, t, variableName } from "../lib/words.js";
import { alertCards, alertCount } from "../parts/alerts.js";
import { panel, switcher } from "../parts/controls.js";
import { headline } from "../parts/headline.js";
import { dayTicks, scaledBars, slider, stacks } from "../parts/hours.js";
import { networkField } from "../parts/network-field.js";
import { message } from "../parts/notices.js";
import { ranking, reading, stationLink } from "../parts/ranking.js";
import { sentence } from "../parts/why.js";
import "../parts/map.js";

const FEWEST_FOR_FIELD = 3;
const WORST = "index";

export async function view({ health, stations }) {
  const measured = measuredBy(stations);
  const options = measured.some(limitsOf) ? [WORST, ...measured] : measured;
  const pollutant = chosen("pollutant", options);
  const only = pollutant === WORST ? null : pollutant;
  const [alerts, network, byId] = await Promise.all([
    get("v1/alerts"),
    get("v1/network", { pollutant: only }),
    stationsById(),
  ]);
  const first = currentHour(network.time, health.now);
  if (first < 0) return message(t("expired.title"), t("expired.text"));
  const clock = once(network, "clock", () => commonClock(stations));
  const rows = network.stations.filter((row) => byId.has(row.station));
  const scale = once(network, `scale ${first}`, () => survey(rows, first, !only || limitsOf(only)));
  const hour = network.time.indexOf(chosen("at", network.time, network.time[scale.hour]));
  const ranked = rows.toSorted((a, b) => (scale.rank(b)[hour] ?? -1) - (scale.rank(a)[hour] ?? -1));
  const scene = { network, byId, ranked, scale, hour, clock, only };
  const label = (option) => (option === WORST ? t("network.index") : variableName(option));
  return {
    title: t("tab.network"),
    body: html`
      ${await outlook(scene, health.now, alertCount(alerts, health))}
      ${alertCards(alerts, clock)}
      <div class="columns">
        ${panel(clock.moment(network.time[hour]), mapAndSlider(scene), {
          kind: "map-panel",
          note: t(hour === scale.hour ? "network.worst-hour" : "network.hour", {
            zone: clock.zone(network.time[hour]),
          }),
          tools: switcher("pollutant", options, pollutant, label),
        })}
        <div class="stack">${ranking(scene)}</div>
      </div>`,
  };
}

/** The worst station and hour still to come. A pollutant outside the index is ranked by its value. */
function survey(rows, first, indexed) {
  const rank = (row) => (indexed ? row.severity : row.value);
  const peaks = rows.map((row) => rank(row)[peakOf(rank(row), first)]);
  const worst = rows[peakOf(peaks)];
  const highest = Math.max(1, ...rows.map((row) => Math.max(...row.value)));
  const hour = worst ? peakOf(rank(worst), first) : first;
  const onsets = rows.map((row) => row.level.indexOf(worst.level[hour], first)).filter((each) => each >= 0);
  return { rank, indexed, highest, worst, hour, onset: Math.min(hour, ...onsets) };
}

async function outlook({ network, byId, scale: { worst, hour, onset }, clock, only }, now, alerts) {
  const pollutant = worst?.pollutant[hour];
  if (!pollutant) return nothing;
  const lead = hour + 1 + (Date.parse(network.issued_at) - Date.parse(worst.issued_at)) / HOUR;
  const asked = { pollutant, lead, issued_at: worst.issued_at };
  return headline({
    kicker: t("network.kicker", { count: network.stations.length, time: clock.moment(network.issued_at) }),
    level: worst.level[hour],
    pollutant,
    value: worst.value[hour],
    onset: clock.when(network.time[onset], now, "from"),
    when: clock.when(network.time[hour], now),
    where: byId.get(worst.station).name,
    why: await get(`${stationPath(worst.station)}/explanation`, asked).then(sentence, () => ""),
    stale: worst.stale,
    alerts,
    only,
  });
}

function mapAndSlider({ network, byId, ranked, scale, hour, clock, only }) {
  const look = (fill, text) => ({ fill, ink: inkOn(fill), text });
  const byLevel = [null, ...LEVELS].map((level) => look(colour(`level-${level ?? "none"}`), number(level)));
  const marks = ranked.toReversed().map((row) => {
    const [level, value] = [row.level[hour], row.value[hour]];
    const weight = scale.indexed ? level / 6 : value / scale.highest;
    return {
      ...(scale.indexed ? byLevel[level ?? 0] : look(blend(RAMP, weight), number(value))),
      station: byId.get(row.station),
      weight,
      hollow: row.stale,
      tip: () => `${reading(row, hour)}${row.stale ? ` · ${t("stale")}` : ""}`,
      href: () => stationLink(row, network.time, hour),
    };
  });
  const current = ranked.filter((row) => row.issued_at === network.issued_at).map((row) => byId.get(row.station));
  const shaded = current.length >= FEWEST_FOR_FIELD;
  const field = shaded && networkField(network, current, only, hour, scale.highest);
  const highest = (_, each) => Math.max(...ranked.map((row) => row.value[each]));
  const [backdrop, ticks] = once(network, "slider", () => [
    scale.indexed ? stacks(ranked, network.time.length) : scaledBars(network.time.map(highest)),
    dayTicks(network.time, clock),
  ]);
  return html`
    <station-map role="group" aria-label=${t("map.label")} .scene=${{ marks, field, names: true }}></station-map>
    ${slider(network.time, hour, clock, backdrop, ticks)}
    <ul class="legend levels">
      ${scale.indexed ? LEVELS.map((level) => levelKey(level, limitsOf(only))) : html`<li>${t("network.no-index")}</li>`}
      ${ranked.some((row) => row.stale) ? html`<li><i class="hollow"></i>${t("stale")}</li>` : nothing}
      ${shaded ? html`<li class="last">${t("network.field")}</li>` : nothing}
    </ul>`;
}

function levelKey(level, limits) {
  const range = limits && (level < 6 ? `≤ ${number(limits[level - 1])}` : `> ${number(limits[4])}`);
  return html`<li>${badge(level, "small")}${levelName(level)} <small>${range}</small></li>`;
}
