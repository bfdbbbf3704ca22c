"""The stored record as a model sees it, as of a given time."""

from datetime import datetime, timedelta

import numpy as np
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON, HOUR
from plumecast_core.store import issues, observations, stations
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.record import Record
from plumecast_models.windows import LOOKBACK

TRAINING_SPAN = timedelta(days=8 * 365)


def training_record(db: Connection, until: datetime, as_of: datetime) -> Record:
    network = stations.load(db)
    ids = [station.id for station in network]
    frame = observations.read(db, ids, until - TRAINING_SPAN, until, as_of, POLLUTANTS + WEATHER)
    if frame.is_empty():
        raise PlumecastError("There are no observations to train on yet.")
    return Record.from_frame(network, frame)


def issue_record(db: Connection, issued_at: datetime, as_of: datetime) -> tuple[Record, dict[str, datetime]]:
    """The week before an issue and the weather from it on, and when each station's weather was forecast."""
    network = stations.load(db)
    start = issued_at - LOOKBACK * HOUR
    frame = observations.read(db, [station.id for station in network], start, issued_at, as_of, POLLUTANTS + WEATHER)
    record = Record.from_frame(network, frame, start, issued_at + HORIZON * HOUR)
    latest = issues.weather.latest(db, as_of)
    for weather, station in zip(record.weather, network, strict=True):
        if forecast := latest.get(station.id):
            hours = record.hour(forecast.start) + np.arange(len(forecast.values))
            inside = (hours >= 0) & (hours < record.hours)
            known = weather[hours[inside]]
            weather[hours[inside]] = np.where(np.isnan(known), forecast.values[inside], known)
    return record, {station: forecast.issued_at for station, forecast in latest.items()}
