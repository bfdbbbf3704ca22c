// The network's stations, worst first. It is also the keyboard's way to every station on the map.
import { once } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { badge, levelName } from "../lib/levels.js";
import { choose, link, route } from "../lib/route.js";
import { amount, t, variableName } from "../lib/words.js";
import { empty, panel, tag } from "./controls.js";
import { bars } from "./hours.js";

const RANKED = 10;

export const stationLink = (row, time, hour) =>
  link(["stations", row.station], { pollutant: row.pollutant[hour], at: time[hour] });

export function reading({ level, pollutant, value }, hour) {
  if (!pollutant[hour]) return t("network.ended");
  return `${level[hour] ? `${levelName(level[hour])} · ` : ""}${variableName(pollutant[hour])} ${amount(value[hour])}`;
}

export function ranking({ network, byId, ranked, scale, hour }) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sought = plain(route.query.find ?? "");
  const found = sought
    ? ranked.filter((row) => plain(`${byId.get(row.station).name} ${row.station}`).includes(sought))
    : ranked;
  const shown = found.slice(0, Number(route.query.rows) || RANKED);
  const heights = (row) => scale.rank(row).map((each) => Math.min(each / (scale.indexed ? 6 : scale.highest), 1));
  const item = (row) => html`<li><a href=${stationLink(row, network.time, hour)}>
    ${badge(row.level[hour])}
    <span class="name">
      <b>${byId.get(row.station).name}</b>
      <small>
        ${reading(row, hour)}
        ${row.stale ? tag(t("stale"), "warning") : nothing}
      </small>
    </span>
    <span class="spark" .style=${`--at: ${(hour + 0.5) / network.time.length}`}>${once(row, "bars", () => bars(row.level, heights(row)))}</span>
  </a></li>`;
  const search = html`<input type="search" maxlength="100" aria-label=${t("ranking.find")} placeholder=${t("ranking.find")}
    .value=${route.query.find ?? ""} @input=${(event) => choose({ find: event.target.value })}>`;
  const more = html`<button type="button" class="more" @click=${() => choose({ rows: shown.length + 25 })}
    >${t("ranking.more", { count: found.length - shown.length })}</button>`;
  return panel(
    t("ranking.title"),
    html`${shown.length ? html`<ol class="ranking">${shown.map(item)}</ol>` : empty(t("ranking.none"))}
      ${found.length > shown.length ? more : nothing}`,
    { tools: search },
  );
}
