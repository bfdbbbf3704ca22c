// The state of the feeds, the jobs and the model that serves.
import { get } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { named, number, percent, t, variableName } from "../lib/words.js";
import { panel, table, tag } from "./controls.js";

const TONES = { done: "good", running: "", failed: "danger", interrupted: "warning" };

export function feedStatus({ feeds, jobs }, clock) {
  const described = (name, problems) => html`${name}${problems.map((text) => html`<br><small>${text}</small>`)}`;
  const rows = [
    ...Object.entries(feeds).map(([name, { succeeded_at, problems }]) => [
      described(t("status.feed", { name }), problems),
      succeeded_at ? clock.full(succeeded_at) : "–",
      problems.length ? tag(t("status.failing"), "danger") : tag(t("status.working"), "good"),
    ]),
    ...Object.entries(jobs).map(([name, { hour, status, progress, error }]) => [
      described(named("job", name), error ? [error] : []),
      clock.full(hour),
      tag(`${t(`state.${status}`)}${status === "running" && progress ? ` ${percent(progress)}` : ""}`, TONES[status]),
    ]),
  ];
  return panel(t("status.title"), table([t("status.part"), t("status.last"), t("status.state")], rows));
}

export async function modelStatus(health, clock) {
  const model = (await get("v1/models")).find((each) => each.current);
  if (!model) return nothing;
  const rows = Object.entries(model.scores).map(([name, { mae, persistence_mae }]) => [
    variableName(name),
    number(mae, 1),
    number(persistence_mae, 1),
  ]);
  const [start, validation, end] = [model.data_start, model.validation_start, model.data_end].map(clock.calendar);
  return panel(
    t("model.title", { model: model.id }),
    table([t("model.error", { start: validation, end }), t("skill.ours"), t("skill.persistence")], rows),
    {
      note: t("model.note", { start, end, parameters: number(model.parameters), backend: health.backend }),
      tools: model.pinned ? tag(t("model.pinned")) : nothing,
    },
  );
}
