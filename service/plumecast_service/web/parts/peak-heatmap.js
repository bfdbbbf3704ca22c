// Which inputs, in which hours, made a peak.
import { DIVERGING } from "../lib/theme.js";
import { signed, t, variableName, withUnit } from "../lib/words.js";
import { categoryAxis, chart, heatmap, hourAxis, tooltip } from "./chart.js";

const ROWS = 10;

export function peakHeatmap(explanation, clock) {
  const { time, variables } = explanation.hourly;
  const end = time.indexOf(explanation.time) + 1;
  const weight = ({ value }) => value.reduce((sum, share) => sum + Math.abs(share), 0);
  const rows = variables.toSorted((a, b) => weight(b) - weight(a)).slice(0, ROWS);
  const largest = Math.max(...rows.flatMap(({ value }) => value.map(Math.abs)), 0.001);
  // The last hours dwarf the others, so the colour follows the square root.
  const shade = (share) => Math.sign(share) * Math.sqrt(Math.abs(share) / largest);

  function option(width) {
    const times = time.slice(0, end);
    const cells = rows.flatMap(({ value }, row) => times.map((_, column) => [column, row, shade(value[column])]));
    const tip = ({ value: [column, row] }) => {
      const { variable, value, input, unit } = rows[row];
      return [
        clock.moment(times[column]),
        [variableName(variable), withUnit(input[column], unit)],
        [t("peak.share"), t("amount", { value: signed(value[column], 2) })],
      ];
    };
    const names = rows.map(({ variable }) => variableName(variable));
    return {
      grid: { top: 0, bottom: 28, left: 0, right: 4 },
      tooltip: tooltip(tip, "item"),
      xAxis: hourAxis(times, clock, width - 130, { splitLine: { show: false } }),
      yAxis: categoryAxis(names, { inverse: true, axisLine: { show: false }, axisLabel: { interval: 0 } }),
      ...heatmap(cells, [-1, 1], DIVERGING, width / times.length > 10 ? 2 : 0),
    };
  }

  return chart(t("peak.title"), 26 + rows.length * 24, [explanation], option);
}
