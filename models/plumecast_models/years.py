"""The earlier years that FLC and BLC read. They travel in the bundle, so an issue needs only its own week."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

import torch
from torch import Tensor

from plumecast_core.hours import HOUR
from plumecast_models.record import Record
from plumecast_models.scaling import Scaling

YEAR = 52 * 7 * 24  # hours; whole weeks, so that the weekday stays the same
MARGIN = 60 * 24  # also kept: enough for the validation period and its windows


@dataclass(frozen=True)
class Years:
    count: int
    end: datetime
    anomalies: Tensor  # [1 + station, hour, pollutant], in half precision

    @classmethod
    def of(cls, record: Record, scaling: Scaling, count: int) -> Self:
        """`record` is the one that `scaling` was fitted to."""
        numbers = scaling.numbers([station.site for station in record.stations])
        own = scaling.anomaly(torch.from_numpy(record.pollutants[..., scaling.columns]), numbers[:, None]).half()
        return cls(count, record.time(record.hours), torch.cat([own[:1] * torch.nan, own]))

    def needed_later(self) -> Tensor:
        return self.anomalies[:, -self.count * YEAR - MARGIN :]

    def before(self, numbers: Tensor, start: datetime, issues: Tensor, hours: int) -> Tensor:
        """[hour, window, year, pollutant]. Issues count from `start`. An old model takes the newest years it has."""
        past_end = issues + (start - self.end) // HOUR
        back = (past_end / YEAR).ceil().long().clamp(min=1)[:, None] + torch.arange(self.count)
        cells = self.anomalies.shape[1] + past_end[:, None] - back * YEAR + torch.arange(-hours, 0)[:, None, None]
        values = self.anomalies[numbers[:, None], cells.clamp(min=0)].float()
        return values.masked_fill((cells < 0)[..., None], torch.nan)
