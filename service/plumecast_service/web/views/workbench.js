// The analyst's three steps: explore the record, build a model, compare runs.
import { forget, get } from "../lib/api.js";
import { commonClock } from "../lib/clock.js";
import { html, nothing } from "../lib/html.js";
import { link, redraw, route } from "../lib/route.js";
import { t } from "../lib/words.js";
import { title } from "../parts/headline.js";
import { message } from "../parts/notices.js";
import * as build from "../workbench/build.js";
import * as compare from "../workbench/compare.js";
import * as explore from "../workbench/explore.js";
import { isUnfinished } from "../workbench/runs.js";

const STEPS = new Map(Object.entries({ explore, build, compare }));
const WATCH_MS = 1500;
let timer;

export async function view({ stations }) {
  const step = route.path[1] ?? "explore";
  if (!STEPS.has(step)) return message(t("missing.title"), t("missing.page"));
  const [exploration, runs] = await Promise.all([get("v1/workbench/exploration"), get("v1/workbench/runs")]);
  if (!timer && (!exploration.status || [exploration, ...runs].some(isUnfinished)))
    timer = setTimeout(lookAgain, WATCH_MS);
  const steps = [...STEPS.keys()].map(
    (name, index) => html`<a href=${link(["workbench", name])} aria-current=${name === step ? "page" : nothing}
      ><small>${index + 1}</small> ${t(`step.${name}`)}</a>`,
  );
  const body = exploration.found
    ? await STEPS.get(step).view({ exploration, runs, clock: commonClock(stations) })
    : explore.pending(exploration);
  return {
    title: t(`step.${step}`),
    body: html`${title(t(`step.${step}.title`), t(`step.${step}.lede`), html`<nav class="steps" aria-label=${t("tab.workbench")}>${steps}</nav>`)}${body}`,
  };
}

function lookAgain() {
  timer = undefined;
  forget("v1/workbench/exploration", "v1/workbench/runs");
  redraw();
}
