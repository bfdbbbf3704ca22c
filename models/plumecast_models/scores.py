"""The scores of a backtest, under the names that air-quality modellers use."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import polars as pl

from plumecast_core.hours import stamp
from plumecast_core.interpolation import METHODS, leave_one_out_error
from plumecast_core.stations import Station
from plumecast_core.summaries import DAY_HOURS_NEEDED
from plumecast_core.uncertainty import WARNING_PROBABILITY
from plumecast_core.variables import POLLUTANTS
from plumecast_models.backtest import Backtest

# FAIRMODE's measurement uncertainty (Vitali et al. 2023): relative size, reference value, and fixed share.
FAIRMODE = {"no2": (0.24, 200, 0.20), "o3": (0.18, 120, 0.79), "pm10": (0.28, 50, 0.25), "pm25": (0.36, 25, 0.50)}
RELIABILITY_BINS = 10
_ENDS: tuple[tuple[str, Literal["first", "last"]], ...] = (("best", "first"), ("worst", "last"))
_IN_ORDER = pl.col("pollutant").cast(pl.Enum(POLLUTANTS))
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
    return table.sort(_IN_ORDER, *by)


def extremes(hours: pl.DataFrame) -> pl.DataFrame:
    """Each pollutant's best and worst forecast by RMSE, among those with most of their hours measured."""
    forecasts = (
        hours.sort("lead")
        .group_by("pollutant", "station", "issued_at")
        .agg("value", "measured", rmse=((pl.col("value") - pl.col("measured")) ** 2).mean().sqrt())
        .filter(pl.col("measured").list.drop_nulls().list.len() >= 2 * DAY_HOURS_NEEDED)
        .sort("rmse", "station", "issued_at")
        .with_columns(pl.col("issued_at").dt.strftime("%Y-%m-%dT%H:%M:%SZ"))
    )
    ends = (forecasts.unique("pollutant", keep=end).with_columns(rank=pl.lit(rank)) for rank, end in _ENDS)
    return pl.concat(ends).sort(_IN_ORDER, "rank")


def interpolation_errors(hours: pl.DataFrame, stations: Sequence[Station]) -> pl.DataFrame:
    """By pollutant, each method's MAE at a station that is left out, against what was measured there."""
    places, rows = {each.id: (each.latitude, each.longitude) for each in stations}, []
    for (pollutant,), own in hours.sort("station", "time").partition_by("pollutant", as_dict=True).items():
        points = np.array([places[name] for name in own["station"].unique(maintain_order=True)])
        values, measured = (own[name].to_numpy().reshape(len(points), -1) for name in ("value", "measured"))
        rows.append((pollutant, *(leave_one_out_error(method, points, values, measured) for method in METHODS)))
    table = pl.DataFrame(rows, {"pollutant": pl.String, **dict.fromkeys(METHODS, pl.Float64)}, orient="row")
    return table.drop_nulls().sort(_IN_ORDER)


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
        "leads": scores(pl.concat([result.hours, result.beyond]), "lead"),
        "stations": scores(result.hours, "station").join(
            by_station, ["pollutant", "station"], "left", maintain_order="left"
        ),
        "episodes": episodes(result.events),
        "episodes_by_day": episodes(result.events, "day"),
        "episodes_by_station": episodes(result.events, "station"),
        "reliability": reliability(result.events),
        "error_map": scores(result.hours, "month", "hour").select("pollutant", "month", "hour", "mae", "rmse"),
        "interpolation": interpolation_errors(result.hours, result.stations),
        "extremes": extremes(result.hours),
    }
    number = pl.col(pl.Float64)
    return {
        "model": result.bundle.id,
        "name": result.bundle.manifest.recipe.name,
        "conditions": result.conditions,
        "start": stamp(result.start),
        "end": stamp(result.end),
        "issues": result.hours["issued_at"].n_unique(),
        "warning_probability": WARNING_PROBABILITY,
        "selection": result.selection,
        "attention": result.attention,
        **{
            name: table.with_columns(pl.when(number.is_finite()).then(number.round(4)).name.keep()).to_dicts()
            for name, table in tables.items()
        },
    }
