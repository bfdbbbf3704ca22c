"""Forecasts and explanations as they are stored: packed arrays, rendered when someone asks."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self

import numpy as np
import orjson
import polars as pl
import safetensors.numpy
from pydantic import BaseModel

from plumecast_core.hours import HORIZON, HOUR

Period = Literal["past", "forecast"]
StaleReason = Literal["old_issue", "no_recent_measurements", "no_weather_forecast"]
SILENT_HOURS = 6  # stations are often 1 to 3 hours late
WEATHER_HOURS_NEEDED = 24
HOURS_BEFORE = 32  # kept with a forecast: the longest local day so far, and the 8 h mean that opens it


class Issued(BaseModel, frozen=True, arbitrary_types_allowed=True):
    """Packs as safetensors; the fields that are not arrays ride along as JSON."""

    station: str
    issued_at: datetime

    def pack(self) -> bytes:
        arrays = {name: np.ascontiguousarray(value) for name, value in self if isinstance(value, np.ndarray)}
        rest = self.model_dump_json(exclude=set(arrays)).encode()
        return safetensors.numpy.save({**arrays, "json": np.frombuffer(rest, np.uint8)})

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        arrays = safetensors.numpy.load(packed)
        return cls.model_validate(orjson.loads(arrays.pop("json").tobytes()) | arrays)


class OutsideForecast(Issued, frozen=True):
    """A weather forecast, or CAMS's of pollutants. `issued_at` is when it was fetched."""

    source: str
    start: datetime  # its first hour
    values: np.ndarray  # [hour, WEATHER] or [hour, POLLUTANTS]


class Forecast(Issued, frozen=True):
    model: str
    pollutants: list[str]
    value: np.ndarray  # [lead, pollutant], µg/m³: the median
    lower: np.ndarray  # the 10th percentile
    upper: np.ndarray  # the 90th
    # [(lower, median, upper), lead, each of the model's pollutants]: the network's output, before any correction
    anomalies: np.ndarray
    # [HOURS_BEFORE, pollutant]: measurements, and where one is missing, the last forecast for its hour
    before: np.ndarray
    input_age: list[int | None]  # hours since each pollutant's last measured hour ended; None past a week
    training_hours: list[int]  # of each pollutant at this site, that the model learnt from
    weather: np.ndarray  # [lead, WEATHER], as the model was given it
    weather_hours: int | None  # leads with every weather variable that the model reads; None if it reads none
    weather_issued_at: datetime | None
    # [(lower, median, upper), lead, pollutant], µg/m³: what a model with a longer horizon gives past lead 48
    beyond: np.ndarray | None = None

    def is_silent(self, pollutant: str) -> bool:
        age = self.input_age[self.pollutants.index(pollutant)]
        return age is None or age > SILENT_HOURS

    def stale_reasons(self) -> list[StaleReason]:
        """As of its issue."""
        reasons: list[StaleReason] = ["no_recent_measurements"] if all(map(self.is_silent, self.pollutants)) else []
        if self.weather_hours is not None and self.weather_hours < WEATHER_HOURS_NEEDED:
            reasons.append("no_weather_forecast")
        return reasons


class Calibration(Issued, frozen=True):
    """What one model's recent errors at a station have taught."""

    model: str
    coefficients: np.ndarray  # [pollutant, regressor]
    widths: np.ndarray  # [side, lead, pollutant]


class Explanation(Issued, frozen=True):
    model: str
    method: str
    pollutants: list[str]
    value: np.ndarray  # [lead, pollutant], µg/m³
    baseline: np.ndarray  # [pollutant]
    groups: list[tuple[str, Period]]
    contributions: np.ndarray  # [lead, pollutant, group], µg/m³
    # Hour by hour for each pollutant's peak. The hours run up to the last lead.
    variables: list[str]
    hourly: np.ndarray  # [pollutant, hour, variable], µg/m³
    earlier: np.ndarray  # [pollutant, variable]: from all hours before those
    inputs: np.ndarray  # [hour, variable], each in its own unit; NaN where it has none
    usual: dict[str, tuple[float, float]]  # a variable's usual level and spread, for the wording
    # The rest is there for the models that have it.
    attention: np.ndarray | None = None  # [lead, past hour]
    neighbours: list[str] = []  # nearest first
    neighbour_attention: np.ndarray | None = None  # [lead, neighbour]
    selectable: list[str] = []
    selection: np.ndarray | None = None  # [hour, selectable]: the share selected; NaN where it is no input


def forecast_frame(forecasts: Sequence[Forecast], beyond: bool = False) -> pl.DataFrame:
    """One row for each station, issue, hour and pollutant. With `beyond`, also any hours past the served ones."""

    def leads(forecast: Forecast, name: str) -> np.ndarray:
        served: np.ndarray = getattr(forecast, name)
        if beyond and forecast.beyond is not None:
            return np.vstack([served, forecast.beyond[("lower", "value", "upper").index(name)]])
        return served

    hours = len(leads(forecasts[0], "value")) if forecasts else HORIZON
    series = pl.DataFrame(
        [(each.station, each.issued_at, name) for each in forecasts for name in each.pollutants],
        {"station": pl.String(), "issued_at": pl.Datetime("us", "UTC"), "pollutant": pl.String()},
        orient="row",
    )
    rows = series[np.arange(series.height).repeat(hours)]
    return rows.select(
        "station",
        "issued_at",
        time=pl.col("issued_at") + pl.int_range(pl.len()) % hours * pl.lit(HOUR),
        pollutant="pollutant",
        **{
            name: pl.Series(np.hstack([leads(each, name) for each in forecasts]).T.astype(float).round(2).ravel())
            for name in ("value", "lower", "upper")
        },
    )
