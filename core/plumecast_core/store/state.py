"""Small facts that all processes share."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, select

from plumecast_core.store import tables
from plumecast_core.store.sql import insert


class Replay(BaseModel, frozen=True):
    name: str
    start: datetime
    end: datetime  # the last hour to be issued
    now: datetime


class Watched(BaseModel, frozen=True):
    """What the last decision on alerts had to go on."""

    hour: datetime
    stations: int  # that have any rule
    reporting: int  # recent measurements
    forecast_at: datetime  # the last hour in which at least half had a forecast that was not stale


def get(db: Connection, key: str) -> Any:
    return db.scalar(select(tables.state.c.value).where(tables.state.c.key == key))


def put(db: Connection, key: str, value: Any) -> None:
    db.execute(
        insert(db, tables.state)
        .values(key=key, value=value)
        .on_conflict_do_update(index_elements=["key"], set_={"value": value})
    )


def replay(db: Connection) -> Replay | None:
    stored = get(db, "replay")
    return Replay.model_validate(stored) if stored else None


def put_replay(db: Connection, replay: Replay) -> None:
    put(db, "replay", replay.model_dump(mode="json"))


def watched(db: Connection) -> Watched | None:
    stored = get(db, "watched")
    return Watched.model_validate(stored) if stored else None


def put_watched(db: Connection, watched: Watched) -> None:
    put(db, "watched", watched.model_dump(mode="json"))
