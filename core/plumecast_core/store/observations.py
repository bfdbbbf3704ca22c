"""Measurements, in versions: nothing is overwritten, and the record can be read as of any time."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import polars as pl
from sqlalchemy import BigInteger, Connection, func, select, type_coerce

from plumecast_core.hours import HOUR
from plumecast_core.store import state, tables
from plumecast_core.store import stations as station_store
from plumecast_core.store.sql import CHUNK, bulk_insert, bulk_select
from plumecast_core.variables import POLLUTANTS, VARIABLES

Status = Literal["provisional", "verified", "withdrawn"]

table = tables.observations
_KEY = ["station", "time"]
_SCHEMA = pl.Schema(
    {"station": pl.String, "time": pl.Int64, "version": pl.Int64, "source": pl.String, "status": pl.String}
)


def append(
    db: Connection,
    frame: pl.DataFrame,
    source: str,
    now: datetime,
    status: Status = "provisional",
    *,
    backfill: bool = False,
) -> int:
    """Stores the values that this source has not sent before, and counts them. Hold the "observations" lock.

    `frame` has `station`, `time` and some variables, one row for each station and hour. To withdraw a value,
    send any number in its place as "withdrawn". Backfilled values count as available when their hour ends,
    unless they revise one.
    """
    variables = [name for name in VARIABLES if name in frame.columns]
    rows = frame.select("station", pl.col("time").dt.epoch("s"), pl.col(variables).cast(pl.Float64).fill_nan(None))
    stored = 0
    for chunk in rows.sort(_KEY).iter_slices(CHUNK) if variables else ():
        news = _news(chunk, _versions_under(db, chunk, variables), variables, source, status)
        ended = pl.col("time") + int(HOUR.total_seconds())
        news = news.with_columns(
            source=pl.lit(source),
            status=pl.lit(status),
            available_at=pl.when(backfill & ~pl.col("revises")).then(ended).otherwise(int(now.timestamp())),
        )
        bulk_insert(db, table, news.drop("revises"))
        stored += sum(news[name].count() for name in variables)
        newest = news.group_by("station").agg(
            ended.filter(pl.col(name).is_between(*VARIABLES[name].possible)).max().alias(name)
            for name in POLLUTANTS
            if name in variables
        )
        ends = {row.pop("station"): {name: end for name, end in row.items() if end} for row in newest.to_dicts()}
        station_store.note_measured(db, ends)
    if stored:
        state.put(db, "revision", revision(db) + 1)
    return stored


def revision(db: Connection) -> int:
    """Grows whenever anything is stored."""
    return int(state.get(db, "revision") or 0)


def read(
    db: Connection,
    stations: Sequence[str],
    start: datetime | None = None,
    end: datetime | None = None,
    as_of: datetime | None = None,
    variables: Sequence[str] = tuple(VARIABLES),
) -> pl.DataFrame:
    """The values in force from `start` until before `end`: `station`, `time` and the variables."""
    versions = _versions(db, stations, variables, start, end, as_of)
    return _in_force(versions, variables).sort(_KEY).with_columns(pl.from_epoch("time").dt.replace_time_zone("UTC"))


def span(db: Connection, stations: Sequence[str] | None = None) -> tuple[datetime, datetime] | None:
    """The first hour that has a row, and the end of the last."""
    ends = (
        select(pick(table.c.time)).where(table.c.station == tables.stations.c.id).scalar_subquery()
        for pick in (func.min, func.max)
    )
    query = select(*ends).select_from(tables.stations)
    rows = [row for row in db.execute(query.where(tables.stations.c.id.in_(stations)) if stations else query) if row[0]]
    return (min(first for first, _ in rows), max(last for _, last in rows) + HOUR) if rows else None


def _versions(
    db: Connection,
    stations: Sequence[str],
    variables: Sequence[str],
    start: datetime | int | None,
    end: datetime | int | None,
    as_of: datetime | None = None,
) -> pl.DataFrame:
    time = type_coerce(table.c.time, BigInteger)
    query = select(table.c.station, time, *table.c["version", "source", "status", *variables])
    query = query.where(table.c.station.in_(stations))
    if start is not None:
        query = query.where(time >= _seconds(start))
    if end is not None:
        query = query.where(time < _seconds(end))
    if as_of is not None:
        query = query.where(table.c.available_at <= as_of)
    return bulk_select(db, query, pl.Schema(_SCHEMA | dict.fromkeys(variables, pl.Float64())))


def _seconds(time: datetime | int) -> int:
    return time if isinstance(time, int) else int(time.timestamp())


def _versions_under(db: Connection, rows: pl.DataFrame, variables: Sequence[str]) -> pl.DataFrame:
    """What is stored for the hours that `rows` cover; stations that cover the same hours share a query."""
    spans = rows.group_by("station").agg(start=pl.col("time").min(), end=pl.col("time").max() + 1)
    groups = spans.group_by("start", "end").agg("station").iter_rows()
    return pl.concat(_versions(db, stations, variables, start, end) for start, end, stations in groups)


def _news(
    rows: pl.DataFrame, versions: pl.DataFrame, variables: Sequence[str], source: str, status: Status
) -> pl.DataFrame:
    """`rows` without the values that would change nothing, with each row's `version` and whether it `revises`."""
    own = versions.filter(pl.col("source") == source)
    if status != "withdrawn":
        own = own.filter(pl.col("status").is_in([status, "withdrawn"]))
    earlier = versions.group_by(_KEY).agg(pl.col("version").max(), pl.col(variables).count().name.suffix("_seen"))
    joined = rows.join(_in_force(own, variables), _KEY, "left", suffix="_sent", maintain_order="left")
    joined = joined.join(earlier, _KEY, "left", maintain_order="left")

    def change(name: str) -> pl.Expr:
        sent = pl.col(f"{name}_sent")
        if status == "withdrawn":
            return pl.when(pl.col(name).is_not_null()).then(sent)
        return pl.when(pl.col(name).ne_missing(sent)).then(name)

    return (
        joined.with_columns(change(name).alias(name) for name in variables)
        .filter(pl.any_horizontal(pl.col(variables).is_not_null()))
        .select(
            *_KEY,
            pl.col("version").fill_null(0) + 1,
            *variables,
            revises=pl.any_horizontal(
                pl.col(name).is_not_null() & (pl.col(f"{name}_seen").fill_null(0) > 0) for name in variables
            ),
        )
    )


def _in_force(versions: pl.DataFrame, variables: Sequence[str]) -> pl.DataFrame:
    """For each value, the newest version that its source has not withdrawn; verified ones come first."""
    withdrawn = pl.col("status") == "withdrawn"
    if versions.select(withdrawn.any()).item():
        versions = versions.with_columns(
            pl.when(
                pl.col("version")
                > pl.when(withdrawn & pl.col(name).is_not_null())
                .then("version")
                .otherwise(0)
                .max()
                .over(*_KEY, "source")
            )
            .then(name)
            .alias(name)
            for name in variables
        )
    ranked = versions.sort(pl.col("status") == "verified", "version")
    return ranked.group_by(_KEY).agg(pl.col(variables).last(ignore_nulls=True))
