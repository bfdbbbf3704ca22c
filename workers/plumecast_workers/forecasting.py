"""The hourly job that forecasts and explains every station."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
import orjson

from plumecast_core.alerts.episodes import Risks
from plumecast_core.deployment import Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.forecast_reply import forecast_reply
from plumecast_core.hours import HORIZON, HOUR, floor_hour
from plumecast_core.results import HOURS_BEFORE, Explanation, Forecast
from plumecast_core.stations import Station
from plumecast_core.store import issues, state, stations
from plumecast_core.store.database import Store
from plumecast_models import correction
from plumecast_models.explain import explain
from plumecast_models.forecaster import Forecaster
from plumecast_models.neighbours import NEIGHBOURS
from plumecast_workers.alerts.levels import adopt_settings, levels_at
from plumecast_workers.alerts.risks import Assessor
from plumecast_workers.records import issue_record, measured_record
from plumecast_workers.shards import shards, with_neighbours

log = logging.getLogger(__name__)

RECALIBRATE = 24 * HOUR


class Serving(NamedTuple):
    forecaster: Forecaster
    assessor: Assessor


def issue_forecasts(deployment: Deployment, serving: Serving, hour: datetime, shard: int | None = None) -> int:
    """Issues what is still missing for `hour`, in one shard or in all. Returns how many stations that was."""
    with deployment.store.read() as db:
        network = stations.active(db)
        parts = shards(network)
        parts = parts if shard is None else parts[shard : shard + 1]
        latest = issues.forecasts.latest_times(db, hour, [station.id for part in parts for station in part])
    known = set(serving.forecaster.model.scaling.pollutants)
    wanted = (
        [each for each in part if known.intersection(each.pollutants) and latest.get(each.id) != hour] for part in parts
    )
    return sum(_issue(deployment, serving, hour, some, network) for some in wanted if some)


def _issue(
    deployment: Deployment, serving: Serving, hour: datetime, some: Sequence[Station], network: Sequence[Station]
) -> int:
    store, settings, forecaster = deployment.store, deployment.settings, serving.forecaster
    ids = [station.id for station in some]
    try:
        recalibrate(store, forecaster, some, hour)
    except Exception:  # a missed hour is never issued later, so it goes ahead on what was learnt before
        log.exception("Learning from recent errors failed.")
    with store.read() as db:
        now = store.now(db)
        if floor_hour(now) != hour:
            return 0
        record, weather_issues = issue_record(db, with_neighbours(some, network, NEIGHBOURS), hour, now)
        previous, calibrations = issues.forecasts.latest(db, hour, ids), issues.calibrations.latest(db, hour, ids)
    if np.isnan(record.pollutants).all() and np.isnan(record.weather).all():
        if len(record.stations) < len(network):  # one dark region must not fail the rest
            return 0
        raise PlumecastError("There is neither a measurement from the last week nor a weather forecast.")
    rows = {station.id: row for row, station in enumerate(record.stations)}
    forecasts, windows = forecaster.forecast(record, hour, [rows[each] for each in ids], calibrations)
    forecasts = [
        forecast.model_copy(
            update={
                "before": _bridged(forecast, previous.get(forecast.station)),
                "weather_issued_at": weather_issues.get(forecast.station),
            }
        )
        for forecast in forecasts
    ]
    number, book = adopt_settings(deployment, network)
    levels = levels_at(store, book, some, now)
    risks = [
        Risks(
            station=each.station,
            issued_at=hour,
            model=each.model,
            book=number,
            rules=serving.assessor.risks(each, levels[each.station]),
        )
        for each in forecasts
    ]
    explanations = explain(forecaster, windows, forecasts, settings.explanation)
    written = _publish(deployment, forecasts, explanations, risks, dict(zip(ids, some, strict=True)))
    with store.write() as db:
        state.put(db, "backend", forecaster.backend.name)
        issues.explanations.drop_before(db, hour - (settings.explanations_kept - 1) * HOUR, ids)
    return written


def recalibrate(store: Store, forecaster: Forecaster, some: Sequence[Station], hour: datetime) -> None:
    """Once a day, learns from this model's earlier forecasts."""
    ids = [station.id for station in some]
    with store.read() as db:
        if any(time > hour - RECALIBRATE for time in issues.calibrations.latest_times(db, None, ids).values()):
            return
        past = [
            each
            for time in correction.issues_to_learn_from(hour)
            for each in issues.forecasts.between(db, time, time, ids)
            if each.model == forecaster.id
        ]
        if not past:
            return
        record = measured_record(db, some, past[0].issued_at, store.now(db))
    calibrations = correction.learn(forecaster.model, past, record, hour)
    with store.write() as db:
        issues.calibrations.add(db, calibrations)
        issues.calibrations.drop_before(db, hour, ids)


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
    risks: Sequence[Risks],
    network: Mapping[str, Station],
) -> int:
    """A forecast, its explanation and its risks are stored together or not at all, and only then cached."""
    with deployment.store.write() as db:
        written = issues.forecasts.add(db, forecasts)
        explanations = [each for each in explanations if each.station in written]
        issues.explanations.add(db, explanations)
        issues.risks.add(db, (each for each in risks if each.station in written))
    if deployment.cache.client:
        replay = bool(deployment.settings.data)
        replies = {
            (each.station, each.issued_at): orjson.dumps(forecast_reply(each, network[each.station], replay))
            for each in forecasts
            if each.station in written
        }
        deployment.cache.put("forecast", replies)
        deployment.cache.put("explanation", {(each.station, each.issued_at): each.pack() for each in explanations})
    return len(written)
