// The forecast between the stations. It follows the slider without ever holding it up.
import { get, once } from "../lib/api.js";
import { LEVELS, limitsOf } from "../lib/levels.js";
import { redraw } from "../lib/route.js";
import { colour, isDark, RAMP, steps } from "../lib/theme.js";
import { fieldPicture } from "./field.js";

const REST_MS = 60; // the slider must stay on an hour for this long before its field is fetched
const SHADES = 3; // of each level, so that a map of one level still has a shape
let [wanted, shown, timer] = [];

/** This hour's picture, or the last one of the same pollutant until it has come. Without a pollutant, the index. */
export function networkField(network, stations, pollutant, hour, highest) {
  const known = once(network, "fields", () => new Map());
  const key = `${hour} ${isDark()}`;
  if (known.has(key)) {
    shown = { pollutant, picture: known.get(key) };
  } else if (wanted?.known !== known || wanted.key !== key) {
    wanted = { known, key };
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const grid = await get("v1/network/shading", { pollutant, lead: hour + 1 }).catch(() => null);
      known.set(key, grid?.issued_at === network.issued_at && fieldPicture(grid, stations, scale(pollutant, highest)));
      redraw();
    }, REST_MS);
  }
  return shown?.pollutant === pollutant && shown.picture;
}

function scale(pollutant, highest) {
  if (pollutant && !limitsOf(pollutant)) return { ...steps(RAMP, 0, highest), opacity: () => 0.5 };
  const colours = LEVELS.flatMap((level) => Array(SHADES).fill(colour(`level-${level}`)));
  const step = (severity) => Math.min(Math.ceil(severity * SHADES) || 1, colours.length) - 1;
  return { colours, step, opacity: (index) => 0.16 + 0.022 * index };
}
