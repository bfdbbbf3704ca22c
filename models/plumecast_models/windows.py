"""Cuts a record into what a forecast may see. Training, backtests and the service all come through here."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from plumecast_core.hours import HORIZON
from plumecast_core.stations import distance_km
from plumecast_core.variables import WEATHER
from plumecast_models.calendar import calendars
from plumecast_models.record import ARCHIVE_LEADS, Record
from plumecast_models.scaling import Scaling

LOOKBACK = 168  # hours of measurements before an issue
NEIGHBOURS = 16
NEIGHBOUR_REACH_KM = 100


@dataclass(frozen=True)
class Windows:
    """One station and issue in each window, as [hour, window, variable]. Missing values are NaN."""

    own: Tensor  # the LOOKBACK hours before the issue, as anomalies
    neighbours: Tensor  # the same, averaged over nearby stations
    weather: Tensor  # some hours before the issue and HORIZON from it, in the units of WEATHER
    regional_weather: Tensor  # the same, averaged over the station and its neighbours
    calendar: Tensor  # the same hours
    position: Tensor  # [window, (latitude, longitude)]
    station: Tensor  # [window], numbered by the scaling

    def __getitem__(self, some: slice) -> "Windows":
        parts = {name: each[:, some] if each.ndim == 3 else each[some] for name, each in vars(self).items()}
        return Windows(**parts)


class WindowCutter:
    """Windows of one record. Hours count from its start; those outside it are missing."""

    def __init__(self, record: Record, scaling: Scaling, past_weather: int) -> None:
        self._past_weather = past_weather
        self._length = LOOKBACK + record.hours + HORIZON
        self.numbers = scaling.numbers([station.site for station in record.stations])
        self._position = torch.tensor([(station.latitude, station.longitude) for station in record.stations])
        self._calendar, self._place = calendars(record.stations, record.time(-LOOKBACK), self._length)

        measured = torch.from_numpy(record.pollutants[..., scaling.columns])
        own = scaling.anomaly(measured, self.numbers[:, None])
        self._own = _padded(own)
        neighbours = _Neighbours(self._position.numpy())
        self._neighbours = _padded(neighbours.mean(own))
        archive = () if record.weather_archive is None else record.weather_archive
        self._weather, *self._archive = (
            _padded(_with_regional(torch.from_numpy(weather), neighbours)) for weather in (record.weather, *archive)
        )

    def cut(self, stations: Tensor, issues: Tensor) -> Windows:
        """`stations` index the record's stations, and `issues` are the first forecast hours."""
        around = (-self._past_weather, HORIZON)
        weather = self._take(self._weather, stations, issues, *around)
        for forecasts, first, end in zip(self._archive, (0, *ARCHIVE_LEADS), ARCHIVE_LEADS, strict=False):
            forecast = self._take(forecasts, stations, issues, first, end)
            leads = weather[self._past_weather :][first:end]
            leads.copy_(forecast.where(forecast.isfinite(), leads))
        return Windows(
            own=self._take(self._own, stations, issues, -LOOKBACK, 0),
            neighbours=self._take(self._neighbours, stations, issues, -LOOKBACK, 0),
            weather=weather[..., : len(WEATHER)],
            regional_weather=weather[..., len(WEATHER) :],
            calendar=self._take(self._calendar, self._place[stations], issues, *around),
            position=self._position[stations],
            station=self.numbers[stations],
        )

    def outcomes(self, stations: Tensor, issues: Tensor) -> Tensor:
        """The anomalies that were then measured, [lead, window, pollutant]."""
        return self._take(self._own, stations, issues, 0, HORIZON)

    def _take(self, table: Tensor, rows: Tensor, issues: Tensor, first: int, end: int) -> Tensor:
        cells = rows * self._length + issues + LOOKBACK + torch.arange(first, end)[:, None]
        return table.flatten(0, 1).index_select(0, cells.flatten()).view(*cells.shape, -1)


def _padded(values: Tensor) -> Tensor:
    return torch.nn.functional.pad(values, (0, 0, LOOKBACK, HORIZON), value=torch.nan).contiguous()


class _Neighbours:
    """Each station's nearest others."""

    def __init__(self, position: np.ndarray) -> None:
        rows, columns = [], []
        for first in range(0, len(position), 512):
            km = distance_km(*position[first : first + 512].T[..., None], *position.T)
            np.fill_diagonal(km[:, first:], np.inf)
            nearest = np.argpartition(km, min(NEIGHBOURS, len(position) - 1))[:, :NEIGHBOURS]
            row, rank = np.nonzero(np.take_along_axis(km, nearest, 1) <= NEIGHBOUR_REACH_KM)
            rows.append(first + row)
            columns.append(nearest[row, rank])
        self._members = torch.from_numpy(np.concatenate(columns))
        self._offsets = torch.from_numpy(np.searchsorted(np.concatenate(rows), np.arange(len(position))))

    def mean(self, values: Tensor, with_own: bool = False) -> Tensor:
        """Over those that have a value."""
        both = torch.stack([values.nan_to_num(), (values == values).float()], 1)
        sums = torch.nn.functional.embedding_bag(self._members, both.flatten(1), self._offsets, mode="sum")
        total, count = (sums.view(both.shape).add_(both) if with_own else sums.view(both.shape)).unbind(1)
        return total / count


def _with_regional(weather: Tensor, neighbours: _Neighbours) -> Tensor:
    """One mast's weather has its own eddies; the region's says more about the air that is on its way."""
    direction = WEATHER.index("wind_direction")
    angle = weather[..., direction, None].deg2rad()
    means = neighbours.mean(torch.cat([weather, angle.sin(), angle.cos()], -1), with_own=True)
    means[..., direction] = torch.atan2(means[..., -2], means[..., -1]).rad2deg() % 360
    return torch.cat([weather, means[..., :-2]], -1)
