// A heatmap as a table, so that every cell has its figure and can be reached by keyboard.
import { html, nothing } from "../lib/html.js";
import { blend, inkOn } from "../lib/theme.js";

const HEAT = ["wash", "heat-1", "heat-2"];
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** `cell(row, column)` gives nothing, or { text, heat from 0 to 1, title, marked, chosen, choose() }. */
export function matrix(rows, columns, cell) {
  const content = (found) => {
    if (!found) return html`<span class="blank">·</span>`;
    const fill = blend(HEAT, found.heat);
    const style = `background: ${fill}; color: ${inkOn(fill)}`;
    const text = `${found.marked ? "▲ " : ""}${found.text}`;
    return found.choose
      ? html`<button type="button" .style=${style} title=${found.title} aria-pressed=${found.chosen}
          tabindex=${found.chosen ? 0 : -1} @click=${found.choose}>${text}</button>`
      : html`<span .style=${style} title=${found.title ?? nothing}>${text}</span>`;
  };
  return html`<div class="scroller matrix"><table @keydown=${move}>
    <thead><tr><td></td>${columns.map((label) => html`<th scope="col">${label}</th>`)}</tr></thead>
    <tbody>${rows.map(
      (label, row) =>
        html`<tr><th scope="row"><span>${label}</span></th>${columns.map((_, column) => html`<td>${content(cell(row, column))}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** The arrow keys go to the next button that way. */
function move(event) {
  const [down, across] = MOVES[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  let cell = event.target.closest("td");
  do {
    cell = event.currentTarget.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
  } while (cell && !cell.querySelector("button"));
  cell?.querySelector("button").focus();
}
