"""What a model's networks learn from: batches of windows, and the loss on them."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Generator, Tensor

from plumecast_core.hours import HORIZON
from plumecast_models.calibration import TAIL
from plumecast_models.conditions import roughen
from plumecast_models.model import Model
from plumecast_models.network import Network, median_and_reach
from plumecast_models.record import Record
from plumecast_models.scaling import UNKNOWN_STATION
from plumecast_models.validation import HeldOut, measured_hours
from plumecast_models.windows import Windows

Conditions = Callable[[Windows, Generator], Windows]

CHECK_WINDOWS = 256
BOUNDS_WEIGHT = 0.5
TEACHING_SHARE = 0.3  # of the steps, over which scheduled sampling hands over to the network's own forecasts
EARLY_HOURS = 1.5  # without more weight, the first leads are lost among the 48 and fall behind persistence
CATCH_UP = 3  # how much more often the validation period is drawn, once it may be


class Batch(NamedTuple):
    history: Tensor
    future: Tensor
    station: Tensor
    outcomes: Tensor
    hints: Tensor | None = None  # the outcomes that scheduled sampling feeds back


class Lessons:
    """Hours from `split` on are for validation."""

    def __init__(
        self, model: Model, record: Record, split: int, sample: HeldOut, conditions: Conditions | None
    ) -> None:
        self.model, self._split, self._conditions = model, split, conditions
        self._cutter = model.cutter(record)
        cases = torch.stack(measured_hours(record), 1)
        self._before = cases[cases[:, 1] < split]
        self._all = torch.cat([self._before, *[cases[cases[:, 1] >= split]] * CATCH_UP])
        self.check = Batch(*model.inputs(sample.windows[:CHECK_WINDOWS]), sample.outcomes(model)[:, :CHECK_WINDOWS])

    def batch(self, random: Generator, with_validation: bool, done: float = 1.0) -> Batch:
        """`done` is the share of training that is behind."""
        recipe, cases = self.model.recipe, self._all if with_validation else self._before
        stations, issues = cases[torch.randint(len(cases), (recipe.batch,), generator=random)].T
        windows, outcomes = self._cutter.cut(stations, issues), self._cutter.outcomes(stations, issues)
        if not with_validation:
            outcomes[issues + torch.arange(recipe.horizon)[:, None] >= self._split] = torch.nan
        if self._conditions:
            windows = self._conditions(windows, random)
        batch = Batch(*self.model.inputs(roughen(windows, recipe.weather_noise, random)), outcomes)
        if (taught := recipe.teaching * (1 - done / TEACHING_SHARE)) > 0:
            own = torch.rand(*outcomes.shape[:2], 1, generator=random) >= taught
            return batch._replace(hints=outcomes.masked_fill(own, torch.nan))
        return batch

    def loss(self, network: Network, batch: Batch) -> Tensor:
        """Only measured hours count, and each pollutant counts the same."""
        device = network.head.output.weight.device
        history, future, station, outcomes = (part.to(device) for part in batch[:4])
        hints = None if batch.hints is None else batch.hints.to(device)
        inputs = history, future, network.embedding(station)
        half = network.training and not network.shape.feedback and _has_bfloat16(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            output = network(*(part.bfloat16() if half else part for part in inputs), hints).float()
        median, below, above = median_and_reach(output[: len(outcomes)], network.outputs)
        error = outcomes.nan_to_num() - median
        loss = error.abs() if self.model.recipe.loss == "absolute" else error.square()
        if network.shape.bounds:
            bounds = _pinball(error.detach() + below, TAIL) + _pinball(error.detach() - above, 1 - TAIL)
            loss = loss + BOUNDS_WEIGHT * bounds
        if network.training and network.log_weights is not None:  # the wrapped loss: o · loss − log o
            loss = network.log_weights.exp() * loss - network.log_weights
        weight = (outcomes == outcomes) * self._worth(median.detach(), batch.station)
        early = torch.exp(-torch.arange(len(weight), device=device) / EARLY_HOURS)[:, None, None]
        weight = weight * (1 + self.model.recipe.early_weight * early)
        loss = ((loss * weight).sum((0, 1)) / (weight.sum((0, 1)) + HORIZON)).mean()
        if network.training and (masks := network.selected_inputs()):
            loss = loss + network.shape.selection * sum(mask.sum() for mask in masks) / len(outcomes)
        return loss

    def _worth(self, median: Tensor, station: Tensor) -> Tensor:
        """An error in a square root costs more µg/m³ at a high level; this goes halfway toward that."""
        scaling = self.model.scaling
        if scaling.power == 1:
            return torch.ones_like(median)
        numbers = torch.cat([torch.tensor([UNKNOWN_STATION]), station])
        centre, spread = (level.to(median.device) for level in scaling.levels(numbers))
        level = (centre[1:] + spread[1:] * median).clamp(min=0) / centre[0].clamp(min=0.1)
        return spread[1:] / spread[0] * (level + 0.2).sqrt()


def _pinball(error: Tensor, level: float) -> Tensor:
    return torch.maximum(level * error, (level - 1) * error)


def _has_bfloat16(device: torch.device) -> bool:
    """In a CPU's hardware it nearly halves a step's time and costs no accuracy; emulated, it is slower."""
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
