"""What is stored once for each station and issue: our forecasts and explanations, and others' forecasts."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from sqlalchemy import Connection, Table, func, select

from plumecast_core.alerts.episodes import Risks
from plumecast_core.results import Calibration, Explanation, Forecast, Issued, OutsideForecast
from plumecast_core.store import alert_tables, tables
from plumecast_core.store.sql import insert

Kind = TypeVar("Kind", bound=Issued)


class Shelf(Generic[Kind]):
    def __init__(self, table: Table, kind: type[Kind]) -> None:
        self.table, self.kind = table, kind

    def add(self, db: Connection, items: Iterable[Kind]) -> set[str]:
        """The first one written for a station and issue stands. Returns the stations that were written."""
        rows = [{"station": item.station, "issued_at": item.issued_at, "packed": item.pack()} for item in items]
        statement = insert(db, self.table).on_conflict_do_nothing().returning(self.table.c.station)
        return set(db.scalars(statement, rows)) if rows else set()

    def get(self, db: Connection, station: str, issued_at: datetime) -> Kind | None:
        return next(self.between(db, issued_at, issued_at, [station]), None)

    def between(
        self, db: Connection, first: datetime, last: datetime, stations: Sequence[str] | None = None
    ) -> Iterator[Kind]:
        """Oldest first; both ends are included."""
        columns = self.table.c
        query = select(columns.packed).where(columns.issued_at.between(first, last)).order_by(columns.issued_at)
        if stations is not None:
            query = query.where(columns.station.in_(stations))
        return map(self.kind.unpack, db.scalars(query).all())

    def first_time(self, db: Connection) -> datetime | None:
        first: datetime | None = db.scalar(select(func.min(self.table.c.issued_at)))
        return first

    def latest_times(
        self, db: Connection, until: datetime | None = None, stations: Sequence[str] | None = None
    ) -> dict[str, datetime]:
        columns, station = self.table.c, tables.stations.c.id
        latest = select(func.max(columns.issued_at)).where(columns.station == station)
        if until:
            latest = latest.where(columns.issued_at <= until)
        query = select(station, latest.scalar_subquery())
        rows = db.execute(query if stations is None else query.where(station.in_(stations)))
        return {name: time for name, time in rows if time}

    def latest(self, db: Connection, until: datetime, stations: Sequence[str] | None = None) -> dict[str, Kind]:
        by_time: dict[datetime, list[str]] = {}
        for station, time in self.latest_times(db, until, stations).items():
            by_time.setdefault(time, []).append(station)
        return {item.station: item for time, ids in by_time.items() for item in self.between(db, time, time, ids)}

    def drop_before(self, db: Connection, time: datetime, stations: Sequence[str] | None = None) -> int:
        """But each station's latest stays, however old, and so does whatever an alert rests on."""
        columns, newer, evidence = self.table.c, self.table.alias(), alert_tables.evidence.c
        replaced = select(1).where(newer.c.station == columns.station, newer.c.issued_at > columns.issued_at)
        needed = select(1).where(evidence.station == columns.station, evidence.issued_at == columns.issued_at)
        statement = self.table.delete().where(columns.issued_at < time, replaced.exists(), ~needed.exists())
        return db.execute(statement if stations is None else statement.where(columns.station.in_(stations))).rowcount


weather = Shelf(tables.weather_forecasts, OutsideForecast)
cams = Shelf(tables.cams_forecasts, OutsideForecast)
forecasts = Shelf(tables.forecasts, Forecast)
calibrations = Shelf(tables.calibrations, Calibration)
explanations = Shelf(tables.explanations, Explanation)
risks = Shelf(alert_tables.risks, Risks)
