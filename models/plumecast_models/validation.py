"""Judging a model on hours that it has not trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Generator, Tensor

from plumecast_core.hours import HORIZON
from plumecast_models.bundle import Score
from plumecast_models.model import Model
from plumecast_models.record import LOOKBACK, Record
from plumecast_models.windows import Windows

MAX_WINDOWS = 1024


@dataclass(frozen=True)
class HeldOut:
    windows: Windows
    measured: Tensor  # [lead, window, pollutant], µg/m³

    def outcomes(self, model: Model) -> Tensor:
        return model.scaling.anomaly(self.measured, self.windows.station)


def held_out(
    model: Model, record: Record, first: int, conditions: Callable[[Windows, Generator], Windows] | None = None
) -> HeldOut:
    """A fixed sample of the stations and issues from hour `first` on."""
    random = Generator().manual_seed(0)
    stations, issues = measured_hours(record.between(first, record.hours))
    chosen = torch.randperm(len(issues), generator=random)[:MAX_WINDOWS]
    stations, issues = stations[chosen], issues[chosen] + first
    since = max(first - LOOKBACK, 0)
    windows = model.cutter(record.between(since, record.hours)).cut(stations, issues - since)
    return HeldOut(
        conditions(windows, random) if conditions else windows, measurements(model, record, stations, issues)
    )


def at_issues(model: Model, record: Record, issues: Sequence[int]) -> HeldOut:
    """Every station at each of some issues, over the model's whole horizon."""
    stations, hours = torch.cartesian_prod(torch.arange(len(record.stations)), torch.tensor(issues)).T
    measured = measurements(model, record, stations, hours, model.recipe.horizon)
    return HeldOut(model.cutter(record.screened()).cut(stations, hours), measured)


def measured_hours(record: Record) -> tuple[Tensor, ...]:
    """The stations and hours that have any pollutant's value."""
    return torch.from_numpy(np.isfinite(record.pollutants).any(-1)).nonzero().unbind(1)


def measurements(model: Model, record: Record, stations: Tensor, issues: Tensor, leads: int = HORIZON) -> Tensor:
    hours = issues + torch.arange(leads)[:, None]
    values = torch.from_numpy(record.pollutants)[stations, hours.clamp(max=record.hours - 1)]
    return values[..., model.scaling.columns].masked_fill((hours >= record.hours)[..., None], torch.nan)


def persistence(model: Model, windows: Windows) -> Tensor:
    """The last measurement, [window, pollutant]; the usual level after a week of silence."""
    age = windows.own.isfinite().flip(0).byte().argmax(0, keepdim=True)
    return model.scaling.concentration(windows.own.flip(0).gather(0, age)[0].nan_to_num(), windows.station)


def scores(model: Model, sample: HeldOut, median: Tensor | None = None) -> dict[str, Score]:
    """`median` is the model's anomalies for the sample, if they are at hand."""
    median = model.anomalies(sample.windows)[1] if median is None else median
    ours, naive = (
        (forecast - sample.measured).abs().nanmean((0, 1)).tolist()
        for forecast in (
            model.scaling.concentration(median, sample.windows.station),
            persistence(model, sample.windows),
        )
    )
    return {
        name: Score(mae=round(mae, 3), persistence_mae=round(persistence_mae, 3))
        for name, mae, persistence_mae in zip(model.scaling.pollutants, ours, naive, strict=True)
        if np.isfinite(mae)
    }
