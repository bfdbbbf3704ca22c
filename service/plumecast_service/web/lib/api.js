// Addresses are relative to the page, so that it works under any sub-path.

const PATIENCE_MS = 20_000;
const [replies, forgotten, texts] = [new Map(), new Map(), new WeakMap()];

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

/** If the reply is the same as the `earlier` one, so is the object: whatever was drawn from it can stay. */
export async function request(url, options = {}, earlier = undefined) {
  let reply, text, body;
  try {
    reply = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    text = await reply.text();
    body = JSON.parse(text); // a proxy's own error page is not JSON
  } catch {
    throw new Unreachable();
  }
  if (!reply.ok) throw new Refused(reply.status, body.detail);
  if (texts.get(earlier) === text) return earlier;
  texts.set(body, text);
  return body;
}

/** A reply is kept until `forget`, so a view can simply ask again each time that it is drawn. */
export function get(path, query) {
  const url = withQuery(path, query);
  if (!replies.has(url)) {
    const earlier = Promise.resolve(forgotten.get(url)).catch(() => undefined);
    replies.set(
      url,
      earlier.then((body) => request(url, {}, body)),
    );
  }
  return replies.get(url);
}

/** The replies to `urls`, or else all, will be fetched again. */
export function forget(...urls) {
  if (!urls.length) forgotten.clear();
  for (const [url, reply] of replies) {
    if (!urls.length || urls.includes(url)) {
      forgotten.set(url, reply);
      replies.delete(url);
    }
  }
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
