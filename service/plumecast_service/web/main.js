// The frame around every view: header, notices and credits.
import { get, Refused, settings, Unreachable } from "./lib/api.js";
import { commonClock } from "./lib/clock.js";
import { html, nothing, render } from "./lib/html.js";
import { link, readRoute, route } from "./lib/route.js";
import { isDark, onSystemTheme, rememberTheme } from "./lib/theme.js";
import { service, watch } from "./lib/watch.js";
import { t } from "./lib/words.js";
import { credits } from "./parts/credits.js";
import { message, notices, waiting } from "./parts/notices.js";

const VIEWS = new Map([
  ["", "network"],
  ["stations", "station"],
  ["trust", "trust"],
]);
const TABS = { network: [], trust: ["trust"] };
if (settings.workbench) {
  VIEWS.set("workbench", "workbench");
  TABS.workbench = ["workbench"];
}

let shown = { title: "", body: nothing };
let stations = [];
let [drawing, again, arrived] = [false, false, false];

async function view() {
  stations = await get("v1/stations");
  const { health } = service;
  const active = stations.filter((station) => !station.retired);
  const name = VIEWS.get(route.path[0] ?? "");
  if (!name) return message(t("missing.title"), t("missing.page"));
  if (!health.issued_at) return waiting(health);
  const alone = name === "network" && active.length === 1;
  const module = await import(`./views/${alone ? "station" : name}.js`).catch(() => Promise.reject(new Unreachable()));
  return module.view({ health, stations: active, id: alone ? active[0].id : route.path[1] });
}

/** One drawing at a time; whatever was asked for meanwhile is drawn after it. */
async function draw() {
  again = true;
  if (drawing) return;
  drawing = true;
  while (again) {
    again = false;
    const path = route.path;
    try {
      if (service.health) shown = { ...(await view()), path };
    } catch (error) {
      if (error instanceof Refused) shown = message(t("refused.title"), error.message);
      else if (error instanceof Unreachable) service.lostAt ??= Date.now();
      else reportError(error);
      if (shown.path && shown.path !== path) shown = message(t("refused.title"), "");
    }
    document.title = [shown.title, settings.title, "Plumecast"].filter(Boolean).join(" · ");
    render(page(), document.body);
    if (arrived && path === route.path) {
      arrived = false;
      scrollTo(0, 0);
      document.querySelector("main").focus({ preventScroll: true });
    }
  }
  drawing = false;
}

function page() {
  const { health } = service;
  const clock = commonClock(stations);
  const here = route.path[0] in TABS ? route.path[0] : "network";
  const label = (tab) => t(tab === "network" && stations.length === 1 ? "tab.forecast" : `tab.${tab}`);
  return html`
    <header class="top">
      <a class="brand" href=${link([])}>
        <img src="assets/icon.svg" alt="" width="28" height="28">
        <strong>${settings.title ?? "Plumecast"}</strong>
      </a>
      <nav aria-label=${t("tab.label")}>
        ${Object.entries(TABS).map(
          ([tab, path]) =>
            html`<a href=${link(path)} aria-current=${tab === here ? "page" : nothing}>${label(tab)}</a>`,
        )}
      </nav>
      <p class="now">${health ? html`<b>${clock.full(health.now)}</b> ${clock.zone(health.now)}` : nothing}</p>
      <button class="theme" type="button" aria-label=${t("theme.dark")} aria-pressed=${isDark()} @click=${switchTheme}>
        <svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="7"/><path d="M10 3a7 7 0 0 1 0 14z"/></svg>
      </button>
    </header>
    <div class="notices" role="status">${notices(clock)}</div>
    <main tabindex="-1" class=${service.lostAt ? "lost" : ""}>${shown.body}</main>
    <footer>
      <p>${credits(stations)} ${t("footer.index")}</p>
      <p>${t("footer.product")} · <a href="docs">${t("footer.api")}</a></p>
    </footer>`;
}

function switchTheme() {
  rememberTheme(isDark() ? "light" : "dark");
  draw();
}

addEventListener("hashchange", () => {
  const before = route.path.join("/");
  readRoute();
  arrived ||= route.path.join("/") !== before;
  draw();
});
addEventListener("redraw", draw);
onSystemTheme(draw);
rememberTheme();
readRoute();
watch(draw);
