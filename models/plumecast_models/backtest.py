"""Replaying a record's last year through the service's own training, forecast and correction code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import torch

from plumecast_core import uncertainty
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON, HOUR
from plumecast_core.results import HOURS_BEFORE, Forecast, forecast_frame
from plumecast_core.stations import Station
from plumecast_core.summaries import DAY_HOURS_NEEDED
from plumecast_core.uncertainty import Event
from plumecast_core.variables import POLLUTANTS
from plumecast_models import correction
from plumecast_models.attention_maps import attention_maps, selection_mask
from plumecast_models.bundle import Bundle
from plumecast_models.calendar import HOUR_OF_DAY, MONTH, calendars
from plumecast_models.conditions import LATE_HOURS, Conditions, under
from plumecast_models.forecaster import Forecaster
from plumecast_models.recipes import Recipe
from plumecast_models.record import MIN_HOURS, Record
from plumecast_models.training import train_any

TEST_HOURS = 8760
LOST_SHARE = 0.1
EVENTS = (
    Event("o3", 120),
    Event("o3", 180),
    Event("o3", 120, hours=8),
    Event("no", 150),
    Event("no2", 150),
    Event("no2", 100, running=3),
    Event("pm10", 45, hours=24),
    Event("pm25", 25, hours=24),
)


@dataclass(frozen=True)
class Backtest:
    bundle: Bundle
    conditions: Conditions
    start: datetime
    end: datetime
    # station, issued_at, time, pollutant, value, lower, upper, lead, measured, persistence, last_day,
    # and the month and hour in local time
    hours: pl.DataFrame
    # pollutant, level, hours, running, station, issued_at, day, probability, happened
    events: pl.DataFrame
    beyond: pl.DataFrame  # like `hours`, for any leads past the served ones
    stations: Sequence[Station]
    selection: dict[str, Any] | None  # from `selection_mask`
    attention: dict[str, Any] | None  # from `attention_maps`


def first_test_hour(record: Record) -> int:
    """The last year is the test period; of a record under a year and a half, the last third."""
    split = record.hours - (TEST_HOURS if record.hours >= 1.5 * TEST_HOURS else record.hours // 3)
    if split < MIN_HOURS:
        raise PlumecastError(f"A backtest needs {MIN_HOURS * 3 // 48} days of observations.")
    return split


def issue_hours(record: Record) -> range:
    return range(first_test_hour(record), record.hours - HORIZON + 1, correction.SPACING // HOUR)


def yearly_records(record: Record, years: int) -> list[Record]:
    """For year-by-year validation: records whose test periods are each of the last years, oldest first."""
    possible = max(int(record.hours / TEST_HOURS - 0.5), 1)
    if years > possible:
        raise PlumecastError(f"Each test year needs half a year before it, so this record allows {possible}.")
    return [record.between(0, record.hours - back * TEST_HOURS) for back in reversed(range(years))]


def as_received(record: Record, conditions: Conditions) -> Record:
    if conditions != "late":
        return record
    lost = np.random.default_rng(0).random(record.pollutants.shape[1::-1]).T < LOST_SHARE
    gaps = np.where(lost[..., None], np.float32(np.nan), np.float32(0))
    return replace(
        record, pollutants=record.pollutants + gaps, extras=None if record.extras is None else record.extras + gaps
    )


def train_for(
    record: Record, recipe: Recipe, conditions: Conditions, seed: int, device: str, progress: Callable[[float], None]
) -> Bundle:
    past = as_received(record, conditions).between(0, first_test_hour(record))
    return train_any(past, recipe, seed, device, progress, partial(under, conditions)).bundle


def backtest(
    record: Record,
    bundle: Bundle,
    conditions: Conditions = "observed",
    backend: str = "auto",
    progress: Callable[[float], None] = lambda share: None,
) -> Backtest:
    record, late = record.with_measured_pollutants(), LATE_HOURS * (conditions == "late")
    received, forecaster = as_received(record, conditions), Forecaster(bundle, backend)
    modelled = set(forecaster.model.scaling.pollutants)
    due = [row for row, each in enumerate(record.stations) if modelled.intersection(each.pollutants)]
    alter = partial(under, conditions, random=torch.Generator().manual_seed(0))
    hours = issue_hours(record)
    forecasts: list[Forecast] = []
    for done, hour in enumerate(hours, 1):
        now = record.time(hour)
        since = record.hour(correction.issues_to_learn_from(now)[0])
        known = received.between(max(since, 0), hour - late)
        learnt = correction.learn(forecaster.model, forecasts[-correction.ISSUES * len(due) :], known, now)
        forecasts += forecaster.forecast(received, now, due, {each.station: each for each in learnt}, alter)[0]
        progress(done / len(hours))
    frame = _hours(forecasts, record, received, late)
    return Backtest(
        bundle,
        conditions,
        record.time(hours[0]),
        record.time(record.hours),
        frame.filter(pl.col("lead") <= HORIZON),
        _events(forecasts, record, bundle),
        frame.filter(pl.col("lead") > HORIZON),
        record.stations,
        selection_mask(forecaster.model),
        attention_maps(forecaster.model, received, hours),
    )


def _hours(forecasts: Sequence[Forecast], record: Record, received: Record, late: int) -> pl.DataFrame:
    frame = forecast_frame(forecasts, beyond=True).filter(pl.col("time") < record.time(record.hours))
    row, column, issue, hour = (
        frame.select(
            pl.col("station").cast(pl.Enum([station.id for station in record.stations])).to_physical(),
            pl.col("pollutant").cast(pl.Enum(POLLUTANTS)).to_physical(),
            (pl.col("issued_at", "time") - record.start).dt.total_hours(),
        )
        .to_numpy()
        .T
    )
    known = np.where(np.isfinite(received.pollutants), np.arange(record.hours, dtype=np.int32)[:, None], 0)
    newest = np.maximum.accumulate(known, 1)[row, issue - 1 - late, column]
    columns = {
        "measured": record.pollutants[row, hour, column],
        "persistence": received.pollutants[row, newest, column],
        "last_day": record.pollutants[row, issue - 24 + (hour - issue) % 24, column],
    }
    calendar, place = (each.numpy() for each in calendars(record.stations, record.start, record.hours))
    return frame.with_columns(
        lead=pl.Series(hour - issue + 1),
        **{name: pl.Series(values.astype(float).round(3), nan_to_null=True) for name, values in columns.items()},
        month=pl.Series(calendar[place[row], hour, MONTH].astype(int) + 1),
        hour=pl.Series(calendar[place[row], hour, HOUR_OF_DAY].astype(int)),
    )


def _events(forecasts: Sequence[Forecast], record: Record, bundle: Bundle) -> pl.DataFrame:
    """Each event in the first and the second 24 hours. A daily mean is the one that ends with them."""
    errors, rows = bundle.trajectories(), []
    places = {station.id: row for row, station in enumerate(record.stations)}
    for forecast in forecasts:
        hour = record.hour(forecast.issued_at)
        measured = record.pollutants[places[forecast.station], hour - HOURS_BEFORE : hour + HORIZON].astype(float)
        paths = {name: uncertainty.paths(forecast, name, errors[name]) for name in forecast.pollutants}
        for event in EVENTS:
            if event.pollutant in paths:
                truth = measured[:, POLLUTANTS.index(event.pollutant)]
                held = event.holds(np.vstack([truth, paths[event.pollutant]]))[:, HOURS_BEFORE:].reshape(-1, 2, 24)
                by_day = held[..., -1] if event.hours == 24 else held.max(-1)
                counts = np.isfinite(truth[HOURS_BEFORE:]).reshape(2, 24).sum(1)
                rows += [
                    (
                        *vars(event).values(),
                        forecast.station,
                        forecast.issued_at,
                        day + 1,
                        by_day[1:, day].mean(),
                        by_day[0, day],
                    )
                    for day in (0, 1)
                    if counts[day] >= (DAY_HOURS_NEEDED if event.hours > 1 else 1)
                ]
    schema = {
        "pollutant": pl.String(), "level": pl.Float64(), "hours": pl.Int64(), "running": pl.Int64(),
        "station": pl.String(), "issued_at": pl.Datetime("us", "UTC"), "day": pl.Int64(),
        "probability": pl.Float64(), "happened": pl.Boolean(),
    }  # fmt: skip
    return pl.DataFrame(rows, schema, orient="row")
