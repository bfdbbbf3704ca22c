// Colours live in the style sheet. Canvases cannot use it, so they read them from here.

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const known = new Map();

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

export function setTheme(theme) {
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}

/** Sets the theme and keeps it for the next visit. Without one, takes up the one that was kept. */
export function rememberTheme(theme) {
  setTheme(theme);
  try {
    if (theme) localStorage.setItem("plumecast-theme", theme);
    else setTheme(localStorage.getItem("plumecast-theme"));
  } catch {
    // A browser may refuse all storage; the choice then lasts for this visit.
  }
}

export function colour(name) {
  const key = `${name} ${isDark()}`;
  if (!known.has(key)) {
    const probe = root.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    known.set(key, getComputedStyle(probe).color);
    probe.remove();
  }
  return known.get(key);
}

export const channels = (rgb) =>
  rgb
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);

/** The colour at `share`, from 0 to 1, along evenly spaced colours. */
export function blend(names, share) {
  const place = Math.min(Math.max(share, 0), 1) * (names.length - 1);
  const [from, to] = [Math.floor(place), Math.ceil(place)].map((index) => channels(colour(names[index])));
  return `rgb(${from.map((value, index) => Math.round(value + (to[index] - value) * (place % 1))).join(", ")})`;
}

export function inkOn(rgb) {
  const [red, green, blue] = channels(rgb);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#14181d" : "#fff";
}

export const RAMP = ["ramp-0", "ramp-1", "ramp-2", "ramp-3"];
export const DIVERGING = ["lower", "wash", "raise"];

export const onSystemTheme = (listener) => system.addEventListener("change", listener);

/** A scale cut into steps: their colours, and a function from a value to its step. */
export function steps(names, from, to, count = 11) {
  const colours = Array.from({ length: count }, (_, step) => blend(names, step / (count - 1)));
  const step = (value) => Math.min(Math.max(Math.floor(((value - from) / (to - from || 1)) * count), 0), count - 1);
  return { colours, step };
}
