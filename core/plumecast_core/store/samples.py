"""Readings that are pushed more often than hourly wait here until their hour is whole."""

from datetime import datetime, timedelta

import polars as pl
from sqlalchemy import Connection, select

from plumecast_core.store import tables
from plumecast_core.store.sql import insert
from plumecast_core.variables import VARIABLES

KEPT = timedelta(hours=48)
ROWS_KEPT = 500  # the newest of each delivery, for each station
NEAR = timedelta(hours=3)

table = tables.samples


def join(db: Connection, readings: pl.DataFrame, now: datetime) -> pl.DataFrame:
    """`readings` together with earlier ones from around the same hours. They are kept for the next call too."""
    first, last = readings.select(first=pl.col("time").min(), last=pl.col("time").max()).row(0)
    db.execute(table.delete().where(table.c.received_at < now - KEPT))
    query = select(table.c.station, table.c.time, table.c.variable, table.c.value).where(
        table.c.station.in_(readings["station"].unique()), table.c.time.between(first - NEAR, last + NEAR)
    )
    schema = {"station": pl.String, "time": pl.Datetime("us", "UTC"), "variable": pl.String, "value": pl.Float64}
    earlier = pl.DataFrame([tuple(row) for row in db.execute(query)], schema, orient="row")  # type: ignore[arg-type]

    tail = readings.filter(pl.col("time") > pl.col("time").max().over("station") - NEAR)
    tail = tail.sort("time").group_by("station").tail(ROWS_KEPT)
    if rows := tail.unpivot(index=["station", "time"]).drop_nulls().to_dicts():
        statement = insert(db, table).values(received_at=now)
        renewed = {"value": statement.excluded.value, "received_at": now}
        db.execute(statement.on_conflict_do_update(index_elements=["station", "time", "variable"], set_=renewed), rows)
    if earlier.is_empty():
        return readings
    both = pl.concat([earlier.pivot("variable", index=["station", "time"], values="value"), readings], how="diagonal")
    return both.group_by("station", "time").agg(
        pl.col(name).last(ignore_nulls=True) for name in VARIABLES if name in both.columns
    )
