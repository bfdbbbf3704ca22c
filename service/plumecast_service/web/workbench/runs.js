// What the steps share: a run's name, and the key that lets an analyst act.
import { forget, Refused, request } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { redraw, route } from "../lib/route.js";
import { t, variableName } from "../lib/words.js";
import { notice } from "../parts/notices.js";

let key = ""; // held in this page's memory alone
let outcome = {};

export const isUnfinished = ({ status }) => status === "queued" || status === "running";
export const runName = ({ id, plan }) => t("run.name", { id, model: plan.model, history: plan.history });

export function runHeading(run) {
  return html`<b>${runName(run)}</b><br><small>${run.plan.inputs.map(variableName).join(", ")}</small>`;
}

export function keyField() {
  const remember = (event) => {
    key = event.target.value.trim();
  };
  return html`<label class="menu"><span>${t("key.label")}</span>
    <input type="password" autocomplete="off" maxlength="200" .value=${key} @input=${remember}>
  </label>`;
}

/** How the last action in this step went. */
export function actionOutcome() {
  const { path, kind, title, text } = outcome;
  return html`<div class="outcome" role="status">${path === route.path ? notice(kind, title, text) : nothing}</div>`;
}

/** `success(reply)` words what has happened. */
export async function act(path, body, success) {
  const refusal = (text) => ({ kind: "danger", title: t("action.refused"), text });
  try {
    if (!/^[!-~]+$/.test(key)) throw new Refused(401, t("key.needed"));
    const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
    const reply = await request(`v1/workbench/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    outcome = { kind: "", title: t("action.done"), text: success(reply) };
  } catch (error) {
    outcome = refusal(error instanceof Refused ? error.message : t("notice.lost"));
  }
  outcome.path = route.path;
  forget();
  redraw();
}
