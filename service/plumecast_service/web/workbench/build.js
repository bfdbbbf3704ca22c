// Choosing a run's inputs, history, model and interpolation, and watching the queue.
import { html, nothing } from "../lib/html.js";
import { choose, chosen, chosenAmong, link, route } from "../lib/route.js";
import { colour } from "../lib/theme.js";
import { named, number, percent, t, variableName } from "../lib/words.js";
import { chart } from "../parts/chart.js";
import { chips, empty, menu, panel, switcher, table, tag } from "../parts/controls.js";
import { act, actionOutcome, isUnfinished, keyField, runHeading } from "./runs.js";

const HISTORIES = [6, 24, 72, 168];
const METHODS = ["idw", "nearest", "linear", "cubic", "rbf"];
const TONES = { done: "good", failed: "danger", queued: "quiet", cancelled: "quiet" };
const DRAWN_RUNS = 5;

export function view({ exploration: { found }, runs, clock }) {
  const models = found.models.map((each) => each.name);
  const plan = {
    inputs: chosenAmong("inputs", found.inputs, found.inputs),
    history: chosen("history", HISTORIES, 24),
    model: chosen("model", models),
    interpolation: chosen("interpolation", METHODS),
    steps: Number(route.query.steps) || null,
  };
  const start = (event) => {
    event.preventDefault();
    act("runs", plan, (run) => t(run.status === "done" ? "build.known" : "build.started", run));
  };
  const form = html`<form class="plan" @submit=${start}>
    <h3>${t("choice.inputs")}</h3>
    ${chips("inputs", found.inputs, plan.inputs, variableName)}
    <h3>${t("choice.history")}</h3>
    ${switcher("history", HISTORIES, plan.history, (count) => t("hours", { count }))}
    <div class="tools">
      ${menu("model", models, plan.model, String)}
      <p class="aside">${found.models[models.indexOf(plan.model)].about}</p>
    </div>
    <div class="tools">
      ${menu("interpolation", METHODS, plan.interpolation, (each) => named("interpolation", each))}
    </div>
    <div class="tools">
      <label class="menu"><span>${t("choice.steps")}</span>
        <input type="number" min="1" max="20000" placeholder=${t("build.usual")} .value=${route.query.steps ?? ""}
          @input=${(event) => choose({ steps: event.target.value })}>
      </label>
      ${keyField()}
    </div>
    <button class="primary" ?disabled=${!plan.inputs.length}>${t("build.start")}</button>
    ${actionOutcome()}
  </form>`;
  return html`
    <div class="halves">
      ${panel(t("build.title"), form, { note: t("build.note", { end: clock.calendar(found.end) }) })}
      ${panel(t("build.flow"), sankey(plan, runs.slice(0, DRAWN_RUNS)), { note: t("build.flow.note") })}
    </div>
    ${panel(t("build.runs"), runs.length ? queue(runs) : empty(t("build.no-runs")))}`;
}

/** Each plan is a stream of one width, which its inputs share. */
function sankey(plan, runs) {
  const plans = [plan, ...runs.map((run) => run.plan)].filter((each) => each.inputs.length);
  const option = () => {
    const [nodes, links] = [new Map(), []];
    for (const each of plans) {
      const [own, width] = [each === plan, each === plan ? 2 : 1];
      const node = (depth, label) => {
        const name = `${depth} ${label}`;
        const style = {
          formatter: () => label,
          position: depth === 3 ? "left" : "right",
          color: colour(own ? "ink" : "muted"),
          fontWeight: own ? 600 : 400,
        };
        if (!nodes.has(name))
          nodes.set(name, { name, depth, label: style, itemStyle: { color: colour(own ? "accent" : "faint") } });
        return name;
      };
      const flow = (source, target, value) =>
        links.push({
          source,
          target,
          value,
          lineStyle: { color: colour(own ? "accent" : "faint"), opacity: own ? 0.26 : 0.14 },
        });
      const [history, model] = [node(1, t("hours", { count: each.history })), node(2, each.model)];
      for (const input of each.inputs) flow(node(0, variableName(input)), history, width / each.inputs.length);
      flow(history, model, width);
      flow(model, node(3, t(`interpolation.${each.interpolation}.short`)), width);
    }
    const frame = { left: 0, right: 0, top: 8, bottom: 8, nodeWidth: 7, nodeGap: 14 };
    return { series: [{ type: "sankey", ...frame, silent: true, data: [...nodes.values()], links }] };
  };
  const words = t("build.flow.label", { ...plan, inputs: plan.inputs.map(variableName).join(", ") });
  return plans.length ? chart(words, 380, [JSON.stringify(plans)], option) : nothing;
}

function queue(runs) {
  const state = (run) =>
    run.status === "running"
      ? html`<progress value=${run.progress} aria-label=${t("state.running")}></progress> ${percent(run.progress)}`
      : html`${tag(t(`state.${run.status}`), TONES[run.status])}${run.error ? html`<br><small>${run.error}</small>` : nothing}`;
  const action = (run) => {
    const cancel = () => act(`runs/${run.id}/cancel`, undefined, () => t("build.cancelled", run));
    if (isUnfinished(run)) return html`<button type="button" @click=${cancel}>${t("build.cancel")}</button>`;
    return run.summary
      ? html`<a href=${link(["workbench", "compare"], { first: run.id })}>${t("step.compare")}</a>`
      : nothing;
  };
  const rows = runs.map((run) => [
    runHeading(run),
    state(run),
    run.summary ? t("build.seconds", { seconds: number(run.summary.seconds) }) : "",
    action(run),
  ]);
  return table([t("run.run"), t("status.state"), t("build.took"), ""], rows, "queue");
}
