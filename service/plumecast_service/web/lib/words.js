// All wording comes from the catalogue, wording.json.
import { settings } from "./api.js";

const { language, wording } = settings;
const plurals = new Intl.PluralRules(language);
const lists = new Intl.ListFormat(language);
const formats = new Map();

document.documentElement.lang = language;

/** With a `count`, an entry such as `key.one` wins over `key`. */
export function t(key, values = {}) {
  const text = ("count" in values && wording[`${key}.${plurals.select(values.count)}`]) || wording[key];
  if (text === undefined) console.error(`The catalogue has no entry ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (place, name) =>
    name === "count" ? number(values.count) : (values[name] ?? place),
  );
}

/** For names that the API may add to: one that the catalogue lacks is shown as it came. */
export const named = (group, name) => wording[`${group}.${name}`] ?? name.replaceAll("_", " ");

export function variableName(name) {
  const [, own, place] = name.match(/^(.*?)(?:_(nearby|earlier))?$/);
  return place ? t(`variable.${place}`, { variable: named("variable", own) }) : named("variable", own);
}

function formatted(value, options) {
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(language, options));
  return value == null || Number.isNaN(value) ? "–" : formats.get(key).format(value).replace("-", "−");
}

const fixed = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });

export const number = (value, digits = 0) => formatted(value, { ...fixed(digits), signDisplay: "negative" });
export const signed = (value, digits = 1) => formatted(value, { ...fixed(digits), signDisplay: "exceptZero" });
export const brief = (value, digits = 4) => formatted(value, { maximumSignificantDigits: digits });
export const percent = (share) => formatted(share, { style: "percent" });
export const amount = (value, digits = 0) => t("amount", { value: number(value, digits) });
export const withUnit = (value, unit) => `${brief(value)}${unit === "°" ? "" : " "}${unit ?? ""}`;
export const list = (items) => lists.format(items);
export const capital = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

/** A forecast is never certain, so the ends of the scale are not shown as 0 % and 100 %. */
export const chance = (share) =>
  share < 0.01 ? `< ${percent(0.01)}` : share > 0.99 ? `> ${percent(0.99)}` : percent(share);

export const pValue = (p) => (p < 0.001 ? `< ${number(0.001, 3)}` : number(p, p < 0.1 ? 3 : 2));
