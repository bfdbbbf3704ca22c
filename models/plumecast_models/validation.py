"""Judging a model on hours that it has not trained on."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from plumecast_core.hours import HORIZON
from plumecast_models.bundle import Score
from plumecast_models.model import Model
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads
from plumecast_models.windows import Windows

MAX_WINDOWS = 1024


@dataclass(frozen=True)
class HeldOut:
    windows: Windows
    measured: Tensor  # [lead, window, pollutant], µg/m³


def held_out(model: Model, record: Record, first: int) -> HeldOut:
    """A fixed sample of the stations and issues from hour `first` on."""
    stations, issues = measured_hours(record.between(first, record.hours))
    chosen = torch.randperm(len(issues), generator=torch.Generator().manual_seed(0))[:MAX_WINDOWS]
    stations, issues = stations[chosen], issues[chosen] + first
    return HeldOut(model.cutter(record).cut(stations, issues), measurements(model, record, stations, issues))


def measured_hours(record: Record) -> tuple[Tensor, ...]:
    """The stations and hours that have any pollutant's value."""
    return torch.from_numpy(np.isfinite(record.pollutants).any(-1)).nonzero().unbind(1)


def measurements(model: Model, record: Record, stations: Tensor, issues: Tensor) -> Tensor:
    hours = issues + torch.arange(HORIZON)[:, None]
    values = torch.from_numpy(record.pollutants)[stations, hours.clamp(max=record.hours - 1)]
    return values[..., model.scaling.columns].masked_fill((hours >= record.hours)[..., None], torch.nan)


def persistence(model: Model, windows: Windows) -> Tensor:
    """The last measurement, [window, pollutant]; the usual level after a week of silence."""
    age = windows.own.isfinite().flip(0).byte().argmax(0, keepdim=True)
    return model.scaling.concentration(windows.own.flip(0).gather(0, age)[0].nan_to_num(), windows.station)


def scores(model: Model, sample: HeldOut) -> dict[str, Score]:
    ours, naive = (
        (forecast - sample.measured).abs().nanmean((0, 1)).tolist()
        for forecast in (model.predict(sample.windows)[1], persistence(model, sample.windows))
    )
    return {
        name: Score(mae=round(mae, 3), persistence_mae=round(persistence_mae, 3))
        for name, mae, persistence_mae in zip(model.scaling.pollutants, ours, naive, strict=True)
        if np.isfinite(mae)
    }


@torch_threads(1)
def error_ratio(challenger: Model, current: Model, record: Record, first: int) -> float:
    """The challenger's MAE over the current model's from hour `first`, averaged over pollutants."""
    new, old = (scores(model, held_out(model, record, first)) for model in (challenger, current))
    ratios = [new[name].mae / max(old[name].mae, 1e-3) for name in new if name in old]
    return float(np.mean(ratios)) if ratios else np.inf
