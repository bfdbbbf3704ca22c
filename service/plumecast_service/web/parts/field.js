// A grid of values as a picture for <station-map>. It fades with the distance from the stations.
import { channels } from "../lib/theme.js";

const KM_PER_DEGREE = 111.2;
const RADIANS = Math.PI / 180;

const mercator = (latitude) => Math.asinh(Math.tan(latitude * RADIANS));

/** `step(value)` gives an index into `colours`, and `opacity(step)` how strong that is. Null values stay clear. */
export function fieldPicture(grid, stations, { colours, step, opacity, pixels = 360 }) {
  const { latitudes, longitudes, values, reach_km } = grid;
  const [south, north, west, east] = [latitudes[0], latitudes.at(-1), longitudes[0], longitudes.at(-1)];
  const [top, height, last] = [mercator(north), mercator(south) - mercator(north), latitudes.length - 1];
  const palette = colours.map((each, index) => [...channels(each), 255 * opacity(index)]);
  const picture = new ImageData(pixels, pixels);
  for (let y = 0; y < pixels; y++) {
    const latitude = Math.atan(Math.sinh(top + (height * (y + 0.5)) / pixels)) / RADIANS;
    const row = ((latitude - south) / (north - south)) * last;
    const line = values[Math.floor(row)].map((value, column) =>
      between(value, values[Math.ceil(row)][column], row % 1),
    );
    for (let x = 0; x < pixels; x++) {
      const column = ((x + 0.5) / pixels) * last;
      const value = between(line[Math.floor(column)], line[Math.ceil(column)], column % 1);
      if (value !== null) picture.data.set(palette[step(value)], 4 * (y * pixels + x));
    }
  }

  const [image, shades] = [new OffscreenCanvas(pixels, pixels), new OffscreenCanvas(pixels, pixels)];
  shades.getContext("2d").putImageData(picture, 0, 0);
  const pen = image.getContext("2d");
  pen.fillStyle = halo(pen);
  for (const { latitude, longitude } of stations) {
    const reach = (pixels * reach_km) / KM_PER_DEGREE;
    const [across, down] = [reach / Math.cos(latitude * RADIANS) / (east - west), reach / (north - south)];
    pen.setTransform(
      across,
      0,
      0,
      down,
      (pixels * (longitude - west)) / (east - west),
      (pixels * (mercator(latitude) - top)) / height,
    );
    pen.fillRect(-1, -1, 2, 2);
  }
  pen.resetTransform();
  pen.globalCompositeOperation = "source-in";
  pen.drawImage(shades, 0, 0);
  return { image, south, west, north, east };
}

function halo(pen) {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (let share = 0; share <= 1; share += 1 / 8) {
    gradient.addColorStop(0.3 + 0.7 * share, `rgb(0 0 0 / ${(1 + Math.cos(Math.PI * share)) / 2})`);
  }
  return gradient;
}

function between(from, to, share) {
  if (from === null || to === null) return share < 0.5 ? from : to;
  return from + (to - from) * share;
}
