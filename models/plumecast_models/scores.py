"""The scores of a backtest, under the names that air-quality modellers use."""

from typing import Any

import polars as pl

from plumecast_core.hours import stamp
from plumecast_core.summaries import DAY_HOURS_NEEDED
from plumecast_core.uncertainty import WARNING_PROBABILITY
from plumecast_core.variables import POLLUTANTS
from plumecast_models.backtest import Backtest

# FAIRMODE's measurement uncertainty (Vitali et al. 2023): relative size, reference value, and fixed share.
FAIRMODE = {"no2": (0.24, 200, 0.20), "o3": (0.18, 120, 0.79), "pm10": (0.28, 50, 0.25), "pm25": (0.36, 25, 0.50)}
RELIABILITY_BINS = 10
_EVENT = ["pollutant", "level", "hours", "running"]


def scores(hours: pl.DataFrame, *by: str) -> pl.DataFrame:
    """Over the hours that have a measurement, for each pollutant and each value of `by`."""
    value, measured = pl.col("value"), pl.col("measured")
    error, naive = value - measured, (pl.col("persistence") - measured).abs()
    losses = [
        pl.max_horizontal(level * (measured - pl.col(name)), (level - 1) * (measured - pl.col(name)))
        for name, level in (("lower", 0.1), ("value", 0.5), ("upper", 0.9))
    ]
    table = (
        hours.drop_nulls("measured")
        .group_by("pollutant", *by)
        .agg(
            hours=pl.len(),
            mae=error.abs().mean(),
            rmse=(error**2).mean().sqrt(),
            bias=error.mean(),
            r2=1 - (error**2).mean() / measured.var(ddof=0),
            mape=100 * (error.abs() / measured).filter(measured >= 1).mean(),  # below 1 µg/m³ a share means nothing
            smape=200 * (error.abs() / (value + measured.abs())).fill_nan(0).mean(),
            fac2=value.is_between(measured / 2, 2 * measured).mean(),
            persistence_mae=naive.mean(),
            skill=1 - error.abs().filter(naive.is_not_null()).mean() / naive.mean(),
            coverage=measured.is_between("lower", "upper").mean(),
            pinball=pl.mean_horizontal(losses).mean(),
        )
    )
    return table.sort(pl.col("pollutant").cast(pl.Enum(POLLUTANTS)), *by)


def mqi_f(hours: pl.DataFrame) -> pl.DataFrame:
    """FAIRMODE's forecast indicator by pollutant, station and forecast day. NO has none."""
    series = pl.col("value", "measured", "last_day")
    day = ["pollutant", "station", "day", "issued_at"]
    hours = hours.sort("lead").with_columns(day=(pl.col("lead") - 1) // 24 + 1)
    daily = {"pm10": series.mean(), "pm25": series.mean(), "o3": series.rolling_mean(8, min_samples=6).max()}
    parts = []
    for name, (relative, reference, fixed) in FAIRMODE.items():
        rows = hours.filter(pollutant=name)
        if name in daily:
            rows = rows.group_by(day).agg(pl.when(series.count() >= DAY_HOURS_NEEDED).then(daily[name]).name.keep())
        persistence = pl.col("last_day")
        uncertain = relative * ((1 - fixed**2) * persistence**2 + (fixed * reference) ** 2).sqrt()
        ours, naive = pl.col("value") - pl.col("measured"), (pl.col("measured") - persistence).abs() + uncertain
        rows = rows.drop_nulls(["value", "measured", "last_day"])
        parts.append(rows.group_by(day[:3]).agg(mqi_f=((ours**2).mean() / (naive**2).mean()).sqrt()))
    return pl.concat(parts)


def episodes(events: pl.DataFrame, *by: str) -> pl.DataFrame:
    """For each kind of event that happened or was warned of."""
    happened, warned = (
        pl.col("happened"),
        pl.col("probability") >= pl.col("pollutant").replace_strict(WARNING_PROBABILITY),
    )
    table = events.group_by(*_EVENT, *by).agg(
        events=happened.sum(),
        hits=(happened & warned).sum(),
        misses=(happened & ~warned).sum(),
        false_alarms=(~happened & warned).sum(),
        csi=(happened & warned).sum() / (happened | warned).sum(),
        brier=((pl.col("probability") - happened) ** 2).mean(),
        climate_brier=happened.mean() * (1 - happened.mean()),  # of always giving the test period's own rate
    )
    return table.filter(pl.col("events") + pl.col("false_alarms") > 0).sort(*_EVENT, *by)


def reliability(events: pl.DataFrame) -> pl.DataFrame:
    """How often events happened, by the probability that they were given."""
    tenth = (pl.col("probability") * RELIABILITY_BINS).floor().clip(upper_bound=RELIABILITY_BINS - 1).alias("bin")
    table = events.group_by(*_EVENT, tenth).agg(
        cases=pl.len(), probability=pl.col("probability").mean(), frequency=pl.col("happened").mean()
    )
    return table.sort(*_EVENT, "bin").drop("bin")


def summary(result: Backtest) -> dict[str, Any]:
    """Everything, as JSON has it."""
    indicators = mqi_f(result.hours)
    # The objective is 1 or less at nine stations in ten. A station is judged on its worse day.
    by_station = indicators.group_by("pollutant", "station").agg(pl.col("mqi_f").max())
    by_pollutant = by_station.group_by("pollutant").agg(pl.col("mqi_f").quantile(0.9, "linear"))
    tables = {
        "pollutants": scores(result.hours).join(by_pollutant, "pollutant", "left", maintain_order="left"),
        "leads": scores(result.hours, "lead"),
        "stations": scores(result.hours, "station").join(
            by_station, ["pollutant", "station"], "left", maintain_order="left"
        ),
        "episodes": episodes(result.events),
        "episodes_by_day": episodes(result.events, "day"),
        "episodes_by_station": episodes(result.events, "station"),
        "reliability": reliability(result.events),
    }
    number = pl.col(pl.Float64)
    return {
        "model": result.bundle.id,
        "conditions": result.conditions,
        "start": stamp(result.start),
        "end": stamp(result.end),
        "issues": result.hours["issued_at"].n_unique(),
        "warning_probability": WARNING_PROBABILITY,
        **{
            name: table.with_columns(pl.when(number.is_finite()).then(number.round(4)).name.keep()).to_dicts()
            for name, table in tables.items()
        },
    }
