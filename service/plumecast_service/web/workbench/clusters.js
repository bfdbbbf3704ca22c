// LISA clusters on a map.
import { html } from "../lib/html.js";
import { colour, inkOn } from "../lib/theme.js";
import { number, pValue, t } from "../lib/words.js";
import "../parts/map.js";

const TINTS = {
  "high-high": "raise",
  "low-low": "lower",
  "high-low": "heat-1",
  "low-high": "cool",
  none: "level-none",
};

/** `reading(index)` words a station's own value. */
export function clusterScene(stations, { clusters }, reading) {
  const marks = stations.flatMap((station, index) => {
    const cluster = clusters[index];
    if (!station || !cluster) return [];
    const fill = colour(TINTS[cluster]);
    const tip = () => `${reading(index)} · ${t(`cluster.${cluster}`)}`;
    return [
      {
        station,
        fill,
        ink: inkOn(fill),
        weight: cluster === "none" ? 0.2 : 0.9,
        text: t(`cluster.${cluster}.short`),
        tip,
      },
    ];
  });
  return { marks: marks.sort((a, b) => a.weight - b.weight) };
}

export const moran = (spatial) => t("cluster.moran", { value: number(spatial.moran, 2), p: pValue(spatial.p_value) });

export function clusterLegend() {
  return html`<ul class="legend">${Object.entries(TINTS).map(
    ([cluster, tint]) => html`<li><i class="cell" .style=${`color: var(--${tint})`}></i
      ><b>${t(`cluster.${cluster}.short`)}</b>${t(`cluster.${cluster}`)}</li>`,
  )}</ul>`;
}
