// Asks the service how it is, and says when what the page shows has to be fetched again.
import { forget, request } from "./api.js";

const POLL_MS = 15_000;
const QUICK_POLL_MS = 3_000; // in a replay, and while something is awaited
const REFETCH_MS = 60_000; // measurements and scores also change between issues

/** `health` is the last reply, and stays when the service has gone. */
export const service = { health: null, lostAt: null };

export function watch(draw) {
  let [fetchedAt, answeredAt, timer] = [0, Date.now()];

  async function poll() {
    clearTimeout(timer);
    try {
      const health = await request("healthz");
      const changed = service.lostAt || !health.issued_at || health.issued_at !== service.health?.issued_at;
      if (changed || Date.now() - fetchedAt > REFETCH_MS) {
        forget();
        fetchedAt = Date.now();
      } else {
        forget("v1/alerts");
      }
      answeredAt = Date.now();
      Object.assign(service, { health, lostAt: null });
    } catch {
      service.lostAt = answeredAt;
    }
    await draw();
    const quick = service.lostAt || service.health.replay || !service.health.issued_at;
    clearTimeout(timer);
    timer = setTimeout(poll, quick ? QUICK_POLL_MS : POLL_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || poll());
  poll();
}
