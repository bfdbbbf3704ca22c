"""The training loop of one network.

It first learns from the time before the validation period, and stops early if that period gets worse. Then
it finishes on the whole record: a few years hold few examples of each season, and the newest matter most.
"""

import copy
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Generator, Tensor

from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_models.lessons import Lessons
from plumecast_models.network import Network
from plumecast_models.networks.regressions import Regression
from plumecast_models.recipes import Recipe

CHECKED_SHARE = 0.65  # of the steps
WARM_UP = 50  # steps
AVERAGING = 0.995  # the weights that are kept are a moving average
CHECKS = 8
PATIENCE = 3  # checks
TOLERANCE = 1.04  # a few weeks of validation cannot tell smaller differences from chance
MUON_RATE = 0.015
MUON_DECAY = 0.5


class Fitted(NamedTuple):
    steps: int
    checked: dict[str, Tensor]  # the weights before they saw the validation period


def fit(network: Network, lessons: Lessons, optimiser: str, seed: int, stepped: Callable[[int], bool]) -> Fitted:
    """Trains in place, for as long as `stepped` says True."""
    recipe = lessons.model.recipe
    random = Generator().manual_seed(seed)
    if isinstance(network, Regression):
        return _fit_regression(network, lessons, random, stepped)
    average = copy.deepcopy(network).eval()
    network.generator = Generator(network.head.output.weight.device).manual_seed(seed)
    weights: list[Tensor] = [weight for weight in network.train().parameters() if weight.requires_grad]
    averaged: list[Tensor] = [weight for weight in average.parameters() if weight.requires_grad]
    optimisers = _optimisers(network, recipe, optimiser)

    def learn(step: int, done: float, with_validation: bool) -> None:
        network.zero_grad()
        lessons.loss(network, lessons.batch(random, with_validation, done)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        rate = min(step / min(WARM_UP, recipe.steps / 4), 1, (1 - done) / 0.7 + 0.02)
        for each in optimisers:
            for group in each.param_groups:
                group["lr"] = each.defaults["lr"] * rate
            each.step()
        network.constrain()
        with torch.no_grad():
            torch._foreach_lerp_(averaged, weights, max(1 - AVERAGING, min(1, 4 / step)))
        if not stepped(step):
            raise Interrupted

    planned = math.ceil(CHECKED_SHARE * recipe.steps)
    lowest, kept, worse = math.inf, None, 0
    for step in range(1, planned + 1):
        learn(step, step / recipe.steps, False)
        if step % max(planned // CHECKS, WARM_UP) == 0 or step == planned:
            with torch.no_grad():
                loss = float(lessons.loss(average, lessons.check))
            lowest, worse = min(lowest, loss), worse + 1
            if loss <= TOLERANCE * lowest:
                kept, worse = Fitted(step, copy.deepcopy(average.state_dict())), 0
            if worse == PATIENCE:
                break
    if kept is None:
        raise PlumecastError("Training diverged: its validation loss is not a number.")
    if worse:
        network.load_state_dict(kept.checked)
        average.load_state_dict(kept.checked)
    rest = (recipe.steps - planned) * kept.steps // planned
    for step in range(1, rest + 1):
        learn(kept.steps + step, CHECKED_SHARE + (1 - CHECKED_SHARE) * step / rest, True)
    network.generator = None
    network.eval().load_state_dict(average.state_dict())
    return Fitted(kept.steps + rest, kept.checked)


def _fit_regression(network: Regression, lessons: Lessons, random: Generator, stepped: Callable[[int], bool]) -> Fitted:
    """On all its batches at once, from the time before the validation period."""
    recipe = lessons.model.recipe
    batches = [lessons.batch(random, False) for _ in range(recipe.steps)]
    if not stepped(recipe.steps // 4):
        raise Interrupted
    history, future, outcomes = (
        torch.cat([getattr(batch, part) for batch in batches], 1) for part in ("history", "future", "outcomes")
    )
    network.fit(history, future, outcomes, recipe.weight_decay)
    return Fitted(recipe.steps, network.state_dict())


def _optimisers(network: Network, recipe: Recipe, name: str) -> list[torch.optim.Optimizer]:
    """Muon takes only the inner weight matrices. Selection and loss weights have their own penalties, and no decay."""
    weights = {key: weight for key, weight in network.named_parameters() if weight.requires_grad}
    free = [weights.pop(key) for key in list(weights) if key.startswith(("selection.", "log_weights"))]
    inner = [
        weights.pop(key)
        for key, weight in list(weights.items())
        if name == "muon" and weight.ndim == 2 and key not in ("embedding.weight", "head.output.weight")
    ]
    groups: list[dict[str, Any]] = [{"params": [*weights.values()]}, {"params": free, "weight_decay": 0}]
    adam = torch.optim.AdamW(groups, recipe.learning_rate, (0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)
    return [adam, torch.optim.Muon(inner, MUON_RATE, MUON_DECAY, momentum=0.9)] if inner else [adam]
