// Drift p-values by station and variable, and the two distributions behind one cell.
import { get, once, stationsById } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { choose, chosen } from "../lib/route.js";
import { colour } from "../lib/theme.js";
import { brief, capital, named, percent, pValue, t, variableName } from "../lib/words.js";
import { categoryAxis, chart, tooltip, valueAxis } from "./chart.js";
import { empty, legend, menu, panel, switcher, table, tag } from "./controls.js";
import { matrix } from "./matrix.js";

const [FEW_STATIONS, MOST_STATIONS, MOST_TESTS] = [6, 30, 10_000];
const KINDS = ["measurement", "weather", "error"];
const ALL = "all";

const label = (variable) => variableName(variable.replace(/_error$/, ""));

/** Palest above 0.1, and darkest from 0.00001 down. */
const heatOf = (p) => (-Math.log10(p) - 1) / 4;

export async function drift(clock) {
  const kind = chosen("kind", KINDS);
  const [reply, stations] = await Promise.all([get("v1/drift", { kind, limit: MOST_TESTS }), stationsById()]);
  const names = [ALL, ...new Set(reply.tests.map((each) => each.test).sort())];
  const test = chosen("test", names);
  // The reply has the smallest p-values first, so each cell and the rows are in that order too.
  const cells = once(reply, test, () => {
    const tested = reply.tests.filter((each) => each.state === "tested" && [ALL, each.test].includes(test));
    return Map.groupBy(tested, (each) => `${each.variable} ${each.station}`);
  });
  const leading = [...cells.values()].map(([first]) => first);
  const rows = [...new Set(leading.map((each) => each.station))];
  const columns = [...new Set(leading.map((each) => each.variable))].sort();
  const current = chosen("cell", [...cells.keys()]);
  const name = (id) => stations.get(id)?.name ?? id;
  const cell = (row, column) => {
    const key = `${columns[column]} ${rows[row]}`;
    const [first] = cells.get(key) ?? [];
    return (
      first && {
        text: pValue(first.p_value),
        heat: heatOf(first.p_value),
        title: named("test", first.test),
        marked: cells.get(key).some((each) => each.drifted),
        chosen: key === current,
        choose: () => choose({ cell: key }),
      }
    );
  };
  const grid = html`${matrix(rows.slice(0, MOST_STATIONS).map(name), columns.map(label), cell)}
    <p class="aside">${t("drift.key")} ${rows.length > MOST_STATIONS ? t("drift.cut", { count: MOST_STATIONS }) : ""}</p>`;
  const overview = panel(t("drift.title"), cells.size ? grid : empty(t(reply.at ? "drift.too-little" : "drift.none")), {
    note: reply.at && t("drift.note", { time: clock.moment(reply.at) }),
    tools: html`<div class="tools">
      ${switcher("kind", KINDS, kind, (each) => t(`drift.kind.${each}`))}
      ${menu("test", names, test, (each) => named("test", each))}
    </div>`,
  });
  if (!cells.size) return overview;
  const [{ station, variable }] = cells.get(current);
  const tests = reply.tests.filter((each) => each.station === station && each.variable === variable);
  const layout = rows.length > FEW_STATIONS ? "columns" : "stack";
  return html`<div class=${layout}>${overview}${await behind(name(station), tests)}</div>`;
}

async function behind(name, tests) {
  const [{ station, variable }] = tests;
  const compared = tests.some((each) => each.test === "jensen_shannon" && each.state === "tested");
  const shapes = compared && (await get("v1/drift/distributions", { station, variable }).catch(() => null));
  const scope = tests.find((each) => each.drifted)?.scope;
  const rows = tests.map(({ test, state, statistic, p_value, drifted }) => [
    named("test", test),
    brief(statistic, 3),
    state === "tested" ? `${drifted ? "▲ " : ""}${pValue(p_value)}` : t("drift.untested"),
  ]);
  return panel(
    `${capital(label(variable))} · ${name}`,
    html`<div class="abreast">
      ${shapes ? distributions(shapes) : nothing}${table([t("choice.test"), t("drift.size"), t("drift.p")], rows)}
    </div>`,
    { tools: scope ? tag(t(`drift.scope.${scope}`), "danger") : tag(t("drift.steady"), "good") },
  );
}

function distributions(shapes) {
  const { edges, recent, reference, recent_hours, reference_hours, unit } = shapes;
  const labels = [t("drift.recent", { count: recent_hours }), t("drift.reference", { count: reference_hours })];
  const tip = ([{ dataIndex: bin }]) => [
    `${brief(edges[bin], 3)} – ${brief(edges[bin + 1], 3)}`,
    [labels[0], percent(recent[bin])],
    [labels[1], percent(reference[bin])],
  ];
  const bins = recent.map((_, bin) => brief((edges[bin] + edges[bin + 1]) / 2, edges[0] > 100 ? 4 : 2));
  const widening = edges.at(-1) - edges.at(-2) > 1.5 * (edges[1] - edges[0]);
  const option = () => ({
    grid: { top: 8, bottom: 44, left: 0, right: 8 },
    tooltip: tooltip(tip),
    xAxis: categoryAxis(bins, {
      name: widening && unit ? t("drift.widening", { unit }) : (unit ?? t("drift.log-ratio")),
    }),
    yAxis: valueAxis({ splitNumber: 3, axisLabel: { formatter: percent } }),
    series: [
      { type: "bar", data: reference, barWidth: "94%", color: colour("faint"), itemStyle: { opacity: 0.35 } },
      { type: "line", data: recent, step: "middle", symbol: "none", color: colour("accent") },
    ],
  });
  return html`<div>${chart(t("drift.distributions"), 210, [shapes], option)}
    ${legend([
      ["line accent", labels[0]],
      ["area faint", labels[1]],
    ])}</div>`;
}
