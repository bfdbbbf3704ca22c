// The European index. A level is always shown with its number or its name, never by colour alone.
import { settings } from "./api.js";
import { html } from "./html.js";
import { t } from "./words.js";

export const LEVELS = [1, 2, 3, 4, 5, 6];
export const POLLUTANTS = ["pm25", "pm10", "no2", "o3", "no"];

export const measuredBy = (stations) =>
  POLLUTANTS.filter((name) => stations.some((each) => each.pollutants.includes(name)));
export const limitsOf = (pollutant) => settings.index_limits[pollutant];
export const levelName = (level) => t(`level.${level ?? "none"}`);

/** Null for a pollutant that is not in the index. A value on a limit has the lower level. */
export function levelOf(pollutant, value) {
  const limits = limitsOf(pollutant);
  return limits && value != null ? 2 + limits.findLastIndex((limit) => value > limit) : null;
}

export function badge(level, size = "") {
  return html`<span class="badge level-${level ?? "none"} ${size}" role="img" aria-label=${levelName(level)}
    >${level ?? "–"}</span>`;
}

/** The index of the highest value from `first` on; the earliest of equals. */
export function peakOf(values, first = 0) {
  let peak = first;
  for (let index = first; index < values.length; index++)
    if ((values[index] ?? -1) > (values[peak] ?? -1)) peak = index;
  return peak;
}

/** The worst of a forecast from hour `first` on: the peak of the pollutant that first reaches the highest level. */
export function worstOf(forecast, first) {
  const { value: levels, dominant } = forecast.indices.european;
  const level = levels[peakOf(levels, first)];
  const onset = levels.indexOf(level, first);
  const pollutant = dominant[onset] ?? Object.keys(forecast.pollutants)[0];
  const hour = peakOf(forecast.pollutants[pollutant].value, first);
  return { level, pollutant, onset, hour, value: forecast.pollutants[pollutant].value[hour] };
}
