"""Periods that an operator has set aside. The measurements stay stored, and each entry can be lifted."""

from datetime import datetime
from typing import Literal, NamedTuple

import polars as pl
from sqlalchemy import Connection, select

from plumecast_core.errors import PlumecastError
from plumecast_core.store import tables
from plumecast_core.variables import VARIABLES

table = tables.exclusions
# A move or a new analyser covers all the time before it.
# "drift" is set by the drift tests, and keeps readings from training, calibration and scoring only.
Kind = Literal["period", "move", "analyser", "drift"]


class Exclusion(NamedTuple):
    id: int
    station: str
    kind: Kind
    variable: str | None  # None is all of them
    start: datetime | None
    end: datetime | None
    reason: str
    created_at: datetime
    lifted_at: datetime | None

    def covers(self) -> pl.Expr:
        """Of a frame's rows."""
        time = pl.col("time")
        return (
            (pl.col("station") == self.station)
            & (time >= self.start if self.start else True)
            & (time < self.end if self.end else True)
        )


def add(
    db: Connection,
    station: str,
    kind: Kind,
    variable: str | None,
    start: datetime | None,
    end: datetime | None,
    reason: str,
    now: datetime,
) -> int:
    if start and end and start >= end:
        raise PlumecastError("The period ends before it starts.")
    if variable and variable not in VARIABLES:
        raise PlumecastError(f"There is no variable {variable!r}. Choose from {', '.join(VARIABLES)}.")
    row = {"station": station, "kind": kind, "variable": variable, "start": start, "end": end, "reason": reason}
    return int(db.execute(table.insert().values(**row, created_at=now).returning(table.c.id)).scalar_one())


def lift(db: Connection, number: int, now: datetime) -> None:
    if not db.execute(
        table.update().where(table.c.id == number, table.c.lifted_at.is_(None)).values(lifted_at=now)
    ).rowcount:
        raise PlumecastError(f"No exclusion {number} is in force. `plumecast stations exclusions` shows them.")


def close(db: Connection, number: int, end: datetime) -> None:
    db.execute(table.update().where(table.c.id == number).values(end=end))


def load(db: Connection, *, lifted: bool = False) -> list[Exclusion]:
    entries = (Exclusion(*row) for row in db.execute(select(table).order_by(table.c.id)))
    return [entry for entry in entries if lifted or not entry.lifted_at]


def without(frame: pl.DataFrame, entries: list[Exclusion]) -> pl.DataFrame:
    present = set(frame["station"].unique())
    for entry in (each for each in entries if each.station in present):
        names = [name for name in frame.columns if name in VARIABLES and entry.variable in (None, name)]
        frame = frame.with_columns(pl.when(~entry.covers()).then(name).alias(name) for name in names)
    return frame
