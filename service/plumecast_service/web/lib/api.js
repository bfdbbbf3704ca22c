// Addresses are relative to the page, so that it works under any sub-path.

const PATIENCE_MS = 20_000;
const replies = new Map();

export class Refused extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export class Unreachable extends Error {}

export function withQuery(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  return given.size ? `${path}?${given}` : path;
}

export async function request(url, options = {}) {
  let reply, body;
  try {
    reply = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    body = await reply.json(); // a proxy's own error page is not JSON
  } catch {
    throw new Unreachable();
  }
  if (!reply.ok) throw new Refused(reply.status, body.detail);
  return body;
}

/** A reply is kept until `forget`, so a view can simply ask again each time that it is drawn. */
export function get(path, query) {
  const url = withQuery(path, query);
  if (!replies.has(url)) replies.set(url, request(url));
  return replies.get(url);
}

export function forget(prefix = "") {
  for (const url of replies.keys()) if (url.startsWith(prefix)) replies.delete(url);
}

export const stationPath = (id) => `v1/stations/${encodeURIComponent(id)}`;

const derived = new WeakMap();

/** Works something out once for each reply, and not again at each step of a slider. */
export function once(reply, name, derive) {
  if (!derived.has(reply)) derived.set(reply, new Map());
  const known = derived.get(reply);
  if (!known.has(name)) known.set(name, derive());
  return known.get(name);
}

export async function stationsById() {
  const stations = await get("v1/stations");
  return once(stations, "by id", () => new Map(stations.map((station) => [station.id, station])));
}

export const settings = await request("v1/web");
