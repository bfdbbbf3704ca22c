"""The stored record as a model sees it, as of a given time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl
from sqlalchemy import Connection

from plumecast_core.deployment import DEMO, is_live, open_live
from plumecast_core.errors import PlumecastError
from plumecast_core.files.folder import read_folder
from plumecast_core.hours import HOUR, LONGEST_HORIZON, floor_hour
from plumecast_core.settings import Settings
from plumecast_core.stations import Station
from plumecast_core.store import exclusions, issues, observations, stations, weather_history
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.record import EXTRAS, LOOKBACK, MIN_HOURS, Array, Record, gridded
from plumecast_workers import replay

TRAINING_SPAN = timedelta(days=8 * 365)
TRAINING_CELLS = 10_000_000  # station-hours: a larger network trains on its latest weeks, so memory stays bounded
ROWS_AT_ONCE = 300_000


def whole_record(settings: Settings) -> Record:
    """Of a data folder if one is named, or else of the live store, or else of the demo."""
    if not settings.data:
        store = open_live(settings).store
        with store.read() as db:
            if is_live(settings, db):
                return training_record(db, store.clock())
    folder = read_folder(settings.data or DEMO)
    return Record.from_frame(folder.stations, folder.observations)


def measured_record(
    db: Connection,
    network: Sequence[Station],
    start: datetime,
    as_of: datetime,
    pollutants: Sequence[str] = POLLUTANTS,
    *,
    drift: bool = True,
    moves: bool = True,
) -> Record:
    """Only pollutants. `drift` leaves out drifting analysers; `moves`, the time before a move or a new analyser."""
    kinds = ["period", *["drift"] * drift, *["move", "analyser"] * moves]
    excluded = [entry for entry in _in_force(db, as_of) if entry.kind in kinds]
    frame = observations.read(db, [station.id for station in network], start, as_of, as_of, pollutants)
    return Record.from_frame(network, exclusions.without(frame, excluded), start, floor_hour(as_of))


def watched_record(db: Connection, network: Sequence[Station], start: datetime, as_of: datetime) -> Record:
    """What the drift tests see: all that a forecast would start from."""
    end = floor_hour(as_of)
    start = max(start, min((observations.span(db, [each.id for each in network]) or (end,))[0], end - HOUR))
    return _record(db, network, start, end, end, as_of, _kept_from_forecasts(db, as_of))


def training_record(db: Connection, as_of: datetime) -> Record:
    network, span = stations.load(db), observations.span(db)
    if not (network and span) or span[0] + HOUR > as_of:
        raise PlumecastError("There are no observations to train on yet.")
    end = min(span[1], floor_hour(as_of))
    # A site's earlier analyser still teaches how its air behaves.
    excluded = [entry for entry in exclusions.load(db) if entry.kind != "analyser"]
    longest = min(TRAINING_SPAN, max(TRAINING_CELLS // len(network), 2 * MIN_HOURS) * HOUR)
    record = _record(db, network, max(span[0], end - longest), end, end, as_of, excluded)
    archive = np.stack([_modelled(db, record, age) for age in weather_history.FORECAST_AGES])
    live = [
        forecast.values for forecast in issues.weather.latest(db, as_of).values() if forecast.source != replay.SOURCE
    ]
    # A variable is of use only if it is there both in training and live.
    for values in (*archive, np.concatenate(live) if live else np.empty(0)):
        if np.isfinite(values).any():
            lacking = np.isnan(values).reshape(-1, len(WEATHER)).all(0)
            record.weather[..., lacking] = archive[..., lacking] = np.nan
    return replace(record, weather_archive=archive) if np.isfinite(archive).any() else record


def issue_record(
    db: Connection, network: Sequence[Station], issued_at: datetime, as_of: datetime
) -> tuple[Record, dict[str, datetime]]:
    """The week before an issue and the weather from it on, and when each station's weather was forecast."""
    start, end = issued_at - LOOKBACK * HOUR, issued_at + LONGEST_HORIZON * HOUR
    record = _record(db, network, start, issued_at, end, as_of, _kept_from_forecasts(db, as_of))
    latest = issues.weather.latest(db, as_of, [station.id for station in network])
    for weather, station in zip(record.weather, network, strict=True):
        if forecast := latest.get(station.id):
            hours = record.hour(forecast.start) + np.arange(len(forecast.values))
            inside = (hours >= 0) & (hours < record.hours)
            known = weather[hours[inside]]
            weather[hours[inside]] = np.where(np.isnan(known), forecast.values[inside], known)
    return record, {station: forecast.issued_at for station, forecast in latest.items()}


def _in_force(db: Connection, as_of: datetime) -> list[exclusions.Exclusion]:
    """A move or a new analyser counts only once it has happened."""
    return [each for each in exclusions.load(db) if each.kind in ("period", "drift") or (each.end or as_of) <= as_of]


def _kept_from_forecasts(db: Connection, as_of: datetime) -> list[exclusions.Exclusion]:
    return [entry for entry in _in_force(db, as_of) if entry.kind != "drift"]


def _record(
    db: Connection,
    network: Sequence[Station],
    start: datetime,
    measured_until: datetime,
    end: datetime,
    as_of: datetime,
    excluded: list[exclusions.Exclusion],
) -> Record:
    names = POLLUTANTS + WEATHER + EXTRAS

    def read(ids: Sequence[str]) -> pl.DataFrame:
        return exclusions.without(observations.read(db, ids, start, measured_until, as_of), excluded)

    values = _in_pieces(read, network, start, (end - start) // HOUR, names)
    pollutants, weather, extras = np.split(values, np.cumsum([len(POLLUTANTS), len(WEATHER)]), -1)
    record = Record(network, start, pollutants, weather, extras=extras if np.isfinite(extras).any() else None)
    # Forecasts come from a weather model, whose wind is not a street's. So where there is modelled weather,
    # it stands for the past too, and the stations' own is not used.
    modelled = _modelled(db, record, 0)
    modelled[:, record.hour(measured_until) :] = np.nan
    return replace(record, weather=modelled) if np.isfinite(modelled).any() else record


def _modelled(db: Connection, record: Record, age: int) -> Array:
    def read(ids: Sequence[str]) -> pl.DataFrame:
        return weather_history.read(db, ids, age, record.start, record.time(record.hours))

    return _in_pieces(read, record.stations, record.start, record.hours, WEATHER)


def _in_pieces(
    read: Callable[[Sequence[str]], pl.DataFrame],
    network: Sequence[Station],
    start: datetime,
    hours: int,
    names: Sequence[str],
) -> Array:
    """A few stations at a time: their rows take ten times the memory of their grid."""
    ids, size = [station.id for station in network], max(ROWS_AT_ONCE // max(hours, 1), 1)
    grid = np.empty((len(ids), hours, len(names)), np.float32)
    for first in range(0, len(ids), size):
        some = ids[first : first + size]
        grid[first : first + size] = gridded(read(some), some, start, hours, names)
    return grid
