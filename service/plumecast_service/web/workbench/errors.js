// When runs go wrong: by lead, by season and hour, and in the spread of their values.
import { clockOf } from "../lib/clock.js";
import { html } from "../lib/html.js";
import { chosen } from "../lib/route.js";
import { colour, RAMP } from "../lib/theme.js";
import { amount, number, t } from "../lib/words.js";
import { categoryAxis, chart, heatChart, leadChart, tooltip, valueAxis } from "../parts/chart.js";
import { legend, panel, scaleKey, switcher } from "../parts/controls.js";

const GROUPS = {
  month: (month) => clockOf("UTC").month(Date.UTC(2001, month - 1)),
  hour: (hour) => clockOf("UTC").hour(Date.UTC(2001, 0, 1, hour)),
};

const reports = (pair) => pair.map(({ report }) => report);

export function errorByLead(pair) {
  const lines = pair.map(({ name, tint, report }, index) => ({
    label: name,
    tint,
    type: index ? "dashed" : undefined,
    values: report.mae_by_lead,
  }));
  const naive = {
    label: t("skill.persistence"),
    tint: "faint",
    type: "dotted",
    values: pair[0].report.persistence_by_lead,
  };
  return panel(t("errors.lead"), leadChart(t("errors.lead"), reports(pair), [...lines, naive]));
}

export function boxPlots(pair) {
  const by = chosen("by", Object.keys(GROUPS));
  const groups = pair[0].report.boxes[by];
  const sets = [
    { name: t("chart.measured"), tint: "ink", boxes: groups.map((group) => group.measured) },
    ...pair.map(({ name, tint, report }) => ({
      name,
      tint,
      boxes: groups.map(({ at }) => report.boxes[by].find((group) => group.at === at)?.forecast ?? []),
    })),
  ];
  const names = groups.map(({ at }) => GROUPS[by](at));
  const quartiles = ([, lower, median, upper]) => `${number(median)} (${number(lower)}–${number(upper)})`;
  const option = () => ({
    grid: { top: 28, bottom: 26, left: 0, right: 8 },
    tooltip: tooltip(([{ dataIndex }]) => [
      names[dataIndex],
      ...sets.map(({ name, boxes }) => [name, quartiles(boxes[dataIndex])]),
    ]),
    xAxis: categoryAxis(names),
    yAxis: valueAxis({ name: t("amount", { value: "" }).trim(), splitNumber: 4 }),
    series: sets.map(({ tint, boxes }) => ({
      type: "boxplot",
      data: boxes,
      boxWidth: [2, 12],
      silent: true,
      itemStyle: { borderColor: colour(tint), color: colour(tint).replace("rgb", "rgba").replace(")", ", 0.2)") },
    })),
  });
  return panel(
    t("errors.boxes"),
    html`${chart(t("errors.boxes"), 220, [by, ...reports(pair)], option)}${legend(sets.map(({ name, tint }) => [`cell ${tint}`, name]))}`,
    { note: t("errors.boxes.note"), tools: switcher("by", Object.keys(GROUPS), by, (each) => t(`errors.by.${each}`)) },
  );
}

export function errorMaps(pair) {
  const errors = pair.flatMap(({ report }) => report.error_map.map((cell) => cell.mae));
  const range = [Math.min(...errors), Math.max(...errors)];
  return pair.map(({ name, report }) => {
    const months = [...new Set(report.error_map.map((cell) => cell.month))];
    const values = months.map(() => Array(24).fill(null));
    for (const { month, hour, mae } of report.error_map) values[months.indexOf(month)][hour] = mae;
    const grid = {
      rows: months.map(GROUPS.month),
      columns: values[0].map((_, hour) => GROUPS.hour(hour)),
      values,
      range,
    };
    return panel(
      t("errors.map"),
      heatChart(t("errors.map"), reports(pair), { ...grid, word: (mae) => amount(mae, 1) }),
      {
        note: name,
        tools: scaleKey(RAMP, number(range[0]), amount(range[1])),
      },
    );
  });
}
