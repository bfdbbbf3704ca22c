"""What a model knows of its network: its variables, its stations, and their usual levels."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
import torch
from pydantic import BaseModel
from torch import Tensor

from plumecast_core.errors import PlumecastError
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.record import EXTRAS, Array, Record

MIN_HOURS = 72  # a pollutant with fewer measurements is not learnt, nor a station's level of it
MIN_WEATHER_SHARE = 0.25  # nor is a weather variable that covers less of the record
UNKNOWN_STATION = 0


class Scaling(BaseModel, frozen=True):
    """Networks work on anomalies: (concentration ** (1 / power) - centre) / spread."""

    pollutants: list[str]
    weather: list[str]
    stations: list[str]
    power: int
    centre: list[list[float]]  # [1 + station, pollutant]; the first row is the whole network's
    spread: list[list[float]]
    hours: list[list[int]]  # that were measured
    weather_mean: dict[str, float]  # in the variable's own unit
    weather_sd: dict[str, float]
    year_mean: float
    year_sd: float
    extras: dict[str, tuple[float, float]] = {}  # the mean and spread of each gas's square root

    @classmethod
    def fit(
        cls, record: Record, power: int, by_station: bool, extras: Sequence[str] = (), dropped: Sequence[str] = ()
    ) -> Self:
        counts = np.isfinite(record.pollutants).sum(1)
        kept = counts.sum(0) >= MIN_HOURS
        roots = np.ma.masked_invalid(np.maximum(record.pollutants[..., kept], 0) ** (1 / power), copy=False)
        own = by_station & (counts[:, kept] >= MIN_HOURS)
        mean, sd = roots.mean((0, 1), dtype=float).data, np.maximum(roots.std((0, 1), dtype=float).data, 0.1)
        centre = np.where(own, roots.mean(1, dtype=float).data, mean)
        spread = np.where(own, np.maximum(roots.std(1, dtype=float).data, sd / 4), sd)
        weather: dict[str, Array] = {
            name: values
            for name, values in zip(WEATHER, np.moveaxis(record.weather, -1, 0), strict=True)
            if np.isfinite(values).mean() >= MIN_WEATHER_SHARE and name not in dropped
        }
        gases = _roots(record, extras).double()
        if lacking := [
            name for name, each in zip(extras, gases.unbind(-1), strict=True) if each.isfinite().sum() < MIN_HOURS
        ]:
            raise PlumecastError(f"The record has too few measurements of {' and '.join(lacking)} to learn from.")
        years = [record.time(hour).year for hour in range(0, record.hours, 24)]
        return cls(
            pollutants=[name for name, keep in zip(POLLUTANTS, kept, strict=True) if keep],
            weather=list(weather),
            stations=[station.site for station in record.stations],
            hours=[[0] * int(kept.sum()), *counts[:, kept].tolist()],
            power=power,
            centre=np.vstack([mean, centre]).tolist(),
            spread=np.vstack([sd, spread]).tolist(),
            weather_mean={name: np.nanmean(values, dtype=float) for name, values in weather.items()},
            weather_sd={name: max(np.nanstd(values, dtype=float), 0.01) for name, values in weather.items()},
            year_mean=np.mean(years),
            year_sd=max(float(np.std(years)), 1),
            extras={
                name: (np.nanmean(each), max(np.nanstd(each), 0.1))
                for name, each in zip(extras, np.moveaxis(gases.numpy(), -1, 0), strict=True)
            },
        )

    @property
    def columns(self) -> list[int]:
        """Where the model's pollutants stand in a record."""
        return [POLLUTANTS.index(name) for name in self.pollutants]

    @cached_property
    def _tables(self) -> tuple[dict[str, int], Tensor, Tensor]:
        numbers = {station: number for number, station in enumerate(self.stations, UNKNOWN_STATION + 1)}
        return numbers, torch.tensor(self.centre), torch.tensor(self.spread)

    def numbers(self, sites: Sequence[str]) -> Tensor:
        """Each station's row in `centre`, `spread` and the network's embedding."""
        known = self._tables[0]
        return torch.tensor([known.get(site, UNKNOWN_STATION) for site in sites])

    def levels(self, numbers: Tensor) -> tuple[Tensor, Tensor]:
        """Centre and spread, each [station, pollutant]."""
        return self._tables[1][numbers], self._tables[2][numbers]

    def anomaly(self, concentration: Tensor, numbers: Tensor) -> Tensor:
        """[..., station, pollutant], from µg/m³. Readings below zero count as zero."""
        centre, spread = self.levels(numbers)
        return (concentration.clamp(min=0) ** (1 / self.power) - centre) / spread

    def concentration(self, anomaly: Tensor, numbers: Tensor) -> Tensor:
        centre, spread = self.levels(numbers)
        return (centre + spread * anomaly).clamp(min=0) ** self.power

    def share_factor(self, root: Tensor, numbers: Tensor) -> Tensor:
        """z² − z₀² = (z − z₀)(z + z₀), so this takes shares of a square root `root` to µg/m³ exactly."""
        return root + self.levels(numbers)[0] if self.power == 2 else torch.ones_like(root)

    def extra_concentrations(self, anomalies: Tensor) -> Tensor:
        mean, sd = torch.tensor([*self.extras.values()]).unbind(1)
        return (mean + sd * anomalies) ** 2

    def extra_anomalies(self, record: Record) -> Tensor:
        """[station, hour, gas]"""
        mean, sd = torch.tensor([*self.extras.values()]).unbind(1)
        return (_roots(record, [*self.extras]) - mean) / sd


def _roots(record: Record, gases: Sequence[str]) -> Tensor:
    if record.extras is None:
        return torch.full((len(record.stations), record.hours, len(gases)), torch.nan)
    return torch.from_numpy(record.extras[..., [EXTRAS.index(name) for name in gases]]).clamp(min=0).sqrt()
