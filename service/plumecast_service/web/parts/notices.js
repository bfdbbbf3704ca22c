// Whatever a reader must know before trusting the page.
import { HOUR } from "../lib/clock.js";
import { html, nothing } from "../lib/html.js";
import { service } from "../lib/watch.js";
import { percent, t } from "../lib/words.js";

const OLD_HOURS = 2; // as the API's `old_issue`

export function notice(kind, title, text) {
  return html`<p class="notice ${kind}"><strong>${title}</strong> <span>${text}</span></p>`;
}

export function notices(clock) {
  const { health, lostAt } = service;
  const age = health?.issued_at ? Math.floor((Date.parse(health.now) - Date.parse(health.issued_at)) / HOUR) : 0;
  return [
    lostAt ? notice("danger", t("notice.lost"), t("notice.lost.text", { time: clock.moment(lostAt) })) : nothing,
    age >= OLD_HOURS ? notice("danger", t("notice.stale"), t("notice.stale.text", { count: age })) : nothing,
    health?.status === "degraded" && health.issued_at && age < OLD_HOURS
      ? notice("warning", t("notice.degraded"), health.problems[0])
      : nothing,
    health?.replay ? notice("replay", t("notice.replay"), t("notice.replay.text", health.replay)) : nothing,
  ];
}

export function message(title, text, more = nothing) {
  return { title, body: html`<section class="message"><h1>${title}</h1><p>${text}</p>${more}</section>` };
}

/** The page before the first forecast. */
export function waiting({ model, jobs, problems }) {
  if (problems.length) return message(t("waiting.failed"), problems.join(" "));
  const training = !model && jobs.train?.status === "running";
  const stage = model ? "forecast" : training ? "train" : "load";
  const share = jobs.train?.progress ?? 0;
  const bar = html`<progress aria-label=${t(`waiting.${stage}`)} value=${training ? share : nothing}></progress>`;
  return message(t(`waiting.${stage}`), t(`waiting.${stage}.text`, { done: percent(share) }), bar);
}
