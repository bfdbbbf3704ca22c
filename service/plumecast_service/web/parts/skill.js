// Live skill, by lead, beside persistence and CAMS.
import { get } from "../lib/api.js";
import { html } from "../lib/html.js";
import { amount, number, percent, signed, t, variableName } from "../lib/words.js";
import { leadChart } from "./chart.js";
import { empty, figures, panel } from "./controls.js";

export async function skill(pollutant, clock) {
  const reply = await get("v1/skill");
  const score = reply.pollutants[pollutant];
  if (!score) return panel(t("skill.title"), empty(t("skill.none")));
  const versus = (rival) => {
    const ratio = score[rival]?.ratio;
    const verdict =
      ratio == null ? "–" : t(ratio <= 1 ? "skill.better" : "skill.worse", { share: percent(Math.abs(1 - ratio)) });
    return [verdict, t(score[rival] ? `skill.versus.${rival}` : `skill.without.${rival}`)];
  };
  const lines = [
    { label: t("skill.ours"), tint: "accent", values: score.by_lead.map((each) => each?.mae) },
    {
      label: t("skill.persistence"),
      tint: "faint",
      type: "dashed",
      values: score.by_lead.map((each) => each?.persistence?.mae),
    },
    { label: t("skill.cams"), tint: "raise", type: "dotted", values: score.by_lead.map((each) => each?.cams?.mae) },
  ];
  return panel(
    t("skill.title"),
    html`<div class="beside">
      ${figures([
        [amount(score.mae, 1), t("skill.error", { bias: signed(score.bias) })],
        [percent(score.coverage), t("skill.coverage")],
        versus("persistence"),
        versus("cams"),
      ])}
      <div>${leadChart(t("skill.title"), [reply, pollutant], lines)}</div>
    </div>`,
    {
      note: t("skill.note", {
        pollutant: variableName(pollutant),
        pairs: number(score.hours),
        start: clock.calendar(score.by_day[0].date),
      }),
    },
  );
}
