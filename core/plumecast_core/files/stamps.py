"""Dates and times as people write them, and their conversion to UTC."""

import re
from datetime import date, datetime, timedelta

import dateutil.parser
import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.stations import zone_named

_PARTS = (
    r"(?i)^(?P<date>.*?)[T ,_]+(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r"\s*(?P<half>[ap])?(?:\.?m\.?)?"
    r"\s*(?P<utc>Z|UTC|GMT)?\s*(?:(?P<sign>[+-])(?P<offset_hours>\d{1,2}):?(?P<offset_minutes>\d\d)?)?$"
)
_NUMERIC_DATE = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d\d|\d{4})")
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
YEARS = range(1950, 2201)


def parse_stamps(stamps: pl.DataFrame, order: str | None) -> pl.DataFrame:
    """Adds to distinct `stamp` texts and their `line`: the `clock` as written, its `offset`, and `is_24`."""
    serial = pl.col("stamp").str.extract(r"^(\d{5}(?:\.\d+)?)$").cast(pl.Float64)
    from_serial = _EXCEL_EPOCH + pl.duration(minutes=(serial * 1440).round().cast(pl.Int64))
    text = pl.coalesce(from_serial.dt.strftime("%F %R"), pl.col("stamp").str.strip_chars("'\""))
    parts = stamps.with_columns(parts=text.str.extract_groups(_PARTS), text=text).unnest("parts")
    if parts["date"].is_null().all() and _date(parts["text"][0], "dmy"):
        raise PlumecastError("its times have no hour. Plumecast needs hourly values, not daily ones.")
    parts = parts.with_columns(pl.coalesce("date", "text"))  # spreadsheets drop the time at midnight
    texts = parts.sort("line")["date"].unique(maintain_order=True).to_list()
    order = order or _date_order(texts)

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Float64).fill_null(0)

    afternoon = pl.col("half").str.to_lowercase() == "p"
    hour = pl.when(afternoon.is_null()).then(number("hour")).otherwise(number("hour") % 12 + 12 * afternoon)
    seconds = (3600 * hour + 60 * number("minute") + number("second")).round().cast(pl.Int64)
    offset = (60 * number("offset_hours") + number("offset_minutes")).cast(pl.Int64)
    day = pl.col("date").replace_strict({each: _date(each, order) for each in texts}, return_dtype=pl.Date)
    parsed = parts.select(
        "stamp",
        "line",
        clock=pl.when((seconds <= 86400) & (number("minute") < 60)).then(
            day.cast(pl.Datetime("us")) + pl.duration(seconds=seconds)
        ),
        offset=pl.when(pl.col("sign") == "-").then(-offset).when(pl.coalesce("sign", "utc").is_not_null()).then(offset),
        is_24=seconds == 86400,
    )
    if (wrong := parsed.filter(pl.col("clock").is_null()).sort("line")).height:
        raise PlumecastError(f"line {wrong['line'][0]}: {wrong['stamp'][0][:40]!r} is not a date and time.")
    return parsed.drop("line")


def _date_order(texts: list[str]) -> str:
    numeric = [match for text in texts if (match := _NUMERIC_DATE.fullmatch(text))]
    if all(match[2] == "." for match in numeric) or any(int(match[1]) > 12 for match in numeric):
        return "dmy"
    if any(int(match[3]) > 12 for match in numeric):
        return "mdy"
    if unclear := next((match[0] for match in numeric if int(match[1]) != int(match[3])), None):
        raise PlumecastError(f"the date {unclear} could be read two ways. Pass --dates dmy or --dates mdy.")
    return "dmy"


def _date(text: str, order: str) -> date | None:
    try:
        if match := _NUMERIC_DATE.fullmatch(text):
            day, month = (match[1], match[3]) if order == "dmy" else (match[3], match[1])
            year = "%Y" if len(match[4]) == 4 else "%y"
            found = datetime.strptime(f"{day} {month} {match[4]}", f"%d %m {year}")  # noqa: DTZ007
        else:
            # Two defaults show up a date that lacks its day, month or year.
            found, again = (
                dateutil.parser.parse(text[:60], default=_EXCEL_EPOCH - timedelta(days)) for days in (0, 400)
            )
            if found != again or found.hour or found.minute:
                return None
    except (ValueError, OverflowError):
        return None
    return found.date() if found.year in YEARS else None


def to_utc(clock: pl.Expr, timezone: str, second_time: pl.Expr) -> pl.Expr:
    """`second_time` picks between the two readings of the hour that autumn repeats. Null stays null.

    An hour that spring skips gives null too.
    """
    if fixed := re.fullmatch(r"(?:UTC|GMT|Z)?(?:([+-])(\d{1,2}):?(\d\d)?)?", timezone.upper()):
        minutes = (60 * int(fixed[2] or 0) + int(fixed[3] or 0)) * (-1 if fixed[1] == "-" else 1)
        return (clock - pl.duration(minutes=minutes)).dt.replace_time_zone("UTC")
    if not (zone := zone_named(timezone)):
        raise PlumecastError(f"{timezone[:40]!r} is not a time zone. Use UTC, +01:00 or a name such as Europe/Berlin.")
    choice = pl.when(second_time).then(pl.lit("latest")).when(~second_time).then(pl.lit("earliest"))
    local = clock.dt.replace_time_zone(zone, ambiguous=choice.otherwise(pl.lit("null")), non_existent="null")
    return local.dt.convert_time_zone("UTC")
