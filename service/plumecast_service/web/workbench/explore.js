// The record itself: which variables go together, how long they remember, and whether neighbours agree.
import { stationsById } from "../lib/api.js";
import { html } from "../lib/html.js";
import { chosen, chosenAmong } from "../lib/route.js";
import { blend, DIVERGING, inkOn } from "../lib/theme.js";
import { brief, number, t, variableName, withUnit } from "../lib/words.js";
import { categoryAxis, chart, line, tooltip, valueAxis } from "../parts/chart.js";
import { chips, empty, legend, menu, panel } from "../parts/controls.js";
import { scaledBars } from "../parts/hours.js";
import { clusterLegend, clusterScene, moran } from "./clusters.js";
import { act, actionOutcome, isUnfinished, keyField } from "./runs.js";

const [USUAL_VARIABLES, MOST_VARIABLES] = [5, 7];

export function pending(exploration) {
  const { status, error } = exploration;
  return status === "failed"
    ? panel(t("explore.failed"), html`${empty(error)}${renewal(exploration)}`)
    : panel(t("explore.pending"), empty(t("explore.pending.text")));
}

export async function view({ exploration, clock }) {
  const { found } = exploration;
  const names = found.variables.map((each) => each.variable);
  const name = chosen("variable", names, names.includes("pm25") ? "pm25" : names[0]);
  const focus = found.variables[names.indexOf(name)];
  const strength = (other) => Math.abs(focus.correlations[names.indexOf(other)]);
  const others = names.filter((other) => other !== name).sort((a, b) => strength(b) - strength(a));
  const beside = chosenAmong("beside", others, others.slice(0, USUAL_VARIABLES - 1)).slice(0, MOST_VARIABLES - 1);
  const shown = [name, ...beside].map((each) => found.variables[names.indexOf(each)]);
  const withCorrelation = (other) =>
    html`${variableName(other)} <small>${number(focus.correlations[names.indexOf(other)], 2)}</small>`;
  return html`
    <div class="halves">
      ${panel(
        t("explore.matrix"),
        html`${chips("beside", others, beside, withCorrelation, MOST_VARIABLES - 1)}${scatterMatrix(shown, names)}`,
        { note: t("explore.matrix.note"), tools: menu("variable", names, name, variableName) },
      )}
      <div class="stack">${memory(shown, found, focus.spatial ? 200 : Math.min(innerWidth / 2, 480))}${await space(focus, found)}</div>
    </div>
    ${panel(t("explore.record"), actionOutcome(), {
      note: t("explore.record.note", {
        count: found.stations.length,
        start: clock.calendar(found.start),
        end: clock.calendar(found.end),
      }),
      tools: renewal(exploration),
    })}`;
}

function renewal(exploration) {
  const renew = () => act("exploration", undefined, () => t("explore.renewing"));
  return html`<div class="tools">${keyField()}
    <button type="button" ?disabled=${isUnfinished(exploration)} @click=${renew}>${t("explore.renew")}</button>
  </div>`;
}

/** Distributions on the diagonal, scatter plots below it and correlations above. */
function scatterMatrix(shown, names) {
  const place = ({ edges, sample }, index) => (100 * (sample[index] - edges[0])) / (edges.at(-1) - edges[0]);
  const cell = (down, across, row, column) => {
    const pair = t("explore.pair", { first: variableName(down.variable), second: variableName(across.variable) });
    if (row === column) {
      return html`<div class="own">
        <b>${variableName(down.variable)}</b>
        <small>${brief(down.edges[0], 3)} – ${withUnit(Number(down.edges.at(-1).toPrecision(3)), down.unit)}</small>
        ${scaledBars(down.shares)}
      </div>`;
    }
    if (row < column) {
      const r = down.correlations[names.indexOf(across.variable)];
      const fill = blend(DIVERGING, 0.5 + 0.33 * r);
      return html`<div class="r" title=${pair} .style=${`background: ${fill}; color: ${inkOn(fill)}`}>${number(r, 2)}</div>`;
    }
    const dots = down.sample.map((value, index) =>
      value == null || across.sample[index] == null
        ? ""
        : `M${place(across, index).toFixed(1)} ${(100 - place(down, index)).toFixed(1)}h0`,
    );
    return html`<svg viewBox="-4 -4 108 108" role="img" aria-label=${pair}><path d=${dots.join("")}/></svg>`;
  };
  return html`<div class="scatters" .style=${`--count: ${shown.length}`}>
    ${shown.map((down, row) => shown.map((across, column) => cell(down, across, row, column)))}
  </div>`;
}

function memory(shown, found, height) {
  const lags = shown[0].autocorrelation.map((_, lag) => lag);
  const names = shown.map((each) => variableName(each.variable));
  const tip = ([{ dataIndex: lag }]) => [
    t("hours", { count: lag }),
    ...shown.map((each, row) => [names[row], number(each.autocorrelation[lag], 2)]),
  ];
  const option = () => ({
    grid: { top: 8, bottom: 44, left: 0, right: 12 },
    tooltip: tooltip(tip),
    xAxis: categoryAxis(lags, {
      name: t("explore.lag"),
      boundaryGap: false,
      axisLine: { show: false },
      axisLabel: { interval: 23 },
    }),
    yAxis: valueAxis({ max: 1, min: ({ min }) => Math.floor(4 * min) / 4, interval: 0.25 }),
    series: shown.map((each, row) =>
      line(each.autocorrelation, row ? "faint" : "accent", row ? { width: 1 } : { width: 2.6, z: 3 }),
    ),
  });
  return panel(t("explore.memory"), chart(t("explore.memory"), height, [found, names.join()], option), {
    tools: legend([["line accent", names[0]], ...(names[1] ? [["line faint", t("explore.others")]] : [])]),
  });
}

async function space({ variable, unit, means, spatial }, { stations, spatial_problem }) {
  if (!spatial) return panel(t("explore.space"), empty(spatial_problem ?? t("explore.space.none")));
  const known = await stationsById();
  const scene = clusterScene(
    stations.map((id) => known.get(id)),
    spatial,
    (index) => withUnit(means[index], unit),
  );
  return panel(
    t("explore.space"),
    html`<station-map role="group" aria-label=${t("map.label")} .scene=${{ ...scene, names: true }}></station-map>${clusterLegend()}`,
    {
      kind: "lisa",
      note: t("explore.space.note", { variable: variableName(variable) }),
      tools: html`<b>${moran(spatial)}</b>`,
    },
  );
}
