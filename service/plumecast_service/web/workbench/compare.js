// Finished runs side by side, on hours that none of them trained on.
import { get, stationsById } from "../lib/api.js";
import { html, nothing } from "../lib/html.js";
import { POLLUTANTS } from "../lib/levels.js";
import { chosen } from "../lib/route.js";
import { number, percent, signed, t, variableName } from "../lib/words.js";
import { empty, menu, panel, switcher, table, tag } from "../parts/controls.js";
import { notice } from "../parts/notices.js";
import { boxPlots, errorByLead, errorMaps } from "./errors.js";
import { insides } from "./insides.js";
import { linkedMaps } from "./maps.js";
import { act, actionOutcome, keyField, runHeading, runName } from "./runs.js";

const NONE = 0;

export async function view({ runs, clock }) {
  const finished = runs.filter((run) => run.summary);
  if (!finished.length) return panel(t("compare.scores"), empty(t("compare.none")));
  const options = POLLUTANTS.filter((name) => finished.some((run) => name in run.summary.scores));
  const pollutant = chosen("pollutant", options);
  const scored = new Map(finished.filter((run) => pollutant in run.summary.scores).map((run) => [run.id, run]));
  const first = chosen("first", [...scored.keys()]);
  const rivals = [...[...scored.keys()].filter((id) => id !== first), NONE];
  const second = chosen("second", rivals);
  const load = async (id, index) => ({
    run: scored.get(id),
    name: runName(scored.get(id)),
    tint: index ? "raise" : "accent",
    report: await get(`v1/workbench/runs/${id}/report`, { pollutant }),
  });
  const [pair, stations] = await Promise.all([Promise.all([first, second].filter(Boolean).map(load)), stationsById()]);
  const { test_start, test_end } = pair[0].run.summary;
  const alike = pair.every(({ run }) => run.as_of === pair[0].run.as_of);
  const label = (id) => (id ? runName(scored.get(id)) : t("compare.nothing"));
  return html`
    ${panel(t("compare.scores"), html`${leaderboard([...scored.values()], pollutant)}${actionOutcome()}`, {
      note: t("compare.scores.note", { start: clock.calendar(test_start), end: clock.calendar(test_end) }),
      tools: html`<div class="tools">${switcher("pollutant", options, pollutant, variableName)}${keyField()}</div>`,
    })}
    <div class="tools pair">${menu("first", [...scored.keys()], first, label)}${menu("second", rivals, second, label)}</div>
    ${alike ? nothing : notice("warning", t("station.notes"), t("compare.unlike"))}
    ${await linkedMaps(alike ? pair : pair.slice(0, 1), stations, clock)}
    <div class="halves">
      ${errorByLead(pair)}${boxPlots(pair)}${errorMaps(pair)}
      ${pair[1] ? pair.map((each) => html`<div class="stack loose">${insides(each, stations)}</div>`) : insides(pair[0], stations)}
    </div>`;
}

function leaderboard(runs, pollutant) {
  const score = (run) => run.summary.scores[pollutant];
  const action = (run) => {
    const promote = () =>
      confirm(t("compare.confirm", run)) && act(`runs/${run.id}/promote`, undefined, () => t("compare.promoted", run));
    if (run.serving) return tag(t("compare.serving"), "good");
    return run.summary.servable
      ? html`<button type="button" @click=${promote}>${t("compare.promote")}</button>`
      : tag(t("compare.baseline"), "quiet");
  };
  const rows = runs
    .toSorted((a, b) => score(a).mae - score(b).mae)
    .map((run) => {
      const { mae, rmse, bias, mape, coverage, persistence_mae } = score(run);
      const figures = [
        number(rmse, 1),
        signed(bias),
        percent(mape && mape / 100),
        percent(coverage),
        number(persistence_mae, 1),
      ];
      return [runHeading(run), html`<b>${number(mae, 1)}</b>`, ...figures, action(run)];
    });
  const scores = ["mae", "rmse", "bias", "mape", "coverage", "persistence"].map((name) => t(`score.${name}`));
  return table([t("run.run"), ...scores, ""], rows, "leaderboard");
}
