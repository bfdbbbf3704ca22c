// The whole network: how bad it will get, where and when.
import { get, once, stationPath, stationsById } from "../lib/api.js";
import { commonClock, currentHour } from "../lib/clock.js";
import { html, nothing } from "../lib/html.js";
import { badge, LEVELS, levelName, limitsOf, POLLUTANTS, peakOf } from "../lib/levels.js";
import { choose, chosen, link, route } from "../lib/route.js";
import { blend, colour, inkOn, RAMP } from "../lib/theme.js";
import { amount, number, t, variableName } from "../lib/words.js";
import { empty, panel, switcher, tag } from "../parts/controls.js";
import { headline } from "../parts/headline.js";
import { bars, dayTicks, slider, stacks } from "../parts/hours.js";
import "../parts/map.js";
import { message } from "../parts/notices.js";
import { sentence } from "../parts/why.js";

const RANKED = 8;
const WORST = "index";

export async function view({ health, stations }) {
  const measured = once(await get("v1/stations"), "pollutants", () =>
    POLLUTANTS.filter((name) => stations.some((station) => station.pollutants.includes(name))),
  );
  const options = measured.some(limitsOf) ? [WORST, ...measured] : measured;
  const pollutant = chosen("pollutant", options);
  const [network, byId] = await Promise.all([
    get("v1/network", { pollutant: pollutant === WORST ? null : pollutant }),
    stationsById(),
  ]);
  const first = currentHour(network.time, health.now);
  if (first < 0) return message(t("expired.title"), t("expired.text"));
  const clock = once(network, "clock", () => commonClock(stations));
  const rows = network.stations.filter((row) => byId.has(row.station));
  const scale = once(network, `scale ${first}`, () => survey(rows, first, pollutant === WORST || limitsOf(pollutant)));
  const hour = network.time.indexOf(chosen("at", network.time, network.time[scale.hour]));
  const ranked = rows.toSorted((a, b) => (scale.rank(b)[hour] ?? -1) - (scale.rank(a)[hour] ?? -1));
  const scene = { network, byId, ranked, scale, hour, clock };
  const label = (option) => (option === WORST ? t("network.index") : variableName(option));
  return {
    title: t("tab.network"),
    body: html`
      ${await outlook(scene, health.now)}
      <div class="columns">
        ${panel(clock.moment(network.time[hour]), mapAndSlider(scene, pollutant), {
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
  return { rank, indexed, highest, worst, hour: worst ? peakOf(rank(worst), first) : first };
}

async function outlook({ network, byId, scale: { worst, hour }, clock }, now) {
  const pollutant = worst?.pollutant[hour];
  if (!pollutant) return nothing;
  const lead = hour + 1 + (Date.parse(network.issued_at) - Date.parse(worst.issued_at)) / 3_600_000;
  const asked = { pollutant, lead, issued_at: worst.issued_at };
  return headline({
    kicker: t("network.kicker", { count: network.stations.length, time: clock.moment(network.issued_at) }),
    level: worst.level[hour],
    pollutant,
    value: worst.value[hour],
    when: clock.when(network.time[hour], now),
    where: byId.get(worst.station).name,
    why: await get(`${stationPath(worst.station)}/explanation`, asked).then(sentence, () => ""),
    stale: worst.stale,
  });
}

const stationLink = (row, time, hour) =>
  link(["stations", row.station], { pollutant: row.pollutant[hour], at: time[hour] });

function mapAndSlider({ network, byId, ranked, scale, hour, clock }, pollutant) {
  const marks = ranked.toReversed().map((row) => {
    const [level, value] = [row.level[hour], row.value[hour]];
    const weight = scale.indexed ? (level ?? 0) / 6 : value / scale.highest;
    const fill = scale.indexed ? colour(`level-${level ?? "none"}`) : blend(RAMP, weight);
    const reading = () => (value == null ? levelName(null) : `${variableName(row.pollutant[hour])} ${amount(value)}`);
    return {
      station: byId.get(row.station),
      fill,
      ink: inkOn(fill),
      weight,
      text: number(scale.indexed ? level : value),
      hollow: row.stale,
      tip: () => [level && levelName(level), reading(), row.stale && t("stale")].filter(Boolean).join(" · "),
      href: stationLink(row, network.time, hour),
    };
  });
  const backdrop = once(network, "backdrop", () => {
    if (scale.indexed) return stacks(ranked, network.time.length);
    const highest = network.time.map((_, each) => Math.max(...ranked.map((row) => row.value[each])) / scale.highest);
    return bars(
      highest.map(() => null),
      highest,
    );
  });
  return html`
    <station-map role="group" aria-label=${t("map.label")} .scene=${{ marks, names: true }}></station-map>
    ${slider(
      network.time,
      hour,
      clock,
      backdrop,
      once(network, "ticks", () => dayTicks(network.time, clock)),
    )}
    <ul class="legend levels">
      ${scale.indexed ? LEVELS.map((level) => levelKey(level, limitsOf(pollutant))) : html`<li>${t("network.no-index")}</li>`}
      ${ranked.some((row) => row.stale) ? html`<li><i class="hollow"></i>${t("stale")}</li>` : nothing}
    </ul>`;
}

function levelKey(level, limits) {
  const range = limits && (level < 6 ? `≤ ${number(limits[level - 1])}` : `> ${number(limits[4])}`);
  return html`<li>${badge(level, "small")}${levelName(level)} <small>${range}</small></li>`;
}

function ranking({ network, byId, ranked, scale, hour }) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sought = plain(route.query.find ?? "");
  const found = sought
    ? ranked.filter((row) => plain(`${byId.get(row.station).name} ${row.station}`).includes(sought))
    : ranked;
  const shown = found.slice(0, Number(route.query.rows) || RANKED);
  const item = (row) => html`<li><a href=${stationLink(row, network.time, hour)}>
    ${badge(row.level[hour])}
    <span class="name">
      <b>${byId.get(row.station).name}</b>
      <small>
        ${row.level[hour] ? `${levelName(row.level[hour])} · ` : ""}${
          row.pollutant[hour] ? `${variableName(row.pollutant[hour])} ${amount(row.value[hour])}` : levelName(null)
        }
        ${row.stale ? tag(t("stale"), "warning") : nothing}
      </small>
    </span>
    <span class="spark" .style=${`--at: ${(hour + 0.5) / network.time.length}`}>${once(row, "bars", () =>
      bars(
        row.level,
        scale.indexed
          ? row.severity.map((each) => Math.min(each / 6, 1))
          : row.value.map((each) => each / scale.highest),
      ),
    )}</span>
  </a></li>`;
  const search = html`<input type="search" maxlength="100" aria-label=${t("ranking.find")} placeholder=${t("ranking.find")}
    .value=${route.query.find ?? ""} @input=${(event) => choose({ find: event.target.value })}>`;
  const more = html`<button type="button" class="more" @click=${() => choose({ rows: shown.length + 25 })}
    >${t("ranking.more", { count: number(found.length - shown.length) })}</button>`;
  return panel(
    t("ranking.title"),
    html`${shown.length ? html`<ol class="ranking">${shown.map(item)}</ol>` : empty(t("ranking.none"))}
      ${found.length > shown.length ? more : nothing}`,
    { tools: search },
  );
}
