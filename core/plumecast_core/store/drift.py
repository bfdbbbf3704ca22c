"""The newest results of the drift tests."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, cast

from pydantic import BaseModel
from sqlalchemy import Connection, Executable, case, func, select

from plumecast_core.drift import DriftTest
from plumecast_core.store import state
from plumecast_core.store.sql import insert
from plumecast_core.store.tables import drift_tests, drift_views

View = Literal["distributions", "annual"]


class Status(BaseModel, frozen=True):
    at: datetime | None = None  # the end of the recent window
    annual_at: datetime | None = None
    network_since: dict[str, datetime] = {}  # variables that have drifted across the network in every run since


def status(db: Connection) -> Status:
    return Status.model_validate(state.get(db, "drift") or {})


def replace(db: Connection, tests: Sequence[DriftTest], status: Status) -> None:
    db.execute(drift_tests.delete())
    if tests:
        db.execute(drift_tests.insert(), tests)
    state.put(db, "drift", status.model_dump(mode="json"))


def tests(db: Connection, limit: int | None = None, offset: int = 0, **equal: Any) -> list[DriftTest]:
    """Smallest p-value first. `equal` names columns; None stands for any value."""
    columns = drift_tests.c
    query = select(drift_tests).filter_by(**{name: value for name, value in equal.items() if value is not None})
    query = query.order_by(columns.p_value.asc().nulls_last(), *drift_tests.primary_key).limit(limit).offset(offset)
    return _read(db, query)


def worst_stations(db: Connection, count: int) -> list[DriftTest]:
    """All tests of the stations that have the smallest p-values."""
    columns = drift_tests.c
    worst = select(columns.station).group_by(columns.station).order_by(func.min(columns.p_value).asc().nulls_last())
    return _read(db, select(drift_tests).where(columns.station.in_(worst.limit(count))))


def _read(db: Connection, query: Executable) -> list[DriftTest]:
    names = [str(column.name) for column in drift_tests.c]
    return [cast(DriftTest, dict(zip(names, row, strict=True))) for row in db.execute(query)]


def station_counts(db: Connection) -> list[tuple[str, int, int, int]]:
    """For each variable: the stations that were tested, that have drifted, and that did so by themselves."""
    columns = drift_tests.c
    conditions = columns.state == "tested", columns.drifted, columns.scope == "station"
    counts = (func.count(case((condition, columns.station)).distinct()) for condition in conditions)
    query = select(columns.variable, *counts).group_by(columns.variable).order_by(columns.variable)
    return [(name, tested, drifted, alone) for name, tested, drifted, alone in db.execute(query)]


def put_views(db: Connection, view: View, contents: Mapping[tuple[str, str], Any], stations: Sequence[str]) -> None:
    """Replaces those of `stations`. `contents` is by station and variable."""
    db.execute(drift_views.delete().where(drift_views.c.view == view, drift_views.c.station.in_(stations)))
    rows = [
        {"view": view, "station": station, "variable": variable, "content": content}
        for (station, variable), content in contents.items()
    ]
    if rows:
        db.execute(insert(db, drift_views).on_conflict_do_nothing(), rows)


def views(db: Connection, view: View, variable: str, station: str | None = None) -> dict[str, Any]:
    query = select(drift_views.c.station, drift_views.c.content).filter_by(view=view, variable=variable)
    return dict(db.execute(query.filter_by(station=station) if station else query).all())
