"""Modelled weather for past hours, kept apart from what stations measure.

Age 0 is the weather as it was; ages 1 to 3 are what had been forecast that many days before.
"""

from collections.abc import Sequence
from datetime import datetime

import polars as pl
from sqlalchemy import BigInteger, Connection, select, type_coerce

from plumecast_core.store import tables
from plumecast_core.store.sql import bulk_insert, bulk_select
from plumecast_core.variables import WEATHER

FORECAST_AGES = (1, 2, 3)
table = tables.weather_history


def add(db: Connection, station: str, age: int, frame: pl.DataFrame) -> int:
    """Stores the hours that are new, and counts them. Hold the "observations" lock."""
    names = [name for name in WEATHER if name in frame.columns]
    frame = frame.filter(pl.any_horizontal(pl.col(names).is_not_null())) if names else frame.clear()
    if frame.is_empty():
        return 0
    first, last = frame.select(first=pl.col("time").min(), last=pl.col("time").max()).row(0)
    known = select(type_coerce(table.c.time, BigInteger)).where(
        table.c.station == station, table.c.age == age, table.c.time.between(first, last)
    )
    rows = frame.select(pl.col("time").dt.epoch("s"), *names, station=pl.lit(station), age=age)
    new = rows.filter(~pl.col("time").is_in(list(db.scalars(known))))
    bulk_insert(db, table, new)
    return new.height


def read(db: Connection, stations: Sequence[str], age: int, start: datetime, end: datetime) -> pl.DataFrame:
    query = select(table.c.station, type_coerce(table.c.time, BigInteger), *table.c[WEATHER]).where(
        table.c.station.in_(stations), table.c.age == age, table.c.time >= start, table.c.time < end
    )
    schema = pl.Schema({"station": pl.String(), "time": pl.Int64()} | dict.fromkeys(WEATHER, pl.Float64()))
    return bulk_select(db, query, schema).with_columns(pl.from_epoch("time").dt.replace_time_zone("UTC"))
