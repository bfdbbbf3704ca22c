"""The network's stations."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import UTC, datetime

from sqlalchemy import Connection, func, select

from plumecast_core.credits import Credit
from plumecast_core.errors import NotFound
from plumecast_core.stations import Station
from plumecast_core.store import exclusions, tables
from plumecast_core.store.sql import insert
from plumecast_core.variables import POLLUTANTS

table = tables.stations
_DESCRIPTION = ("name", "latitude", "longitude", "timezone", "country", "subdivision")


def register(db: Connection, ids: Iterable[str]) -> None:
    """Makes ids known, with no description."""
    if rows := [{"id": station, "credits": [], "measured_until": {}} for station in ids]:
        db.execute(insert(db, table).on_conflict_do_nothing(), rows)


def save(db: Connection, stations: Iterable[Station], *, replace: bool = True) -> None:
    """Describes stations. Without `replace`, one that has a description keeps it."""
    stations = list(stations)
    register(db, (station.id for station in stations))
    rows = db.execute(select(table.c.id, table.c.latitude, table.c.credits))
    known = {row.id: row for row in rows}
    for station in stations:
        if replace or known[station.id].latitude is None:
            described = {name: getattr(station, name) for name in _DESCRIPTION}
            db.execute(table.update().where(table.c.id == station.id).values(described))
        if any(asdict(each) not in known[station.id].credits for each in station.credits):
            credit(db, station.id, station.credits)


def credit(db: Connection, station: str, credits: Iterable[Credit]) -> None:
    known = db.execute(select(table.c.credits).where(table.c.id == station)).scalar_one()
    if new := [asdict(each) for each in dict.fromkeys(credits) if asdict(each) not in known]:
        db.execute(table.update().where(table.c.id == station).values(credits=known + new))


def retire(db: Connection, station: str, at: datetime | None) -> None:
    """None brings it back."""
    db.execute(table.update().where(table.c.id == require(db, station).id).values(retired_at=at))


def ids(db: Connection) -> list[str]:
    """With those that have no description."""
    return sorted(db.scalars(select(table.c.id)))  # databases collate differently


def load(db: Connection) -> list[Station]:
    moves = {entry.station: entry.end for entry in exclusions.load(db) if entry.kind == "move"}
    rows = db.execute(select(table).where(table.c.latitude.is_not(None)))
    stations = (
        Station(
            id=row.id,
            **{name: getattr(row, name) for name in _DESCRIPTION},
            pollutants=tuple(name for name in POLLUTANTS if name in row.measured_until),
            credits=tuple(Credit(**each) for each in row.credits),
            moved_at=moves.get(row.id),
            retired_at=row.retired_at,
        )
        for row in rows
    )
    return sorted(stations, key=lambda station: station.id)


def active(db: Connection) -> list[Station]:
    return [station for station in load(db) if not station.retired_at]


def count_active(db: Connection) -> int:
    return db.scalar(select(func.count()).where(table.c.latitude.is_not(None), table.c.retired_at.is_(None))) or 0


def require(db: Connection, station: str) -> Station:
    for each in load(db):
        if each.id == station:
            return each
    raise NotFound(f"There is no station {station[:100]!r}. `plumecast stations list` shows them.")


def measured_until(db: Connection) -> dict[str, dict[str, datetime]]:
    rows = db.execute(select(table.c.id, table.c.measured_until))
    return {station: {name: datetime.fromtimestamp(end, UTC) for name, end in ends.items()} for station, ends in rows}


def note_measured(db: Connection, ends: Mapping[str, Mapping[str, int]]) -> None:
    """`ends` gives, by station and pollutant, the Unix time at which a newly stored hour ended."""
    register(db, ends)
    for station, known in db.execute(select(table.c.id, table.c.measured_until).where(table.c.id.in_(ends))).all():
        newest = known | {name: max(end, known.get(name, end)) for name, end in ends[station].items()}
        if newest != known:
            db.execute(table.update().where(table.c.id == station).values(measured_until=newest))
