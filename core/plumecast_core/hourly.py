"""From readings at any interval to hourly values."""

from typing import Literal

import polars as pl

from plumecast_core.variables import VARIABLES

Stamps = Literal["start", "end"]  # of the period that a reading covers
COVERED_SECONDS = 2700  # three quarters of the hour
_HOUR = 3600


def is_hourly(times: pl.Series) -> bool:
    """All at the same minute past the hour: on it, or on the half hour as India's are in UTC."""
    return (times.dt.epoch("s") % _HOUR).n_unique() <= 1


def to_hours(readings: pl.DataFrame, stamps: Stamps = "start") -> tuple[pl.DataFrame, int]:
    """Hourly values, and how many readings were in hours too incomplete to average.

    `readings` has `station`, `time` and variables, with one row for each station and time.
    """
    variables = [name for name in readings.columns if name in VARIABLES]
    if readings.is_empty() or (is_hourly(readings["time"]) and _on_half_hours(readings["time"])):
        return readings.with_columns(time=_start(pl.lit(_HOUR), stamps).dt.truncate("1h")), 0
    hours, dropped = [], 0
    for name in variables:
        averaged = _averaged(readings.select("station", "time", name).drop_nulls(), name, stamps)
        complete = pl.col("seconds") >= COVERED_SECONDS
        hours.append(averaged.filter(complete).select("station", "time", name))
        dropped += averaged.filter(~complete).select(pl.col("readings").sum()).item()
    return pl.concat(hours, how="align_full"), dropped


def _on_half_hours(times: pl.Series) -> bool:
    """A lone reading at ten past is a sample, not an hour."""
    return times.n_unique() > 2 or times.dt.epoch("s")[0] % _HOUR == 0


def _start(step: pl.Expr, stamps: Stamps) -> pl.Expr:
    return pl.col("time") - pl.duration(seconds=step) if stamps == "end" else pl.col("time")


def _averaged(readings: pl.DataFrame, name: str, stamps: Stamps) -> pl.DataFrame:
    # The interval is taken day by day, since loggers get reconfigured.
    seconds = pl.col("time").dt.epoch("s")
    gap = pl.min_horizontal(seconds.diff(), -seconds.diff(-1)).over("station")
    alone = pl.when(seconds % _HOUR == 0).then(_HOUR).otherwise(1)
    step = pl.col("gap").median().over("station", pl.col("time").dt.date()).clip(upper_bound=_HOUR).fill_null(alone)
    timed = readings.sort("station", "time").with_columns(gap=gap).with_columns(step=step.cast(pl.Int64))
    value = pl.col(name)
    if name == "wind_direction":
        mean = pl.arctan2(value.radians().sin().mean(), value.radians().cos().mean()).degrees().round(6) % 360
    elif name == "precipitation":
        mean = value.mean() * _HOUR / pl.col("step").mean()
    else:
        mean = value.mean()
    return timed.group_by("station", time=_start(pl.col("step"), stamps).dt.truncate("1h")).agg(
        mean.round(6).alias(name), seconds=pl.col("step").sum(), readings=pl.len()
    )
