"""A quick trial for searches and studies: the backtest's split and issues, without its daily correction."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from torch import Tensor

from plumecast_core.hours import HORIZON
from plumecast_models import backtest, validation
from plumecast_models.model import Model
from plumecast_models.recipes import Recipe
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads


class Trial(NamedTuple):
    model: Model
    errors: Tensor  # [lead, window, pollutant], µg/m³; NaN where nothing was measured
    training_seconds: float
    forecast_seconds: float  # for all the test period's issues at once

    def mae(self) -> dict[str, float]:
        """Over the leads that are served."""
        pairs = zip(self.model.scaling.pollutants, self.errors[:HORIZON].abs().nanmean((0, 1)).tolist(), strict=True)
        return {name: round(value, 4) for name, value in pairs if np.isfinite(value)}


def stage(progress: Callable[[float], None], number: int, count: int) -> Callable[[float], None]:
    """Reports the progress of one of `count` equal stages as that of the whole."""
    return lambda share: progress((number + share) / count)


@torch_threads(1)
def trial(
    record: Record,
    recipe: Recipe,
    seed: int = 0,
    device: str = "cpu",
    progress: Callable[[float], None] = lambda share: None,
) -> Trial:
    began = time.perf_counter()
    model = backtest.train_for(record, recipe, "observed", seed, device, progress).load()
    trained = time.perf_counter()
    sample = validation.at_issues(model, record, backtest.issue_hours(record))
    errors = model.predict(sample.windows, leads=recipe.horizon)[1] - sample.measured
    return Trial(model, errors, trained - began, time.perf_counter() - trained)
