// Times in a station's own zone, whatever the browser's is.
import { settings } from "./api.js";
import { t } from "./words.js";

export const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const relative = new Intl.RelativeTimeFormat(settings.language, { numeric: "auto" });
const clocks = new Map();

export function clockOf(timeZone) {
  if (!clocks.has(timeZone)) clocks.set(timeZone, build(timeZone));
  return clocks.get(timeZone);
}

/** The zone that most of the stations are in. */
export function commonClock(stations) {
  const counts = new Map([["UTC", 0]]);
  for (const { timezone } of stations) counts.set(timezone, (counts.get(timezone) ?? 0) + 1);
  return clockOf([...counts].sort((a, b) => b[1] - a[1])[0][0]);
}

/** The first of `times` that has not ended. An old forecast begins in the past. */
export function currentHour(times, now) {
  return times.findIndex((time) => Date.parse(time) + HOUR > Date.parse(now));
}

function build(timeZone) {
  const format = (options, language = settings.language) => {
    const formatter = new Intl.DateTimeFormat(language, { timeZone, ...options });
    return (time) => formatter.format(new Date(time));
  };
  const [hours, days] = [
    { hour: "2-digit", minute: "2-digit" },
    { weekday: "short", day: "numeric", month: "short" },
  ];
  const [hour, weekday] = [format(hours), format({ weekday: "long" })];
  const date = format({ dateStyle: "short" }, "sv"); // Swedish dates are ISO 8601
  const hourOfDay = format({ hour: "2-digit", hourCycle: "h23" }, "en");
  const zones = new Intl.DateTimeFormat(settings.language, { timeZone, timeZoneName: "short" });
  const daysFrom = (now, day) => Math.round((Date.parse(day) - Date.parse(date(now))) / DAY);
  return {
    hour,
    date,
    day: format(days),
    moment: format({ ...days, ...hours }),
    full: format({ ...days, ...hours, year: "numeric" }),
    calendar: format({ dateStyle: "medium" }),
    month: format({ month: "short" }),
    hourOfDay: (time) => Number(hourOfDay(time)),
    zone: (time) => {
      const name = zones.formatToParts(new Date(time)).find((part) => part.type === "timeZoneName").value;
      return t("time.zone", { zone: timeZone.replaceAll("_", " "), name });
    },
    weekday,
    /** "today", "tomorrow" or a weekday, for a local date such as 2026-07-01. */
    dayName: (day, now) => {
      const ahead = daysFrom(now, day);
      return Math.abs(ahead) <= 1 ? relative.format(ahead, "day") : clockOf("UTC").weekday(day);
    },
    /** `way` is "at" or "from". */
    when(time, now, way = "at") {
      const near = Math.abs(daysFrom(now, date(time))) <= 1;
      const day = near ? this.dayName(date(time), now) : t("time.on", { day: this.day(time) });
      return t(`time.${way}`, { day, hour: hour(time) });
    },
  };
}
