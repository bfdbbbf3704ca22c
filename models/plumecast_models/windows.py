"""Cuts a record into what a forecast may see. Training, backtests and the service all come through here."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from plumecast_core.compass import offsets_km
from plumecast_core.hours import HORIZON
from plumecast_core.variables import WEATHER
from plumecast_models.calendar import calendars
from plumecast_models.imputation import Imputer
from plumecast_models.neighbours import NOBODY, Neighbours
from plumecast_models.record import ARCHIVE_LEADS, LOOKBACK, Record
from plumecast_models.scaling import Scaling
from plumecast_models.years import Years


class Nearby(NamedTuple):
    """A station's nearest neighbours, one by one."""

    values: Tensor  # [hour, window, neighbour, pollutant]: anomalies, in the same past hours as the weather
    offsets: Tensor  # [window, neighbour, (east, north)], km
    ids: np.ndarray  # [window, neighbour]; empty where there are too few


@dataclass(frozen=True)
class Windows:
    """One station and issue in each window, as [hour, window, variable]. Missing values are NaN."""

    own: Tensor  # the LOOKBACK hours before the issue, as anomalies
    neighbours: Tensor  # the same, averaged over nearby stations
    weather: Tensor  # some hours before the issue and `horizon` from it, in the units of WEATHER
    regional_weather: Tensor  # the same, averaged over the station and its neighbours
    calendar: Tensor  # the same hours
    position: Tensor  # [window, (latitude, longitude)]
    station: Tensor  # [window], numbered by the scaling
    horizon: int = HORIZON
    # The rest is there for the models that read it.
    extras: Tensor | None = None  # like `own`, of the scaling's extra gases
    estimates: Tensor | None = None  # like `own`, for its gaps
    earlier: Tensor | None = None  # [hour, window, year, pollutant], like `nearby`
    nearby: Nearby | None = None

    def __getitem__(self, some: slice) -> "Windows":
        tensors = {name: each for name, each in vars(self).items() if isinstance(each, Tensor)}
        parts = {name: each[:, some] if each.ndim >= 3 else each[some] for name, each in tensors.items()}
        nearby = self.nearby and Nearby(self.nearby.values[:, some], self.nearby.offsets[some], self.nearby.ids[some])
        return Windows(**parts, horizon=self.horizon, nearby=nearby)

    def served(self) -> "Windows":
        """Without any hours past the HORIZON that is served."""
        end = len(self.weather) - self.horizon + HORIZON
        weather, regional, calendar = (each[:end] for each in (self.weather, self.regional_weather, self.calendar))
        return replace(self, weather=weather, regional_weather=regional, calendar=calendar, horizon=HORIZON)


class WindowCutter:
    """Windows of one record. Hours count from its start; those outside it are missing."""

    def __init__(
        self,
        record: Record,
        scaling: Scaling,
        past_weather: int,
        horizon: int = HORIZON,
        nearby: int = 0,
        years: Years | None = None,
        imputer: Imputer | None = None,
    ) -> None:
        self._past_weather, self._horizon, self._years, self._start = past_weather, horizon, years, record.start
        self._length = LOOKBACK + record.hours + horizon
        self.numbers = scaling.numbers([station.site for station in record.stations])
        self._ids = np.array([*(station.id for station in record.stations), ""])
        self._position = torch.tensor([(station.latitude, station.longitude) for station in record.stations])
        self._calendar, self._place = calendars(record.stations, record.time(-LOOKBACK), self._length)

        measured = torch.from_numpy(record.pollutants[..., scaling.columns])
        own = scaling.anomaly(measured, self.numbers[:, None])
        self._own = self._padded(own)
        neighbours = Neighbours(self._position.numpy())
        self._nearest = neighbours.rows[:, :nearby]
        self._neighbours = self._padded(neighbours.mean(own))
        archive = () if record.weather_archive is None else record.weather_archive
        self._weather, *self._archive = (
            self._padded(_with_regional(torch.from_numpy(weather), neighbours))
            for weather in (record.weather, *archive)
        )
        self._extras = self._padded(scaling.extra_anomalies(record)) if scaling.extras else None
        self._estimates = self._estimated(imputer) if imputer else None

    def cut(self, stations: Tensor, issues: Tensor) -> Windows:
        """`stations` index the record's stations, and `issues` are the first forecast hours."""
        issues, around = issues.expand_as(stations), (-self._past_weather, self._horizon)
        weather = self._take(self._weather, stations, issues, *around)
        numbers, ends = self.numbers[stations], (*ARCHIVE_LEADS[:-1], self._horizon)
        for forecasts, first, end in zip(self._archive, (0, *ends), ends, strict=False):
            forecast = self._take(forecasts, stations, issues, first, end)
            leads = weather[self._past_weather :][first:end]
            leads.copy_(forecast.where(forecast.isfinite(), leads))

        def week(table: Tensor) -> Tensor:
            return self._take(table, stations, issues, -LOOKBACK, 0)

        return Windows(
            own=week(self._own),
            neighbours=week(self._neighbours),
            weather=weather[..., : len(WEATHER)],
            regional_weather=weather[..., len(WEATHER) :],
            calendar=self._take(self._calendar, self._place[stations], issues, *around),
            position=self._position[stations],
            station=numbers,
            horizon=self._horizon,
            extras=None if self._extras is None else week(self._extras),
            estimates=None if self._estimates is None else week(self._estimates),
            earlier=self._years.before(numbers, self._start, issues, self._past_weather) if self._years else None,
            nearby=self._nearby(stations, issues) if self._nearest.numel() else None,
        )

    def outcomes(self, stations: Tensor, issues: Tensor) -> Tensor:
        """The anomalies that were then measured, [lead, window, pollutant]."""
        return self._take(self._own, stations, issues, 0, self._horizon)

    def hourly_rows(self) -> Tensor:
        """What imputation works on, [station, hour, variable]: the pollutants, the neighbours' and the weather."""
        return torch.cat([self._own, self._neighbours.nan_to_num(), self._weather[..., : len(WEATHER)].nan_to_num()], 2)

    def _estimated(self, imputer: Imputer) -> Tensor:
        known = self._own.isfinite()
        gaps = (~known & known.any(1, keepdim=True)).any(-1)
        gaps[:, :LOOKBACK] = gaps[:, -self._horizon :] = False
        return torch.full_like(self._own, torch.nan).index_put_((gaps,), imputer(self.hourly_rows()[gaps]))

    def _nearby(self, stations: Tensor, issues: Tensor) -> Nearby:
        rows = self._nearest[stations]
        values = self._take(self._own, rows.clamp(min=0), issues[:, None], -self._past_weather, 0)
        offsets = torch.from_numpy(offsets_km(self._position[stations, None].numpy(), self._position[rows].numpy()))
        nobody = (rows == NOBODY)[..., None]
        return Nearby(values.masked_fill(nobody, torch.nan), offsets.float() * ~nobody, self._ids[rows.numpy()])

    def _take(self, table: Tensor, rows: Tensor, issues: Tensor, first: int, end: int) -> Tensor:
        cells = rows * self._length + issues + LOOKBACK + torch.arange(first, end).view(-1, *[1] * rows.ndim)
        return table.flatten(0, 1).index_select(0, cells.flatten()).view(*cells.shape, -1)

    def _padded(self, values: Tensor) -> Tensor:
        return torch.nn.functional.pad(values, (0, 0, LOOKBACK, self._horizon), value=torch.nan).contiguous()


def _with_regional(weather: Tensor, neighbours: Neighbours) -> Tensor:
    """One mast's weather has its own eddies; the region's says more about the air that is on its way."""
    direction = WEATHER.index("wind_direction")
    angle = weather[..., direction, None].deg2rad()
    means = neighbours.mean(torch.cat([weather, angle.sin(), angle.cos()], -1), with_own=True)
    means[..., direction] = torch.atan2(means[..., -2], means[..., -1]).rad2deg() % 360
    return torch.cat([weather, means[..., :-2]], -1)
