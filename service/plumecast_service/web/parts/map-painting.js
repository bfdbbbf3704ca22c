// What <station-map> paints: a graticule where there are no tiles, the field, the stations and their names.
import { settings } from "../lib/api.js";
import { colour } from "../lib/theme.js";
import { number } from "../lib/words.js";

const DEGREES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 45];
const MOST_NAMES = 60;
const SMALLEST_WITH_TEXT = 7; // radius in pixels

/** Returns the marks in view, each with its point. */
export function paint(canvas, map, { marks, field, names, bare }) {
  const size = map.getSize();
  Object.assign(canvas, { width: size.x * devicePixelRatio, height: size.y * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  if (field) paintField(pen, map, field);
  if (!settings.tiles && !bare) paintGraticule(pen, map, size);
  const placed = marks
    .map((mark) => ({ mark, point: map.latLngToContainerPoint([mark.station.latitude, mark.station.longitude]) }))
    .filter(({ point }) => point.x > -20 && point.y > -20 && point.x < size.x + 20 && point.y < size.y + 20);
  const radius = Math.min(
    Math.max(Math.sqrt((size.x * size.y) / placed.length) / 6.5, 3.5),
    bare ? 9 : placed.length > 15 ? 12 : 14,
  );
  paintMarks(pen, placed, radius);
  if (names && placed.length <= MOST_NAMES) paintNames(pen, placed, radius, size);
  return placed;
}

const font = (weight, size) => `${weight} ${size}px Inter, system-ui, sans-serif`;

function paintField(pen, map, { image, south, west, north, east }) {
  const [from, to] = [map.latLngToContainerPoint([north, west]), map.latLngToContainerPoint([south, east])];
  pen.drawImage(image, from.x, from.y, to.x - from.x, to.y - from.y);
}

function paintGraticule(pen, map, size) {
  const bounds = map.getBounds();
  const span = ((bounds.getEast() - bounds.getWest()) * 130) / size.x;
  const step = DEGREES.find((degrees) => degrees >= span) ?? 90;
  const label = (degrees) => `${number(degrees, Math.max(0, -Math.floor(Math.log10(step))))}°`;
  const lines = (from, to) =>
    Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => (Math.ceil(from / step) + index) * step);
  Object.assign(pen, { strokeStyle: colour("graticule"), fillStyle: colour("faint"), font: font(400, 10) });
  pen.beginPath();
  for (const longitude of lines(bounds.getWest(), bounds.getEast())) {
    const x = map.latLngToContainerPoint([0, longitude]).x + 0.5;
    pen.moveTo(x, 0);
    pen.lineTo(x, size.y);
    if (x > 50 && x < size.x - 40) pen.fillText(label(longitude), x + 4, 13);
  }
  for (const latitude of lines(Math.max(bounds.getSouth(), -85), Math.min(bounds.getNorth(), 85))) {
    const y = map.latLngToContainerPoint([latitude, 0]).y + 0.5;
    pen.moveTo(0, y);
    pen.lineTo(size.x, y);
    if (y > 30 && y < size.y - 30) pen.fillText(label(latitude), 5, y - 4);
  }
  pen.stroke();
}

/** Where marks are too small for their text, the worse ones are the larger. */
function paintMarks(pen, placed, radius) {
  const lettered = radius >= SMALLEST_WITH_TEXT;
  const [surface, ink] = [colour("surface"), colour("ink")];
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: radius > 10 ? 2 : 0.75 });
  for (const { mark, point } of placed) {
    pen.beginPath();
    pen.arc(point.x, point.y, lettered ? radius : radius * (0.55 + mark.weight), 0, 2 * Math.PI);
    pen.setLineDash(mark.hollow ? [3, 2] : []);
    Object.assign(pen, {
      fillStyle: mark.hollow ? surface : mark.fill,
      strokeStyle: mark.hollow ? mark.fill : surface,
    });
    pen.fill();
    pen.stroke();
    if (lettered) {
      pen.font = font(650, Math.round(radius * Math.min(1, 0.84 ** (mark.text.length / 2))));
      pen.fillStyle = mark.hollow ? ink : mark.ink;
      pen.fillText(mark.text, point.x, point.y + 0.5);
    }
  }
  pen.setLineDash([]);
}

/** The worst stations are named first; a name with no free side is left out. */
function paintNames(pen, placed, radius, size) {
  const taken = placed.map(({ point }) => [point.x - radius, point.y - radius, 2 * radius, 2 * radius]);
  const isFree = ([x, y, width, height]) =>
    x > 0 &&
    x + width < size.x &&
    !taken.some(
      ([left, top, across, down]) => x < left + across && left < x + width && y < top + down && top < y + height,
    );
  Object.assign(pen, { font: font(500, 11.5), textAlign: "left", lineJoin: "round", lineWidth: 3 });
  Object.assign(pen, { fillStyle: colour("ink"), strokeStyle: colour("halo") });
  for (const { mark, point } of placed.toReversed()) {
    const name = mark.station.name.length > 24 ? `${mark.station.name.slice(0, 23)}…` : mark.station.name;
    const [{ width }, gap] = [pen.measureText(name), radius + 4];
    const box = [
      [point.x + gap, point.y - 7],
      [point.x - gap - width, point.y - 7],
      [point.x - width / 2, point.y + gap - 2],
      [point.x - width / 2, point.y - gap - 12],
    ]
      .map((corner) => [...corner, width, 14])
      .find(isFree);
    if (box) {
      taken.push(box);
      pen.strokeText(name, box[0], box[1] + 7.5);
      pen.fillText(name, box[0], box[1] + 7.5);
    }
  }
}
