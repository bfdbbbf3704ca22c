// What a run's model looks at: its attention, its selected inputs and the relevance behind its highest forecasts.
import { html, nothing } from "../lib/html.js";
import { chosen } from "../lib/route.js";
import { colour, RAMP } from "../lib/theme.js";
import { amount, list, named, number, percent, signed, t, variableName } from "../lib/words.js";
import { chart, heatChart } from "../parts/chart.js";
import { legend, menu, panel, scaleKey } from "../parts/controls.js";
import { cause } from "../parts/why.js";

const RELEVANT_INPUTS = 8;
const SECTORS = 16;

export function insides({ name, report }, stations) {
  const { relevance, attention, selection } = report;
  return [
    relevance ? relevancePanel(relevance, name) : nothing,
    attention ? attentionPanel(attention, name) : nothing,
    selection ? selectionPanel(selection, name) : nothing,
    windPanel(report, name, stations),
  ];
}

function relevancePanel(relevance, name) {
  const inputs = relevance.inputs.slice(0, RELEVANT_INPUTS);
  const values = inputs.map((input) => input.by_lead);
  const grid = {
    rows: inputs.map(cause),
    columns: values[0].map((_, lead) => lead + 1),
    values,
    across: t("chart.lead"),
  };
  const drop = relevance.drop.length
    ? t("inside.drop", { inputs: list(relevance.drop.map(variableName)) })
    : t("inside.keep");
  return panel(
    t("inside.relevance"),
    html`${heatChart(t("inside.relevance"), [relevance], { ...grid, word: (value) => amount(value, 1) })}<p class="aside">${drop}</p>`,
    {
      note: `${name} · ${named("method", relevance.method)}`,
      tools: scaleKey(RAMP, number(0), amount(Math.max(...values.flat()))),
    },
  );
}

function attentionPanel(attention, name) {
  const { hours, past_hours } = attention;
  const grid = {
    rows: hours.map((_, lead) => t("inside.lead", { lead: lead + 1 })),
    columns: past_hours.map((hour) => signed(hour, 0)),
    values: hours,
  };
  const range = [Math.min(...hours.flat()), Math.max(...hours.flat())];
  const word = (weight) => number(weight, 3);
  return panel(
    t("inside.attention"),
    heatChart(t("inside.attention"), [attention], { ...grid, range, across: t("inside.hours"), word }),
    {
      note: name,
      tools: scaleKey(RAMP, ...range.map(word)),
    },
  );
}

function selectionPanel(selection, name) {
  const { variables, hours, mask, share } = selection;
  const grid = {
    rows: variables.map(variableName),
    columns: hours.map((hour) => signed(hour, 0)),
    values: mask,
    range: [0, 1],
  };
  return panel(
    t("inside.selection"),
    heatChart(t("inside.selection"), [selection], { ...grid, across: t("inside.hours"), word: percent }),
    {
      note: `${name} · ${t("inside.kept", { share: percent(share) })}`,
      tools: scaleKey(RAMP, t("inside.dropped"), t("inside.selected")),
    },
  );
}

/** Around one station: the winds that raise its highest forecasts, and the neighbours that it attends to. */
function windPanel({ relevance, attention }, name, stations) {
  const [roses, looks] = [relevance?.roses ?? [], attention?.stations ?? []];
  const ids = [...new Set([...roses, ...looks].map((each) => each.station))];
  if (!ids.length) return nothing;
  const id = chosen("station", ids);
  const [rose, look] = [roses, looks].map((each) => each.find(({ station }) => station === id));
  const nameOf = (station) => stations.get(station)?.name ?? station;
  const petals = (shares, tint, opacity) => ({
    type: "bar",
    coordinateSystem: "polar",
    data: shares.map((share) => share / (Math.max(...shares) || 1)),
    barGap: "-100%",
    barCategoryGap: "8%",
    itemStyle: { color: colour(tint), opacity },
  });
  const points = t("inside.compass").split(" ");
  const option = () => ({
    polar: { radius: "78%" },
    angleAxis: {
      type: "category",
      data: Array.from({ length: SECTORS }, (_, sector) => points[sector / 4] ?? ""),
      startAngle: 90 + 180 / SECTORS,
      axisTick: { show: false },
      axisLine: { lineStyle: { color: colour("line") } },
      axisLabel: { interval: 0, color: colour("muted") },
    },
    radiusAxis: { max: 1, show: false },
    series: [look && petals(look.wind_rose, "faint", 0.35), rose && petals(rose.relevance, "raise", 0.8)].filter(
      Boolean,
    ),
  });
  const neighbour = ({ station, bearing, distance_km, weights }) => {
    const weight = weights.reduce((sum, each) => sum + each) / weights.length;
    return html`<li>
      <p><b>${nameOf(station)} <small>${t("inside.place", { km: number(distance_km, 1), bearing })}</small></b> <b>${percent(weight)}</b></p>
      <div class="gauge" .style=${`--share: ${weight}`}></div>
    </li>`;
  };
  return panel(
    t("inside.wind"),
    html`<div class="rose">
        ${chart(t("inside.wind"), 220, [rose, look], option)}
        ${look ? html`<div><h3>${t("inside.neighbours")}</h3><ul class="gauges">${look.neighbours.map(neighbour)}</ul></div>` : nothing}
      </div>
      ${legend([rose && ["cell raise", t("inside.rose")], look && ["area faint", t("inside.winds")]].filter(Boolean))}`,
    { note: name, tools: menu("station", ids, id, nameOf) },
  );
}
