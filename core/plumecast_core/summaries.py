"""A forecast's air quality indices and daily summaries, over its hours joined to the ones before."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from zoneinfo import ZoneInfo

import numpy as np

from plumecast_core import indices
from plumecast_core.hours import HORIZON, HOUR, hours_from
from plumecast_core.indices import Values
from plumecast_core.replies import Day, IndexSeries, IndexValue, Indices, PollutantDay
from plumecast_core.results import HOURS_BEFORE

DAY_HOURS_NEEDED = 18


def summaries(joined: Mapping[str, Values], issued_at: datetime, timezone: str) -> tuple[Indices, list[Day]]:
    """`joined` has HOURS_BEFORE + HORIZON values of each pollutant."""
    european, us = _European(joined), _Us(joined)
    days = [_day(*day, joined, european, us) for day in local_days(issued_at, timezone)]
    return {"european": european.series(), "us": us.series()}, days


class _Index(ABC):
    """One index over the hours before the issue and after. Each row is a pollutant on one averaging time."""

    edition: str
    rows: list[tuple[str, int]]
    values: list[Values]
    ranks: list[Values]  # the highest rank dominates

    @abstractmethod
    def category(self, value: int) -> str: ...

    def series(self) -> IndexSeries:
        values, ranks = (
            np.reshape(each, (-1, HOURS_BEFORE + HORIZON))[:, HOURS_BEFORE:] for each in (self.values, self.ranks)
        )
        hours = self.worst(values, ranks) if self.rows else [None] * HORIZON
        return {
            "edition": self.edition,
            "averaging_hours": {name: [span for each, span in self.rows if each == name] for name, _ in self.rows},
            "value": [hour["value"] if hour else None for hour in hours],
            "category": [hour["category"] if hour else None for hour in hours],
            "dominant": [hour["dominant"] if hour else None for hour in hours],
        }

    def worst(self, values: Values, ranks: Values) -> list[IndexValue | None]:
        """For each column of [row, column]."""
        rows = np.fmax(ranks, -1).argmax(0)
        chosen = values[rows, np.arange(len(rows))].tolist()
        return [
            {"value": int(value), "category": self.category(int(value)), "dominant": self.rows[row][0]}
            if value == value
            else None
            for value, row in zip(chosen, rows.tolist(), strict=True)
        ]


class _European(_Index):
    edition = "EEA 2024"

    def __init__(self, hourly: Mapping[str, Values]) -> None:
        names = [name for name in hourly if name in indices.EUROPEAN_LIMITS]
        self.rows = [(name, 1) for name in names]
        self.values = [indices.european_level(name, hourly[name]) for name in names]
        self.ranks = [indices.european_position(name, hourly[name]) for name in names]

    def category(self, value: int) -> str:
        return indices.EUROPEAN_CATEGORIES[value - 1]

    def day(self, hours: slice) -> IndexValue | None:
        values, ranks = (
            np.fmax.reduce(np.array(each)[:, hours], 1, keepdims=True) for each in (self.values, self.ranks)
        )
        return self.worst(values, ranks)[0]


class _Us(_Index):
    edition = "US EPA 2024"

    def __init__(self, hourly: Mapping[str, Values]) -> None:
        self._hourly = hourly
        self._scales = [scale for scale in indices.US_SCALES if scale.pollutant in hourly]
        self.rows = [(scale.pollutant, scale.hours) for scale in self._scales]
        self.values = self.ranks = [
            indices.us_aqi(scale, indices.running_mean(hourly[scale.pollutant], scale.hours)) for scale in self._scales
        ]

    def category(self, value: int) -> str:
        return indices.us_category(value)

    def day(self, hours: slice) -> IndexValue | None:
        """PM is judged on the day's own mean, and the gases on their worst running mean."""
        daily = np.array(
            [
                [indices.us_aqi(scale, _day_mean(self._hourly[scale.pollutant][hours]))]
                if scale.hours == 24
                else [np.fmax.reduce(running[hours])]
                for scale, running in zip(self._scales, self.values, strict=True)
            ]
        )
        return self.worst(daily, daily)[0]


@lru_cache(maxsize=64)
def local_days(issued_at: datetime, timezone: str) -> list[tuple[str, slice]]:
    """The days that the forecast touches, each with its place among the joined hours."""
    zone = ZoneInfo(timezone)
    times = hours_from(issued_at - HOURS_BEFORE * HOUR, HOURS_BEFORE + HORIZON)
    days = (
        (day, list(hours))
        for day, hours in groupby(range(len(times)), lambda hour: times[hour].astimezone(zone).date())
    )
    return [(day.isoformat(), slice(hours[0], hours[-1] + 1)) for day, hours in days if hours[-1] >= HOURS_BEFORE]


def _day_mean(values: Values) -> float:
    present = values[values == values]
    return float(present.sum() / len(present)) if len(present) >= DAY_HOURS_NEEDED else np.nan


def _day(date: str, hours: slice, joined: Mapping[str, Values], european: _European, us: _Us) -> Day:
    def given(value: float) -> float | None:
        return round(float(value), 1) if value == value else None

    pollutants: dict[str, PollutantDay] = {
        name: {"mean": given(_day_mean(values[hours])), "max": float(np.fmax.reduce(values[hours]))}
        for name, values in joined.items()
    }
    if "o3" in joined:
        pollutants["o3"]["max_8h"] = given(np.fmax.reduce(indices.running_mean(joined["o3"], 8)[hours]))
    covered = int(np.isfinite([values[hours] for values in joined.values()]).any(0).sum())
    return {
        "date": date,
        "hours": covered,
        "pollutants": pollutants,
        "european": european.day(hours) if european.rows else None,
        "us": us.day(hours) if us.rows and covered >= DAY_HOURS_NEEDED else None,
    }
