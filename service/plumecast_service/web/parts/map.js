// <station-map>: Leaflet pans, zooms and shows any tiles. The marks are painted on one canvas, so thousands are cheap.
import { settings } from "../lib/api.js";
import { isDark } from "../lib/theme.js";
import { t } from "../lib/words.js";
import * as L from "../vendor/leaflet/leaflet-src.esm.js";
import { paint } from "./map-painting.js";

const REACH = 16; // pixels within which the pointer finds a station

class StationMap extends HTMLElement {
  #map;
  #canvas;
  #tip;
  #scene = { marks: [] };
  #placed = [];
  #fitted;
  #frame;
  #moved = false;
  #following = false;
  #resizes = new ResizeObserver(() => this.#resize());

  /** { marks: [{ station, fill, ink, text, weight, hollow, tip(), href() }], field, names, bare }; later marks lie on top. */
  set scene(scene) {
    this.#scene = scene;
    if (this.#map) this.#show();
  }

  connectedCallback() {
    this.#map = L.map(this, {
      zoomSnap: 0,
      zoomAnimation: false,
      zoomControl: false,
      scrollWheelZoom: false, // the wheel and one finger scroll the page
      dragging: !L.Browser.mobile,
      attributionControl: Boolean(settings.tiles),
      maxZoom: 17,
    }).setView([0, 0], 1);
    L.control.zoom({ position: "bottomright", zoomInTitle: t("map.in"), zoomOutTitle: t("map.out") }).addTo(this.#map);
    L.control.scale({ imperial: false }).addTo(this.#map);
    if (settings.tiles) {
      const credit = Object.assign(document.createElement("span"), { textContent: settings.tiles_credit ?? "" });
      this.#map.attributionControl.setPrefix(false);
      L.tileLayer(settings.tiles, { attribution: credit.innerHTML }).addTo(this.#map);
    }
    this.#canvas = L.DomUtil.create("canvas", "marks", this);
    this.#tip = Object.assign(L.DomUtil.create("div", "tip", this), { hidden: true });
    this.#map.on({
      move: () => this.#paintSoon(),
      moveend: () => this.#lead(),
      mousemove: (event) => this.#point(event.containerPoint),
      mouseout: () => this.#point(),
      click: (event) => {
        const href = this.#nearest(event.containerPoint)?.mark.href;
        if (href) location.hash = href();
        else this.#point(event.containerPoint);
      },
    });
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
    this.#map.remove();
    this.#map = this.#fitted = undefined;
  }

  follow(centre, zoom) {
    this.#moved = true;
    this.#quietly(() => this.#map.setView(centre, zoom, { animate: false }));
  }

  /** Maps in one `.linked` element move together. */
  #lead() {
    if (this.#following) return;
    this.#moved = true;
    for (const other of this.closest(".linked")?.querySelectorAll("station-map") ?? []) {
      if (other !== this) other.follow(this.#map.getCenter(), this.#map.getZoom());
    }
  }

  #quietly(move) {
    this.#following = true;
    move();
    this.#following = false;
  }

  #resize() {
    this.#quietly(() => this.#map.invalidateSize());
    this.#fitted = undefined;
    this.#show();
  }

  #show() {
    const points = this.#scene.marks.map(({ station }) => [station.latitude, station.longitude]);
    const bounds = points.length && L.latLngBounds(points);
    if (bounds && this.clientWidth && !this.#moved && !this.#fitted?.equals(bounds)) {
      const margin = Math.min(this.clientWidth, this.clientHeight) / 12 + 8;
      this.#quietly(() => this.#map.fitBounds(bounds, { padding: [margin, margin], maxZoom: 14, animate: false }));
      this.#fitted = bounds;
    }
    this.classList.toggle("dark", isDark());
    this.#point();
    this.#paintSoon();
  }

  #paintSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      this.#placed = paint(this.#canvas, this.#map, this.#scene);
      this.dataset.marks = this.#placed.length;
      this.toggleAttribute("data-shaded", Boolean(this.#scene.field));
    });
  }

  #nearest(pointer) {
    const near = this.#placed.filter(({ point }) => point.distanceTo(pointer) < REACH);
    return near.sort((a, b) => a.point.distanceTo(pointer) - b.point.distanceTo(pointer))[0];
  }

  #point(pointer) {
    const found = pointer && this.#nearest(pointer);
    this.#tip.hidden = !found;
    this.classList.toggle("pointing", Boolean(found?.mark.href));
    if (!found) return;
    const name = Object.assign(document.createElement("b"), { textContent: found.mark.station.name });
    this.#tip.replaceChildren(name, found.mark.tip());
    const [{ x, y }, width, height] = [found.point, this.#tip.offsetWidth, this.#tip.offsetHeight];
    const left = Math.min(Math.max(x - width / 2, 4), this.clientWidth - width - 4);
    this.#tip.style.translate = `${left}px ${y > height + 24 ? y - height - 18 : y + 18}px`;
  }
}

customElements.define("station-map", StationMap);
