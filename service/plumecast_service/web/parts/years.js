// Each year against each other, with the stations ranked by how much they have moved.
import { get, stationsById } from "../lib/api.js";
import { html } from "../lib/html.js";
import { choose, chosen } from "../lib/route.js";
import { named, number, pValue, t, variableName } from "../lib/words.js";
import { empty, panel, switcher } from "./controls.js";
import { matrix } from "./matrix.js";

const TESTS = ["jensen_shannon", "mmd", "pearson"];
const SIGNIFICANT = 0.05;

export async function years(variable) {
  const test = chosen("measure", TESTS);
  const [reply, stations] = await Promise.all([get("v1/drift/annual", { variable, test }), stationsById()]);
  if (!reply.stations.length) return panel(t("years.title"), empty(t("years.none")));
  const id = chosen(
    "ranked",
    reply.stations.map((each) => each.station),
  );
  const { pairs } = reply.stations.find((each) => each.station === id);
  const size = ({ statistic }) => (test === "pearson" ? 1 - statistic : statistic);
  const largest = Math.max(...reply.stations.flatMap((each) => each.pairs.map(size)), 1e-9);
  const cell = (row, column) => {
    const pair =
      row !== column && pairs.find((each) => [row, column].every((at) => each.years.includes(reply.years[at])));
    return (
      pair && {
        text: number(pair.statistic, 3),
        heat: (0.8 * size(pair)) / largest,
        title: `${t("drift.p")} ${pValue(pair.p_value)}`,
        marked: pair.p_value < SIGNIFICANT,
      }
    );
  };
  const item = ({
    station,
    drift,
  }) => html`<li><button type="button" aria-pressed=${station === id} @click=${() => choose({ ranked: station })}>
    <span>${stations.get(station)?.name ?? station}</span>
    <div class="gauge" .style=${`--share: ${drift / (reply.stations[0].drift || 1)}`}></div>
    <small>${number(drift, 3)}</small>
  </button></li>`;
  return panel(
    t("years.title"),
    html`<div class="beside">
      <ol class="moved" aria-label=${t("years.ranked")}>${reply.stations.map(item)}</ol>
      <div>${matrix(reply.years, reply.years, cell)}<p class="aside">${t("years.key")}</p></div>
    </div>`,
    {
      note: t("years.note", { pollutant: variableName(variable) }),
      tools: switcher("measure", TESTS, test, (each) => named("test", each)),
    },
  );
}
