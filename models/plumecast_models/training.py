"""From a record to a bundle. The same record, recipe and seed give the same weights on one kind of CPU."""

import hashlib
import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from plumecast_core.errors import PlumecastError
from plumecast_models import calibration, onnx_graph, validation
from plumecast_models.bundle import Bundle, Manifest, Sample, packed_weights
from plumecast_models.fitting import Fitted, fit
from plumecast_models.lessons import Conditions, Lessons
from plumecast_models.model import Model
from plumecast_models.recipes import Recipe
from plumecast_models.record import MIN_HOURS, Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import side_by_side, torch_threads
from plumecast_models.windows import WindowCutter
from plumecast_models.years import Years

log = logging.getLogger(__name__)

VALIDATION_HOURS = 28 * 24  # the record's last, or a fifth of a short record


class Trained(NamedTuple):
    bundle: Bundle
    checked: Model  # as it was before it saw the validation period; the bundle's scores are this one's


def train(
    record: Record,
    recipe: Recipe,
    seed: int = 0,
    device: str = "cpu",
    progress: Callable[[float], None] = lambda share: None,
    conditions: Conditions | None = None,
    validation_hours: int = VALIDATION_HOURS,
) -> Trained:
    """A model to serve. `progress` hears the share that is done, and may raise to stop."""
    recipe.require_servable()
    return train_any(record, recipe, seed, device, progress, conditions, validation_hours)


@torch_threads(1)
def train_any(
    record: Record,
    recipe: Recipe,
    seed: int,
    device: str,
    progress: Callable[[float], None],
    conditions: Conditions | None,
    validation_hours: int = VALIDATION_HOURS,
) -> Trained:
    """`train`, which also takes the baselines that cannot be served."""
    record = record.screened()
    measured = np.flatnonzero(np.isfinite(record.pollutants).any((0, 2)))
    if len(measured) < MIN_HOURS:
        raise PlumecastError(f"Training needs {MIN_HOURS} hours with measurements, and there are {len(measured)}.")
    record = record.between(measured[0], measured[-1] + 1)
    split = int(measured[-min(validation_hours, len(measured) // 5)] - measured[0])
    model = Model(recipe, Scaling.fit(record, recipe.power, recipe.station_levels, recipe.extras, recipe.dropped), seed)
    if model.years:
        model.years = Years.of(record, model.scaling, recipe.years)
    if model.imputer:
        model.imputer.fit(WindowCutter(record.between(0, split), model.scaling, 0).hourly_rows().flatten(0, 1), seed)
    sample = validation.held_out(model, record, split, conditions)
    model.network.to(device)
    fitted = _fit_members(Lessons(model, record, split, sample, conditions), seed, progress)

    checked = Model(recipe, model.scaling)
    checked.years, checked.imputer = model.years, model.imputer
    for member, each in zip(checked.network.to(device).members, fitted, strict=True):
        member.load_state_dict(each.checked)
    predicted = checked.anomalies(sample.windows)
    model.widths = calibration.widths(predicted, sample.outcomes(model))
    seasons = validation.held_out(model, record, 0, conditions)  # only the errors' shape is taken from these
    errors = calibration.trajectories(model.anomalies(seasons.windows), seasons.outcomes(model))

    model.network.cpu()
    weights = packed_weights(model, errors)
    manifest = Manifest(
        recipe=recipe,
        scaling=model.scaling,
        seed=seed,
        data_start=record.start,
        validation_start=record.time(split),
        data_end=record.time(record.hours),
        steps_taken=[each.steps for each in fitted],
        scores=validation.scores(checked, sample, predicted[1]),
        weights_sha256=hashlib.sha256(weights).hexdigest(),
        sample=Sample.take(model, record),
    )
    return Trained(Bundle(manifest, weights, _graph(model)), checked)


def _fit_members(lessons: Lessons, seed: int, progress: Callable[[float], None]) -> list[Fitted]:
    recipe, members = lessons.model.recipe, lessons.model.network.members
    done, stop = [0] * len(members), threading.Event()

    def fit_member(index: int) -> Fitted:
        def stepped(steps: int) -> bool:
            done[index] = max(done[index], steps)
            progress(sum(done) / (recipe.steps * len(members)))
            return not stop.is_set()

        optimiser = recipe.optimisers[index % len(recipe.optimisers)]
        fitted = fit(members[index], lessons, optimiser, seed * len(members) + index, stepped)
        stepped(recipe.steps)
        return fitted

    try:
        return side_by_side(fit_member, range(len(members)), lessons.model.threads)
    finally:
        stop.set()


def _graph(model: Model) -> bytes | None:
    try:
        return onnx_graph.export(model) if onnx_graph.installed() and not model.recipe.is_baseline else None
    except Exception as error:  # the weights are good, and torch can serve them
        log.warning("The model has no ONNX graph: %s", error)
        return None
