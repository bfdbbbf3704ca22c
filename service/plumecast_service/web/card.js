// A small card for one station, for other sites to embed: card?station=MY1
import { get, Refused, settings, stationPath, stationsById } from "./lib/api.js";
import { clockOf, currentHour } from "./lib/clock.js";
import { html, nothing, render } from "./lib/html.js";
import { badge, levelName, worstOf } from "./lib/levels.js";
import { link } from "./lib/route.js";
import { setTheme } from "./lib/theme.js";
import { service, watch } from "./lib/watch.js";
import { amount, t, variableName } from "./lib/words.js";
import { credits } from "./parts/credits.js";
import { bars, dayTicks } from "./parts/hours.js";

const asked = new URLSearchParams(location.search);
const plain = (text) => html`<p class="plain">${text}</p>`;
let shown = nothing;

async function card({ issued_at, now }) {
  if (!issued_at) return plain(t("card.waiting"));
  const stations = await stationsById();
  const station = stations.get(asked.get("station") ?? (stations.size === 1 && [...stations.keys()][0]));
  if (!station) return plain(t("missing.station", { station: asked.get("station") ?? "" }));
  const forecast = await get(`${stationPath(station.id)}/forecast`);
  const first = currentHour(forecast.time, now);
  if (first < 0) return plain(t("expired.text"));
  const clock = clockOf(station.timezone);
  const levels = forecast.indices.european.value;
  const worst = worstOf(forecast, first);
  const peak = {
    level: levelName(worst.level),
    pollutant: variableName(worst.pollutant),
    amount: amount(worst.value),
    onset: clock.when(forecast.time[worst.onset], now, "from"),
    when: clock.when(forecast.time[worst.hour], now),
  };
  document.title = station.name;
  return html`
    <header>
      ${badge(levels[first], "large")}
      <div>
        <h1><a href=${`./${link(["stations", station.id])}`} target="_blank">${station.name}</a></h1>
        <p><b>${levelName(levels[first])}</b> ${t("card.now")}</p>
      </div>
      <p class="tags">
        ${forecast.replay ? html`<span class="tag">${t("notice.replay")}</span>` : nothing}
        ${forecast.stale ? html`<span class="tag warning">${t("stale")}</span>` : nothing}
      </p>
    </header>
    <p>${t(worst.level ? "card.worst" : "headline.here", peak)}</p>
    <div>${bars(levels)}${dayTicks(forecast.time, clock)}</div>
    <footer>${clock.zone(now)}. ${credits([forecast])} ${settings.title ?? "Plumecast"}</footer>`;
}

async function draw() {
  try {
    if (!service.lostAt) shown = await card(service.health);
  } catch (error) {
    if (error instanceof Refused) shown = plain(error.message);
    else service.lostAt = Date.now();
  }
  // With no room for a warning beside it, an old forecast gives way to one.
  render(html`<main>${service.lostAt ? plain(t("card.lost")) : shown}</main>`, document.body);
}

setTheme(asked.get("theme"));
watch(draw);
