// The view and all its choices are in the URL's fragment: #/stations/MY1?pollutant=no2
import { withQuery } from "./api.js";

const SETTLE_MS = 150; // Safari refuses to rewrite the URL at a slider's pace
let pending;

export const route = { path: [], query: {} };
export const link = (path, query) => withQuery(`#/${path.map(encodeURIComponent).join("/")}`, query);
export const redraw = () => dispatchEvent(new Event("redraw"));

/** Changes choices within the view. Null removes one. */
export function choose(changes) {
  Object.assign(route.query, changes);
  const [from, to] = [location.hash, link(route.path, route.query)];
  clearTimeout(pending);
  pending = setTimeout(() => location.hash === from && history.replaceState(null, "", to), SETTLE_MS);
  redraw();
}

/** The URL's choice if it is one of `options`, or else the fallback. */
export function chosen(name, options, fallback = options[0]) {
  return options.find((option) => String(option) === String(route.query[name])) ?? fallback;
}

/** Those of `options` that the URL lists, or else the fallback. */
export function chosenAmong(name, options, fallback) {
  return route.query[name] ? options.filter((option) => route.query[name].split(",").includes(option)) : fallback;
}

export function readRoute() {
  const [path, query] = location.hash.slice(1).split("?");
  clearTimeout(pending);
  route.query = Object.fromEntries(new URLSearchParams(query));
  route.path = path.split("/").filter(Boolean).map(decoded);
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // a stray % in a typed address
  }
}
