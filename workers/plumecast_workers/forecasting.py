"""The hourly job that forecasts and explains every station."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import numpy as np
import orjson

from plumecast_core.deployment import Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.forecast_reply import forecast_reply
from plumecast_core.hours import HORIZON, HOUR, floor_hour
from plumecast_core.results import HOURS_BEFORE, Explanation, Forecast
from plumecast_core.stations import Station
from plumecast_core.store import issues, state
from plumecast_core.store.database import Store
from plumecast_models import correction
from plumecast_models.explain import explain
from plumecast_models.forecaster import Forecaster
from plumecast_workers.records import issue_record, measured_record

RECALIBRATE = 24 * HOUR
STATIONS_AT_ONCE = 200  # bounds memory, and how long a write holds the database


def issue_forecasts(deployment: Deployment, forecaster: Forecaster, hour: datetime) -> int:
    """Issues what is still missing for `hour`, if that hour is now. Returns how many stations that was."""
    store, settings = deployment.store, deployment.settings
    with store.read() as db:
        now = store.now(db)
        if floor_hour(now) != hour:
            return 0
        record, weather_issues = issue_record(db, hour, now)
        previous, calibrations = issues.forecasts.latest(db, hour), issues.calibrations.latest(db, hour)
    known = set(forecaster.model.scaling.pollutants)
    issued = {station for station, forecast in previous.items() if forecast.issued_at == hour}
    due = [
        index
        for index, station in enumerate(record.stations)
        if known.intersection(station.pollutants) and station.id not in issued
    ]
    if np.isnan(record.pollutants).all() and np.isnan(record.weather).all():
        raise PlumecastError("There is neither a measurement from the last week nor a weather forecast.")
    if not due:
        return 0
    forecasts, windows = forecaster.forecast(record, hour, due, calibrations)
    network = {station.id: station for station in record.stations}
    for first in range(0, len(due), STATIONS_AT_ONCE):
        some = slice(first, first + STATIONS_AT_ONCE)
        batch = [
            forecast.model_copy(
                update={
                    "before": _bridged(forecast, previous.get(forecast.station)),
                    "weather_issued_at": weather_issues.get(forecast.station),
                }
            )
            for forecast in forecasts[some]
        ]
        _publish(deployment, batch, explain(forecaster, windows[some], batch, settings.explanation), network)
    with store.write() as db:
        state.put(db, "backend", forecaster.backend.name)
        issues.explanations.drop_before(db, hour - (settings.explanations_kept - 1) * HOUR)
    return len(due)


def recalibrate(store: Store, forecaster: Forecaster, hour: datetime) -> None:
    """Once a day, learns from this model's earlier forecasts."""
    times = correction.issues_to_learn_from(hour)
    with store.read() as db:
        if any(time > hour - RECALIBRATE for time in issues.calibrations.latest_times(db).values()):
            return
        past = [
            each for time in times for each in issues.forecasts.between(db, time, time) if each.model == forecaster.id
        ]
        if not past:
            return
        record = measured_record(db, past[0].issued_at, store.now(db))
    calibrations = correction.learn(forecaster.model, past, record, hour)
    with store.write() as db:
        issues.calibrations.add(db, calibrations)
        issues.calibrations.drop_before(db, hour)


def _bridged(forecast: Forecast, previous: Forecast | None) -> np.ndarray:
    """Stations report late. Without this, each 8 h mean near the issue would lack its hours."""
    before = forecast.before.copy()
    if previous and (gap := (forecast.issued_at - previous.issued_at) // HOUR) <= HORIZON:
        earlier = np.vstack([previous.before, previous.value])[gap : gap + HOURS_BEFORE]
        for series, name in zip(before.T, forecast.pollutants, strict=True):
            if name in previous.pollutants:
                np.copyto(series, earlier[:, previous.pollutants.index(name)], where=np.isnan(series))
    return before


def _publish(
    deployment: Deployment,
    forecasts: Sequence[Forecast],
    explanations: Sequence[Explanation],
    network: Mapping[str, Station],
) -> None:
    """A forecast and its explanation are stored together or not at all, and only then cached."""
    with deployment.store.write() as db:
        written = issues.forecasts.add(db, forecasts)
        explanations = [each for each in explanations if each.station in written]
        issues.explanations.add(db, explanations)
    if deployment.cache.client:
        replay = bool(deployment.settings.data)
        replies = {
            (each.station, each.issued_at): orjson.dumps(forecast_reply(each, network[each.station], replay))
            for each in forecasts
            if each.station in written
        }
        deployment.cache.put("forecast", replies)
        deployment.cache.put("explanation", {(each.station, each.issued_at): each.pack() for each in explanations})
