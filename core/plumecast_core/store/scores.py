"""How each day's forecasts fared, at each station and in the whole network. Days are UTC's."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select, tuple_

from plumecast_core.skill import SHAPE
from plumecast_core.store.sql import insert
from plumecast_core.store.tables import scores
from plumecast_core.variables import POLLUTANTS

NETWORK = ""
LONGEST_DAYS = 90  # that skill can be asked for
_HOURLY = (24, len(POLLUTANTS))


class ScoredDay(NamedTuple):
    station: str
    day: datetime
    measured: np.ndarray  # [hour, POLLUTANTS], as they were scored
    expected: np.ndarray  # what was forecast 13 to 24 hours ahead
    sums: np.ndarray  # SHAPE


def save(db: Connection, days: Sequence[ScoredDay]) -> None:
    """Replaces what was there, and keeps the network's sums in step. Hold the "scores" lock."""
    keys = [(each.station, each.day) for each in days] + [(NETWORK, day) for day in {each.day for each in days}]
    query = select(scores.c.station, scores.c.day, scores.c.sums).where(tuple_(*scores.primary_key).in_(keys))
    before = {(station, day): _sums(station, sums) for station, day, sums in db.execute(query)}
    network = {day: before.get((NETWORK, day), np.zeros(SHAPE)).copy() for _, day in keys}
    rows: list[dict[str, object]] = []
    for each in days:
        arrays = {name: getattr(each, name).astype("<f4") for name in ("measured", "expected", "sums")}
        network[each.day] += arrays["sums"].astype(float) - before.get((each.station, each.day), 0)
        rows.append({"station": each.station, "day": each.day, **{name: a.tobytes() for name, a in arrays.items()}})
    for day, sums in network.items():
        rows.append({"station": NETWORK, "day": day, "measured": None, "expected": None, "sums": sums.tobytes()})
    statement = insert(db, scores)
    renewed = {name: statement.excluded[name] for name in ("measured", "expected", "sums")}
    db.execute(statement.on_conflict_do_update(index_elements=["station", "day"], set_=renewed), rows)


def hourly(
    db: Connection, stations: Sequence[str], since: datetime
) -> dict[tuple[str, datetime], tuple[np.ndarray, np.ndarray]]:
    """What was measured and what was expected, by station and day."""
    query = select(*scores.c["station", "day", "measured", "expected"])
    rows = db.execute(query.where(scores.c.station.in_(stations), scores.c.day >= since))
    return {
        (station, day): (
            np.frombuffer(measured, "<f4").reshape(_HOURLY),
            np.frombuffer(expected, "<f4").reshape(_HOURLY),
        )
        for station, day, measured, expected in rows
    }


def daily_sums(db: Connection, station: str, since: datetime) -> dict[datetime, np.ndarray]:
    query = select(scores.c.day, scores.c.sums).where(scores.c.station == station, scores.c.day >= since)
    return {day: _sums(station, sums) for day, sums in db.execute(query.order_by(scores.c.day))}


def _sums(station: str, stored: bytes) -> np.ndarray:
    """The network's are added to and taken from for weeks, so they keep double precision."""
    return np.frombuffer(stored, "<f8" if station == NETWORK else "<f4").reshape(SHAPE).astype(float)
