"""A network's hourly record as dense arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from plumecast_core.hours import HORIZON, HOUR
from plumecast_core.screening import stuck
from plumecast_core.stations import Station
from plumecast_core.variables import POLLUTANTS, VARIABLES, WEATHER

Array = NDArray[np.float32]
Indices = NDArray[np.int64]

LOOKBACK = 168  # hours of measurements before an issue
MIN_HOURS = 14 * 24  # to train on

# Archived weather forecasts come in three ages: issued one, two and three days ahead. With a run's
# delay of up to 6 h, each is older than what a live forecast has up to these leads.
ARCHIVE_LEADS = (18, 42, HORIZON)
EXTRAS = ("co", "so2")  # gases that a model may read, and that are not forecast


@dataclass(frozen=True)
class Record:
    """Missing values are NaN."""

    stations: Sequence[Station]
    start: datetime
    pollutants: Array  # [station, hour, POLLUTANTS]
    weather: Array  # [station, hour, WEATHER]
    # [age, station, hour, WEATHER]: what had been forecast for each hour. Where it is missing,
    # `weather` stands in for the forecast.
    weather_archive: Array | None = None
    extras: Array | None = None  # [station, hour, EXTRAS]

    @classmethod
    def from_frame(
        cls,
        stations: Sequence[Station],
        frame: pl.DataFrame,
        start: datetime | None = None,
        end: datetime | None = None,
    ) -> Self:
        """The hours from `start` until before `end`, by default all that the frame has."""
        start = start or frame.select(pl.col("time").min()).item()
        end = end or frame.select(pl.col("time").max()).item() + HOUR
        gases = EXTRAS if any(name in frame.columns and frame[name].count() for name in EXTRAS) else ()
        ids, hours = [station.id for station in stations], (end - start) // HOUR
        values = gridded(frame, ids, start, hours, POLLUTANTS + WEATHER + gases)
        pollutants, weather, extras = np.split(values, np.cumsum([len(POLLUTANTS), len(WEATHER)]), -1)
        return cls(stations, start, pollutants, weather, extras=extras if gases else None)

    @property
    def hours(self) -> int:
        return int(self.pollutants.shape[1])

    def time(self, hour: int) -> datetime:
        return self.start + int(hour) * HOUR

    def hour(self, time: datetime) -> int:
        return (time - self.start) // HOUR

    def with_measured_pollutants(self) -> Self:
        """Each station lists the pollutants that it has a value of anywhere in this record."""
        counts = np.isfinite(self.pollutants).sum(1)
        stations = [
            replace(station, pollutants=tuple(name for name, count in zip(POLLUTANTS, row, strict=True) if count))
            for station, row in zip(self.stations, counts, strict=True)
        ]
        return replace(self, stations=stations)

    def screened(self) -> Self:
        """Without the readings of stuck analysers."""
        return replace(self, pollutants=np.where(stuck(self.pollutants), np.float32(np.nan), self.pollutants))

    def between(self, first: int, end: int) -> Self:
        archive = self.weather_archive
        return replace(
            self,
            start=self.time(first),
            pollutants=self.pollutants[:, first:end],
            weather=self.weather[:, first:end],
            weather_archive=None if archive is None else archive[:, :, first:end],
            extras=None if self.extras is None else self.extras[:, first:end],
        )


def gridded(
    frame: pl.DataFrame, stations: Sequence[str], start: datetime, hours: int, variables: Sequence[str]
) -> Array:
    """A frame's values as [station, hour, variable]. Impossible readings become NaN."""
    ids = pl.Enum(stations)
    rows = frame.with_columns(
        pl.col("station").cast(ids, strict=False).to_physical(),
        hour=(pl.col("time") - start).dt.total_hours(),
    ).filter(pl.col("station").is_not_null(), pl.col("hour").is_between(0, hours - 1))
    cells = rows["station"].to_numpy().astype(np.int64) * hours + rows["hour"].to_numpy()
    grid = np.full((len(stations) * hours, len(variables)), np.nan, np.float32)
    for column, name in enumerate(variables):
        if name in rows.columns:
            values = rows[name].cast(pl.Float32).to_numpy()
            possible = (values >= VARIABLES[name].lowest) & (values <= VARIABLES[name].highest)
            grid[cells[possible], column] = values[possible]
    return grid.reshape(len(stations), hours, len(variables))
