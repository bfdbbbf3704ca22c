// Small pictures of a run of hours, and the slider that lies over one.
import { html, svg } from "../lib/html.js";
import { choose } from "../lib/route.js";
import { t } from "../lib/words.js";

/** One bar for each hour. Its height and its colour both give the level; with no level, `shares` give the height. */
export function bars(levels, shares = levels.map((level) => (level ?? 0) / 6)) {
  const paths = new Map();
  levels.forEach((level, hour) => {
    paths.set(level, `${paths.get(level) ?? ""}M${hour + 0.1} 1h.8v${-(shares[hour] || 0).toFixed(3)}h-.8z`);
  });
  return picture(levels.length, paths);
}

/** Values as shares of their highest, in grey unless their levels are given. */
export function scaledBars(values, levels = values.map(() => null)) {
  const highest = Math.max(...values);
  return bars(
    levels,
    values.map((value) => value / highest),
  );
}

/** For each hour, how many stations are at each level, the worst at the bottom. */
export function stacks(rows, hours) {
  const paths = new Map();
  for (let hour = 0; hour < hours; hour++) {
    const counts = Array(7).fill(0);
    for (const row of rows) counts[row.level[hour] ?? 0]++;
    for (let [level, base] = [6, 1]; level > 0; level--) {
      const share = counts[level] / rows.length;
      paths.set(level, `${paths.get(level) ?? ""}M${hour + 0.1} ${base}h.8v${-share}h-.8z`);
      base -= share;
    }
  }
  return picture(hours, paths);
}

function picture(hours, paths) {
  return html`<svg class="bars" viewBox="0 0 ${hours} 1" preserveAspectRatio="none" aria-hidden="true">
    ${[...paths].map(([level, path]) => svg`<path class="level-${level ?? "none"}" d=${path}/>`)}
  </svg>`;
}

/** A name under each day that has room for one. */
export function dayTicks(times, clock) {
  const days = [...Map.groupBy(times, clock.date).values()];
  return html`<div class="ticks" aria-hidden="true">${days.map(
    (hours) => html`<span .style=${`flex: ${hours.length}`}
      >${hours.length >= times.length / 5 ? clock.day(hours[0]) : ""}</span>`,
  )}</div>`;
}

/** Chooses `at`, the URL's hour. */
export function slider(times, hour, clock, backdrop, ticks = dayTicks(times, clock)) {
  return html`<div class="slider" .style=${`--hours: ${times.length}`}>
    ${backdrop}
    <input type="range" min="0" max=${times.length - 1} .value=${hour} aria-label=${t("choice.at")}
      aria-valuetext=${clock.moment(times[hour])} @input=${(event) => choose({ at: times[event.target.value] })}>
    ${ticks}
  </div>`;
}
