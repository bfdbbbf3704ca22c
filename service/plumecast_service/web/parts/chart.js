// <data-chart>: an ECharts chart in the page's own colours, and the pieces that charts share.
import { html, nothing, render } from "../lib/html.js";
import { colour, isDark, RAMP } from "../lib/theme.js";
import { amount, brief, t } from "../lib/words.js";
import { init } from "../vendor/echarts/echarts.esm.min.js";
import { legend } from "./controls.js";

await document.fonts.load("12px Inter", "NO₂"); // a canvas is not repainted when a font arrives

class DataChart extends HTMLElement {
  #chart;
  #plan;
  #drawn = [];
  #resizes = new ResizeObserver(() => {
    this.#chart?.resize();
    this.#draw();
  });

  set plan(plan) {
    this.#plan = plan;
    this.#draw();
  }

  connectedCallback() {
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#chart?.dispose();
    [this.#chart, this.#drawn] = [undefined, []];
  }

  #draw() {
    if (!this.isConnected || !this.clientWidth) return;
    const from = [isDark(), this.clientWidth, ...this.#plan.from];
    if (from.length === this.#drawn.length && from.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = from;
    if (!this.#chart) {
      this.#chart = init(this);
      this.#chart.getZr().on("click", ({ offsetX, offsetY }) => {
        this.#plan.pick?.(this.#chart.convertFromPixel({ gridIndex: 0 }, [offsetX, offsetY]).map(Math.round));
      });
    }
    const textStyle = { fontFamily: "Inter, system-ui, sans-serif", color: colour("muted") };
    this.#chart.setOption({ animation: false, textStyle, ...this.#plan.option(this.clientWidth) }, true);
  }
}

customElements.define("data-chart", DataChart);

/** `option(width)` is called again only when something in `from` is new. `pick` gets the [x, y] that was clicked. */
export function chart(label, height, from, option, pick) {
  return html`<data-chart role="img" aria-label=${label} .style=${`height: ${height}px`}
    .plan=${{ from, option, pick }}></data-chart>`;
}

/** `content(points)` gives a title and [label, value] rows. They go in as text. */
export function tooltip(content, trigger = "axis") {
  return {
    trigger,
    confine: true,
    transitionDuration: 0,
    padding: 0,
    borderWidth: 0,
    backgroundColor: "transparent",
    shadowColor: "transparent",
    axisPointer: { lineStyle: { color: colour("faint"), type: "solid" } },
    formatter: (points) => {
      const [title, ...rows] = content(points).filter(Boolean);
      const box = Object.assign(document.createElement("div"), { className: "tip" });
      const lines = rows.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`);
      render(html`<b>${title}</b>${rows.length ? html`<dl>${lines}</dl>` : nothing}`, box);
      return box;
    },
  };
}

const labels = (more) => ({ color: colour("muted"), fontSize: 11, hideOverlap: true, ...more });

export function valueAxis({ axisLabel, ...more } = {}) {
  return {
    type: "value",
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: colour("line") } },
    nameTextStyle: labels({ align: more.nameLocation === "middle" ? "center" : "left" }),
    axisLabel: labels({ formatter: (value) => brief(value), ...axisLabel }),
    ...more,
  };
}

export function categoryAxis(data, { axisLabel, ...more } = {}) {
  return {
    type: "category",
    data,
    axisLine: { lineStyle: { color: colour("line") } },
    axisTick: { show: false },
    nameLocation: "middle",
    nameGap: 26,
    nameTextStyle: labels(),
    axisLabel: labels(axisLabel),
    ...more,
  };
}

/** Days are named at midnight, and hours between them as far as there is room. */
export function hourAxis(times, clock, width, more = {}) {
  const hours = times.map(clock.hourOfDay);
  const room = (times.length * 78) / width;
  const every = [6, 12].find((step) => step >= room) ?? 24;
  const dayOf = (index) => Math.floor(Date.parse(clock.date(times[index])) / 86_400_000);
  const shown = (index) =>
    hours[index] % every === 0 && dayOf(index) % Math.ceil(room / 24) === 0 && times.length - index > 0.8 * room;
  const formatter = (time) => (clock.hourOfDay(time) ? clock.hour(time) : `{day|${clock.day(time)}}`);
  const rich = { day: { fontWeight: 600, fontSize: 11, color: colour("ink") } };
  return categoryAxis(times, {
    splitLine: { show: true, interval: (index) => hours[index] === 0, lineStyle: { color: colour("line") } },
    axisLabel: { interval: shown, formatter, rich, align: "left", padding: [0, 0, 0, -width / times.length / 2] },
    ...more,
  });
}

/** A lone value between gaps has no line, so it gets a dot. */
export function line(values, tint, { width = 2, type = "solid", ...more } = {}) {
  const alone = (index) => values[index - 1] == null && values[index + 1] == null;
  return {
    type: "line",
    data: values,
    symbol: "circle",
    showAllSymbol: true,
    symbolSize: (_, { dataIndex }) => (alone(dataIndex) ? 4 : 0),
    silent: true,
    emphasis: { disabled: true },
    color: colour(tint),
    lineStyle: { width, type },
    ...more,
  };
}

export function band(lower, upper, tint) {
  const edge = { type: "line", stack: "band", symbol: "none", silent: true, lineStyle: { opacity: 0 } };
  return [
    { ...edge, data: lower },
    {
      ...edge,
      data: upper.map((value, index) => (value == null ? null : value - lower[index])),
      areaStyle: { color: colour(tint), opacity: 0.18 },
      emphasis: { disabled: true },
    },
  ];
}

/** Cells are [column, row, value]; `range` is spread over the named colours. `gap` is in pixels. */
export function heatmap(cells, range, tints, gap) {
  const itemStyle = { borderWidth: gap, borderColor: colour("surface"), borderRadius: 1.5 * gap };
  const emphasis = { itemStyle: { borderColor: colour("ink"), borderWidth: 1 } };
  return {
    visualMap: { show: false, min: range[0], max: range[1], dimension: 2, inRange: { color: tints.map(colour) } },
    series: [{ type: "heatmap", data: cells, progressive: 0, itemStyle, emphasis }],
  };
}

/** Mean absolute error by lead. Lines are { label, tint, type, values }; an empty one is left out. */
export function leadChart(label, from, all) {
  const lines = all.filter(({ values }) => values.some((value) => value != null));
  const leads = all[0].values.map((_, index) => index + 1);
  const tip = ([{ dataIndex }]) => [
    t("hours", { count: dataIndex + 1 }),
    ...lines.map((each) => [each.label, amount(each.values[dataIndex], 1)]),
  ];
  const option = () => ({
    grid: { top: 28, bottom: 44, left: 0, right: 8 },
    tooltip: tooltip(tip),
    xAxis: categoryAxis(leads, {
      name: t("chart.lead"),
      axisLabel: { interval: (index) => !index || index % 6 === 5 },
    }),
    yAxis: valueAxis({ name: t("chart.error"), splitNumber: 4 }),
    series: lines.map(({ values, tint, type }) => line(values, tint, { type })),
  });
  return html`${chart(label, 240, from, option)}${legend(lines.map(({ label, tint, type }) => [`${type ?? "line"} ${tint}`, label]))}`;
}

/** Values are [row][column], from 0 to their highest unless a range is given. `word` puts one into words. */
export function heatChart(label, from, { rows, columns, values, range, across, word }) {
  const option = (width) => {
    const cells = values.flatMap((row, down) =>
      row.flatMap((value, along) => (value == null ? [] : [[along, down, value]])),
    );
    const roomy = rows.length <= 24 && width / columns.length > 10;
    return {
      grid: { top: 0, bottom: across ? 44 : 26, left: 0, right: 8 },
      tooltip: tooltip(({ value: [along, down, value] }) => [word(value), [rows[down], columns[along]]], "item"),
      xAxis: categoryAxis(columns, { name: across, axisLine: { show: false } }),
      yAxis: categoryAxis(rows, {
        inverse: true,
        axisLine: { show: false },
        axisLabel: { interval: rows.length > 24 ? 5 : 0 },
      }),
      ...heatmap(cells, range ?? [0, Math.max(...values.flat()) || 1], RAMP, roomy ? 1.5 : 0),
    };
  };
  return chart(label, 44 + Math.min(rows.length * 22, 240), from, option);
}
