"""The daily job that runs the drift tests, and keeps drifting analysers away from what the service learns."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime

import numpy as np
from sqlalchemy import Connection

from plumecast_core.drift import DriftTest
from plumecast_core.hours import DAY, HOUR, floor_hour
from plumecast_core.stations import Station
from plumecast_core.store import drift, exclusions, scores, stations
from plumecast_core.store.database import Store
from plumecast_core.variables import POLLUTANTS
from plumecast_models.drift import network as tests
from plumecast_models.drift.distributions import WINDOW_DAYS
from plumecast_models.neighbours import NEIGHBOURS
from plumecast_models.record import Record
from plumecast_workers import retraining
from plumecast_workers.records import watched_record
from plumecast_workers.shards import shards, with_neighbours

log = logging.getLogger(__name__)

STATIONS_AT_ONCE = 50
ANNUAL_EVERY = 30 * DAY
ERROR_OFFSET = 5.0  # µg/m³, so that clean hours do not have the largest logarithms
MATERIAL = 1.2  # times, or one over it: a smaller departure is reported but not set aside
# Then a new level is taken as real. For as long after an operator has lifted an exclusion, no other is set.
LONGEST_EXCLUSION = 90 * DAY


def check_drift(store: Store, progress: Callable[[float], None]) -> None:
    with store.read() as db:
        now, network, before = store.now(db), stations.active(db), drift.status(db)
        suspected = [each for each in exclusions.load(db) if each.kind == "drift"]
        grown = retraining.trained_since(db, before.annual_at)
    end, groups = floor_hour(now), shards(network, STATIONS_AT_ONCE)
    annual = grown or end - (before.annual_at or end) >= ANNUAL_EVERY
    found: list[DriftTest] = []
    for done, some in enumerate(filter(None, groups)):
        progress(done / len(groups))
        ids = [station.id for station in some]
        with store.read() as db:
            record = watched_record(db, with_neighbours(some, network, NEIGHBOURS), end - tests.DAYS_READ * DAY, now)
            errors = _errors(db, record, ids)
        rows = [row for row, station in enumerate(record.stations) if station.id in ids]
        tested = tests.run_tests(record, rows, errors, _suspect(record, suspected))
        found += tested.tests
        with store.write() as db:
            drift.put_views(db, "distributions", tested.distributions, ids)
        if annual:
            _compare_years(store, some, now)
    found = tests.judged(found)
    moved = {each["variable"] for each in found if each["scope"] == "network"}
    since = {name: before.network_since.get(name, end) for name in sorted(moved)}
    with store.write(lock="observations") as db:
        drift.replace(
            db, found, drift.Status(at=end, annual_at=end if annual else before.annual_at, network_since=since)
        )
        _set_aside(db, found, end)


def _compare_years(store: Store, some: Sequence[Station], now: datetime) -> None:
    with store.read() as db:
        record = watched_record(db, some, floor_hour(now) - 366 * tests.ANNUAL_YEARS * DAY, now)
    years = {(station, name): pairs for station, name, pairs in tests.annual(record)}
    with store.write() as db:
        drift.put_views(db, "annual", years, [station.id for station in some])


def _errors(db: Connection, record: Record, ids: Sequence[str]) -> np.ndarray:
    """The logarithm of measured over forecast, [station, hour, POLLUTANTS], up to the record's end."""
    end = record.time(record.hours)
    start = end.replace(hour=0) - tests.ERROR_DAYS * DAY
    errors = np.full((len(record.stations), tests.ERROR_DAYS + 1, 24, len(POLLUTANTS)), np.nan, np.float32)
    rows = {station.id: row for row, station in enumerate(record.stations)}
    for (station, day), (measured, expected) in scores.hourly(db, ids, start).items():
        if day <= end:
            errors[rows[station], (day - start) // DAY] = np.log(
                (measured.clip(0) + ERROR_OFFSET) / (expected + ERROR_OFFSET)
            )
    return errors.reshape(len(rows), -1, len(POLLUTANTS))[:, : (end - start) // HOUR]


def _suspect(record: Record, entries: Sequence[exclusions.Exclusion]) -> np.ndarray:
    rows = {station.id: row for row, station in enumerate(record.stations)}
    suspect = np.zeros(record.pollutants.shape, bool)
    for entry in entries:
        if entry.station in rows and entry.variable and entry.start and not _outlasted(entry, entry.end):
            first, end = (max(record.hour(time), 0) for time in (entry.start, entry.end or record.time(record.hours)))
            suspect[rows[entry.station], first:end, POLLUTANTS.index(entry.variable)] = True
    return suspect


def _outlasted(entry: exclusions.Exclusion, time: datetime | None) -> bool:
    return bool(time and time - entry.created_at >= LONGEST_EXCLUSION)


def _set_aside(db: Connection, found: Sequence[DriftTest], now: datetime) -> None:
    faults: dict[tuple[str, str | None], tuple[datetime, str]] = {}
    untested = set()
    analyser: tuple[str, str | None]
    for each in found:
        analyser, size = (each["station"], each["variable"]), each["statistic"] or 1
        if each["scope"] == "station" and each["test"] == "stuck":
            faults.setdefault(analyser, (now - size * HOUR, f"Stuck for {size:.0f} hours"))
        elif each["scope"] == "station" and each["test"] == "neighbours" and max(size, 1 / size) >= MATERIAL:
            faults[analyser] = now - WINDOW_DAYS * DAY, f"Reads {size:.2f} times what its neighbours suggest"
        elif each["test"] == "stuck" and each["state"] != "tested":
            untested.add(analyser)
    for entry in exclusions.load(db, lifted=True):
        analyser = entry.station, entry.variable
        if entry.kind == "drift" and entry.lifted_at:
            if now - entry.lifted_at < LONGEST_EXCLUSION:
                faults.pop(analyser, None)
        elif entry.kind == "drift" and not entry.end:
            lasts = faults.pop(analyser, None) or analyser in untested
            if not lasts or _outlasted(entry, now):
                exclusions.close(db, entry.id, now)
    for (station, variable), (start, reason) in faults.items():
        exclusions.add(db, station, "drift", variable, start, None, reason, now)
        log.warning("Station %s, %s: %s. It is kept out of training and scoring.", station, variable, reason)
