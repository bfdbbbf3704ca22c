// One pollutant's measurements running into its forecast, with the weather beneath on the same hours.
import { levelName, levelOf, limitsOf } from "../lib/levels.js";
import { choose } from "../lib/route.js";
import { colour } from "../lib/theme.js";
import { amount, capital, chance, number, t, variableName, withUnit } from "../lib/words.js";
import { band, chart, hourAxis, line, tooltip, valueAxis } from "./chart.js";

const WEATHER = { wind_speed: "m/s", temperature: "°C", precipitation: "mm" };
const [LEFT, TOP, AXIS, ROW, GAP] = [36, 26, 26, 42, 30]; // pixels
const ARROW = "path://M5 0 9 7H6v7H4V7H1z";

export function forecastChart({ forecast, measured, pollutant, hour, clock, risks }) {
  // A dry spell needs no row for rain.
  const rows = Object.keys(WEATHER).filter((name) =>
    [...(measured.values[name] ?? []), ...(forecast.weather[name] ?? [])].some(Boolean),
  );
  const main = Math.min(490 - rows.length * (ROW + GAP), Math.max(0.3 * innerWidth, 270));
  let past = measured.time.length;

  function option(width) {
    past = Math.min(measured.time.length, width < 560 ? 24 : 48);
    const times = [...measured.time.slice(-past), ...forecast.time];
    const before = (name) => measured.values[name]?.slice(-past) ?? Array(past).fill(null);
    const after = (values) => [...Array(past).fill(null), ...values];
    const weather = (name) => [...before(name), ...(forecast.weather[name] ?? [])];
    const { value, lower, upper } = forecast.pollutants[pollutant];
    const highest = Math.max(10, ...upper, ...before(pollutant));
    // An alert level within reach is drawn even if nothing comes near it.
    const top = roundUp(
      1.05 * Math.max(highest, ...risks.map((risk) => risk.level).filter((level) => level < 1.5 * highest)),
    );
    const grid = (from, height) => ({ top: from, height, left: LEFT, right: 6, outerBoundsMode: "none" });

    const tip = ([{ dataIndex: index }]) => {
      const lead = index - past;
      const level = levelOf(pollutant, lead < 0 ? before(pollutant)[index] : value[lead]);
      const air =
        lead < 0
          ? [[t("chart.measured"), amount(before(pollutant)[index])]]
          : [
              [t("chart.median"), amount(value[lead])],
              [t("chart.interval"), `${number(lower[lead])}–${amount(upper[lead])}`],
              ...risks.map((risk) => [capital(risk.label), chance(risk.hourly[lead])]),
            ];
      return [
        clock.moment(times[index]),
        ...air,
        level && [t("chart.level"), levelName(level)],
        ...rows.map((name) => [variableName(name), withUnit(weather(name)[index], WEATHER[name])]),
      ];
    };

    return {
      grid: [grid(TOP, main), ...rows.map((_, row) => grid(TOP + main + AXIS + GAP + row * (ROW + GAP), ROW))],
      axisPointer: { link: [{ xAxisIndex: "all" }] },
      tooltip: tooltip(tip),
      xAxis: [
        hourAxis(times, clock, width),
        ...rows.map((_, row) => hourAxis(times, clock, width, { gridIndex: row + 1, axisLabel: { show: false } })),
      ],
      yAxis: [
        valueAxis({
          name: forecast.units,
          nameGap: 12,
          min: 0,
          max: top,
          splitLine: { show: !limitsOf(pollutant), lineStyle: { color: colour("line") } },
        }),
        ...rows.map((name, row) => weatherAxis(name, row + 1, weather(name))),
      ],
      series: [
        ...band(after(lower), after(upper), "accent"),
        line(before(pollutant), "ink", {
          width: 1.6,
          markArea: ribbon(pollutant, top),
          markLine: limitLines(pollutant),
        }),
        line(after(value), "accent", {
          width: 2.6,
          markLine: guides(
            risks.filter((risk) => risk.level <= top),
            past,
            past + hour,
          ),
          markPoint: chosenPoint(past + hour, value[hour]),
        }),
        ...rows.flatMap((name, row) => weatherSeries(name, row + 1, weather, width < 560 ? 4 : 3)),
      ],
    };
  }

  const pick = ([index]) => forecast.time[index - past] && choose({ at: forecast.time[index - past] });
  const height = TOP + main + AXIS + rows.length * (ROW + GAP) + 8;
  const label = t("chart.label", { pollutant: variableName(pollutant) });
  return chart(label, height, [forecast, measured, pollutant, hour], option, pick);
}

function roundUp(value) {
  const step = 10 ** Math.floor(Math.log10(value));
  const fine = value / step < 5 ? step / 2 : step;
  return Math.ceil(value / fine) * fine;
}

/** The index's levels, as a ribbon up the axis. */
function ribbon(pollutant, top) {
  const limits = limitsOf(pollutant) ?? [];
  const data = (limits.length ? [0, ...limits] : [])
    .filter((from) => from < top)
    .map((from, index) => {
      const to = Math.min(limits[index] ?? top, top);
      const halo = { textBorderColor: colour("surface"), textBorderWidth: 3 };
      const label = {
        show: (to - from) / top > 0.05,
        position: "insideBottomLeft",
        offset: [4, 3],
        fontSize: 11,
        color: colour("muted"),
        ...halo,
      };
      const itemStyle = { color: colour(`level-${index + 1}`) };
      return [
        { yAxis: from, x: LEFT, name: levelName(index + 1), itemStyle, label },
        { yAxis: to, x: LEFT + 5 },
      ];
    });
  return { silent: true, z: 4, data };
}

function limitLines(pollutant) {
  const data = (limitsOf(pollutant) ?? []).map((yAxis) => ({ yAxis }));
  return {
    silent: true,
    symbol: "none",
    z: 1,
    label: { show: false },
    lineStyle: { color: colour("line"), type: "solid" },
    data,
  };
}

function guides(risks, start, chosen) {
  const label = (text, position, tint) => ({
    formatter: () => text,
    position,
    color: colour(tint),
    fontSize: 11,
    fontWeight: 600,
  });
  const levels = [...new Map(risks.map((risk) => [risk.level, risk])).values()];
  return {
    silent: true,
    symbol: "none",
    data: [
      {
        xAxis: start,
        lineStyle: { color: colour("faint"), type: "solid" },
        label: label(t("chart.issued"), "end", "muted"),
      },
      { xAxis: chosen, lineStyle: { color: colour("accent"), type: "dotted" }, label: { show: false } },
      ...levels.map((risk) => ({
        yAxis: risk.level,
        lineStyle: { color: colour("danger"), type: [5, 4] },
        label: label(capital(risk.label), "insideEndTop", "danger"),
      })),
    ],
  };
}

function chosenPoint(index, value) {
  return {
    silent: true,
    symbol: "circle",
    symbolSize: 11,
    itemStyle: { color: colour("accent"), borderColor: colour("surface"), borderWidth: 2 },
    label: {
      formatter: () => number(value),
      position: "top",
      color: colour("surface"),
      backgroundColor: colour("accent"),
      fontWeight: 650,
      padding: [3, 6],
      borderRadius: 4,
    },
    data: [{ coord: [index, value] }],
  };
}

function weatherAxis(name, gridIndex, values) {
  const known = values.filter((value) => value != null);
  const min = name === "temperature" ? Math.floor(Math.min(...known)) : 0;
  const max = Math.max(Math.ceil(Math.max(...known)), min + 1);
  const title = `${variableName(name)}, ${WEATHER[name]}`;
  return valueAxis({ gridIndex, name: title, nameGap: 9, min, max, interval: max - min, splitLine: { show: false } });
}

function weatherSeries(name, index, weather, arrowEvery) {
  const axes = { xAxisIndex: index, yAxisIndex: index };
  if (name === "precipitation")
    return [{ ...axes, type: "bar", data: weather(name), color: colour("lower"), silent: true }];
  if (name === "temperature") return [line(weather(name), "raise", { ...axes, width: 1.5 })];
  // A direction is where the wind comes from; the arrow flies with it.
  const arrows = weather("wind_direction").flatMap((from, hour) =>
    from == null || hour % arrowEvery ? [] : [{ value: [hour, weather(name)[hour]], symbolRotate: 180 - from }],
  );
  return [
    line(weather(name), "faint", { ...axes, width: 1.2 }),
    { ...axes, type: "scatter", data: arrows, symbol: ARROW, symbolSize: [7, 12], color: colour("ink"), silent: true },
  ];
}
