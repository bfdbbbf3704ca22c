"""A whole study: train, find what matters, then train again without what does not."""

from collections.abc import Callable
from typing import Any

import numpy as np

from plumecast_models import backtest
from plumecast_models.options import with_options
from plumecast_models.recipes import Recipe
from plumecast_models.record import Record
from plumecast_models.relevance import CASES, relevance_study
from plumecast_models.trials import Trial, stage, trial


def study(
    record: Record,
    recipe: Recipe,
    seed: int = 0,
    device: str = "cpu",
    method: str = "lrp",
    cases: int = CASES,
    progress: Callable[[float], None] = lambda share: None,
) -> dict[str, Any]:
    """`relevance_study` of the test period, and under `pruning` both models' errors and times."""
    recipe.require_servable()
    whole = trial(record, recipe, seed, device, stage(progress, 0, 3))
    found = relevance_study(whole.model, record, backtest.first_test_hour(record), method, cases, stage(progress, 1, 3))
    if not found["drop"]:
        return found | {"pruning": None}
    name, dropped = with_options(recipe.name, {"drop": found["drop"]}), sorted([*recipe.dropped, *found["drop"]])
    pruned = trial(record, recipe.changed(name=name, dropped=tuple(dropped)), seed, device, stage(progress, 2, 3))
    change = np.mean([(pruned.mae()[key] + 1e-9) / (mae + 1e-9) for key, mae in whole.mae().items()]) - 1
    return found | {"pruning": {"models": [_row(whole), _row(pruned)], "mae_change": round(float(change), 4)}}


def _row(tried: Trial) -> dict[str, Any]:
    model = tried.model
    return {
        "name": model.recipe.name,
        "features": model.sizes.history + model.sizes.future,
        "weights": sum(weight.numel() for weight in model.network.parameters()),
        "mae": tried.mae(),
        "training_seconds": round(tried.training_seconds, 2),
        "forecast_seconds": round(tried.forecast_seconds, 2),
    }
