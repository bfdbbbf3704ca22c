"""The training loop of one network."""

import copy
import math
from collections.abc import Callable

import torch
from torch import Generator, Tensor

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_models.calibration import TAIL
from plumecast_models.conditions import roughen
from plumecast_models.model import Model
from plumecast_models.network import Seq2Seq, median_and_reach
from plumecast_models.record import Record
from plumecast_models.validation import HeldOut, measured_hours
from plumecast_models.windows import Windows

Conditions = Callable[[Windows, Generator], Windows]
Batch = tuple[Tensor, Tensor, Tensor, Tensor]  # history, future, station, outcomes

WARM_UP = 50  # steps
AVERAGING = 0.995  # the weights that are kept are a moving average
CHECKS = 10
CHECK_WINDOWS = 256
PATIENCE = 3  # checks
TOLERANCE = 1.04  # a few weeks of validation cannot tell smaller differences from chance
BOUNDS_WEIGHT = 0.5


class Lessons:
    """What all members of a model learn from and are checked on."""

    def __init__(self, model: Model, record: Record, sample: HeldOut, conditions: Conditions | None) -> None:
        self.model, self._conditions = model, conditions
        self._cutter = model.cutter(record)
        self._stations, self._issues = measured_hours(record)
        windows = sample.windows[:CHECK_WINDOWS]
        self.check: Batch = (
            *model.inputs(windows),
            model.scaling.anomaly(sample.measured[:, :CHECK_WINDOWS], windows.station),
        )

    def batch(self, random: Generator) -> Batch:
        recipe = self.model.recipe
        chosen = torch.randint(len(self._issues), (recipe.batch,), generator=random)
        stations, issues = self._stations[chosen], self._issues[chosen]
        windows = self._cutter.cut(stations, issues)
        if self._conditions:
            windows = self._conditions(windows, random)
        windows = roughen(windows, recipe.weather_noise, random)
        return *self.model.inputs(windows), self._cutter.outcomes(stations, issues)

    def loss(self, network: Seq2Seq, batch: Batch) -> Tensor:
        """Only measured hours count, and each pollutant counts the same."""
        device = network.output.weight.device
        history, future, station, outcomes = (part.to(device) for part in batch)
        inputs = history, future, network.embedding(station)
        half = network.training and _has_bfloat16(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            output = network(*(part.bfloat16() if half else part for part in inputs)).float()
        median, below, above = median_and_reach(output, network.outputs)
        error = outcomes.nan_to_num() - median
        loss = error.abs() if self.model.recipe.loss == "absolute" else error.square()
        if network.shape.bounds:
            loss = loss + BOUNDS_WEIGHT * (
                _pinball(error.detach() + below, TAIL) + _pinball(error.detach() - above, 1 - TAIL)
            )
        weight = (outcomes == outcomes) * self._worth(median.detach(), batch[2])
        return ((loss * weight).sum((0, 1)) / (weight.sum((0, 1)) + HORIZON)).mean()

    def _worth(self, median: Tensor, station: Tensor) -> Tensor:
        """An error in a square root costs more µg/m³ at a high level; this goes halfway toward that."""
        scaling = self.model.scaling
        if scaling.power == 1:
            return torch.ones_like(median)
        centre, spread = (level.to(median.device) for level in scaling.levels(torch.cat([torch.tensor([0]), station])))
        level = (centre[1:] + spread[1:] * median).clamp(min=0) / centre[0].clamp(min=0.1)
        return spread[1:] / spread[0] * (level + 0.2).sqrt()


def fit(network: Seq2Seq, lessons: Lessons, seed: int, stepped: Callable[[int], bool]) -> int:
    """Trains in place and returns the steps that the kept weights had. Stops once `stepped` says False."""
    recipe = lessons.model.recipe
    random = Generator().manual_seed(seed)
    average = copy.deepcopy(network).eval()
    network.generator = Generator(network.output.weight.device).manual_seed(seed)
    weights: list[Tensor] = [weight for weight in network.train().parameters() if weight.requires_grad]
    averaged: list[Tensor] = [weight for weight in average.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)
    lowest, kept, kept_steps, worse = math.inf, None, 0, 0

    for step in range(1, recipe.steps + 1):
        rate = min(step / min(WARM_UP, recipe.steps / 4), 1, (1 - step / recipe.steps) / 0.7 + 0.02)
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * rate
        optimiser.zero_grad()
        lessons.loss(network, lessons.batch(random)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        network.constrain()
        with torch.no_grad():
            torch._foreach_lerp_(averaged, weights, max(1 - AVERAGING, min(1, 4 / step)))
            if step % max(recipe.steps // CHECKS, WARM_UP) == 0 or step == recipe.steps:
                loss = float(lessons.loss(average, lessons.check))
                lowest, worse = min(lowest, loss), worse + 1
                if loss <= TOLERANCE * lowest:
                    kept, kept_steps, worse = copy.deepcopy(average.state_dict()), step, 0
        if not stepped(step):
            return step
        if worse == PATIENCE:
            break
    if kept is None:
        raise PlumecastError("Training diverged: its validation loss is not a number.")
    network.generator = None
    network.eval().load_state_dict(kept)
    return kept_steps


def _pinball(error: Tensor, level: float) -> Tensor:
    return torch.maximum(level * error, (level - 1) * error)


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware it halves a step's time and costs no accuracy; emulated, it is slower than float32."""
    return device.type == "cpu" and any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
