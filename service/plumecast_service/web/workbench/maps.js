// One tested forecast as maps that pan together and follow one slider.
import { get, once } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { peakOf } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { DIVERGING, inkOn, isDark, RAMP, steps } from "../lib/theme.js";
import { amount, named, number, signed, t } from "../lib/words.js";
import { empty, figures, menu, panel, scaleKey } from "../parts/controls.js";
import { fieldPicture } from "../parts/field.js";
import { scaledBars, slider } from "../parts/hours.js";
import { clusterLegend, clusterScene, moran } from "./clusters.js";

const LAYERS = ["forecast", "measured", "error", "spread"];

export async function linkedMaps(pair, stations, clock) {
  const { forecasts, pollutant } = pair[0].report;
  const numbers = [...forecasts.keys()].filter((index) => pair.every(({ report }) => report.forecasts[index]));
  const forecast = chosen("forecast", numbers);
  const { time, measured } = forecasts[forecast];
  const hour = time.indexOf(chosen("at", time, time[peakOf(measured)]));
  const asked = { pollutant, forecast, lead: hour + 1 };
  const replies = await Promise.all(pair.map(({ run }) => get(`v1/workbench/runs/${run.id}/maps`, asked)));

  // All runs share each scale, as do forecast and measurement.
  const scaleOf = (layer) => {
    const ends = pair.map(({ report }) => report.forecasts[forecast].ranges[layer === "measured" ? "forecast" : layer]);
    const end = Math.max(...ends, 1);
    return layer === "error" ? { tints: DIVERGING, from: -end, end } : { tints: RAMP, from: 0, end };
  };
  const row = ({ run, name, report }, index) => {
    const [reply, method] = [replies[index], run.plan.interpolation];
    if (reply.stations.length === 1) {
      const values = LAYERS.map((layer) => [amount(reply.layers[layer].at_stations[0]), t(`maps.${layer}`)]);
      return html`<h3>${name}</h3>${figures(values)}`; // one station makes no map
    }
    const places = reply.stations.map((id) => stations.get(id));
    const missed = report.interpolation[method];
    return html`<h3>${name} <small>${named("interpolation", method)}${missed == null ? "" : `: ${t("maps.missed", { amount: amount(missed, 1) })}`}</small></h3>
      <div class="maps">${LAYERS.map((layer) => layerMap(reply, places, layer, scaleOf(layer)))}${residualMap(reply, places)}</div>`;
  };
  const label = (index) =>
    t(forecasts[index].episode ? "maps.episode" : "maps.ordinary", { date: clock.calendar(forecasts[index].time[0]) });
  return panel(
    t("maps.title", { time: clock.full(time[hour]), lead: hour + 1 }),
    html`${slider(time, hour, clock, scaledBars(measured))}${pair.map(row)}${replies[0].residuals ? clusterLegend() : nothing}`,
    {
      kind: "linked",
      note: t("maps.note", { zone: clock.zone(time[hour]) }),
      tools: menu("forecast", numbers, forecast, label),
    },
  );
}

function layerMap(reply, places, layer, { tints, from, end }) {
  const scene = once(reply, `${layer} ${end} ${isDark()}`, () => {
    const { at_stations, values } = reply.layers[layer];
    const { colours, step } = steps(tints, from, end);
    const marks = places.flatMap((station, index) => {
      const value = at_stations[index];
      if (!station || value == null) return [];
      const [fill, word] = [colours[step(value)], from ? signed : number];
      const tip = () => t("amount", { value: word(value, 1) });
      return [
        { station, fill, ink: inkOn(fill), weight: Math.min(Math.abs(value) / end, 1), text: word(value, 0), tip },
      ];
    });
    const shading = { colours, step, opacity: () => 0.85, pixels: 180 };
    return {
      marks,
      bare: true,
      field: fieldPicture(
        { ...reply, values },
        marks.map((mark) => mark.station),
        shading,
      ),
    };
  });
  return figure(t(`maps.${layer}`), scene, scaleKey(tints, number(from), amount(end)));
}

function residualMap(reply, places) {
  const { residuals, layers } = reply;
  if (!residuals)
    return html`<figure><figcaption>${t("maps.residuals")}</figcaption>${empty(t("maps.no-residuals"))}</figure>`;
  const scene = clusterScene(places, residuals, (index) =>
    t("amount", { value: signed(layers.error.at_stations[index]) }),
  );
  return figure(t("maps.residuals"), { ...scene, bare: true }, html`<small class="scale">${moran(residuals)}</small>`);
}

function figure(caption, scene, key) {
  return html`<figure>
    <figcaption>${caption}</figcaption>
    <station-map role="group" aria-label=${caption} .scene=${scene}></station-map>
    ${key}
  </figure>`;
}
