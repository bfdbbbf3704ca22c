"""What the feeds read for each station, how far they have got, and how each feed is doing."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, select

from plumecast_core.store import state, tables
from plumecast_core.store.sql import insert

table = tables.channels


@dataclass(frozen=True)
class Channel:
    """One series at a source, such as a sensor."""

    feed: str
    station: str
    key: str
    address: dict[str, Any] = field(default_factory=dict)  # whatever the feed needs to ask for it
    since: datetime | None = None  # the source has nothing earlier
    until: datetime | None = None  # or later


@dataclass(frozen=True)
class Progress:
    channel: Channel
    read_from: datetime
    read_until: datetime
    reread_at: datetime


class FeedStatus(BaseModel, frozen=True):
    polled_at: datetime | None = None
    succeeded_at: datetime | None = None
    problems: list[str] = []  # of the last poll
    backfill_problems: list[str] = []
    refused: dict[str, int] = {}  # values in a unit that is not known, by variable, in all
    empty: list[str] = []  # variables that the source accepts but has no values of
    paused_until: datetime | None = None  # by a quota


def add(db: Connection, channels: Iterable[Channel], hour: datetime) -> None:
    """A known channel keeps its progress."""
    if rows := [asdict(each) | {"read_from": hour, "read_until": hour, "reread_at": hour} for each in channels]:
        statement = insert(db, table)
        renewed = {name: statement.excluded[name] for name in ("address", "since", "until")}
        db.execute(statement.on_conflict_do_update(index_elements=["feed", "station", "key"], set_=renewed), rows)


def load(db: Connection, feed: str) -> list[Progress]:
    """Of stations that are not retired. Those that answered last come first, so dead ones hold up no others."""
    active = table.join(tables.stations).select().where(table.c.feed == feed, tables.stations.c.retired_at.is_(None))
    rows = db.execute(active.with_only_columns(table).order_by(table.c.read_until.desc(), table.c.station, table.c.key))
    return [Progress(Channel(*row[:6]), *row[6:]) for row in rows]


def mark(db: Connection, channel: Channel, **times: datetime) -> None:
    this = table.c.feed == channel.feed, table.c.station == channel.station, table.c.key == channel.key
    db.execute(table.update().where(*this).values(times))


def statuses(db: Connection) -> dict[str, FeedStatus]:
    rows = db.execute(select(tables.state).where(tables.state.c.key.startswith("feed:")))
    return {key.removeprefix("feed:"): FeedStatus.model_validate(value) for key, value in rows}


def status(db: Connection, feed: str) -> FeedStatus:
    return FeedStatus.model_validate(state.get(db, f"feed:{feed}") or {})


def update_status(db: Connection, feed: str, **changes: Any) -> None:
    """Hold the "feeds" lock."""
    state.put(db, f"feed:{feed}", status(db, feed).model_copy(update=changes).model_dump(mode="json"))


def keep_statuses(db: Connection, feeds: Iterable[str]) -> None:
    """Forgets those of feeds that are no longer configured."""
    key = tables.state.c.key
    db.execute(tables.state.delete().where(key.startswith("feed:"), key.not_in([f"feed:{feed}" for feed in feeds])))
