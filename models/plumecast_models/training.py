"""From a record to a bundle. The same record, recipe and seed give the same weights on one kind of CPU."""

import hashlib
import logging
import threading
from collections.abc import Callable

import numpy as np

from plumecast_core.errors import PlumecastError
from plumecast_models import calibration, onnx_graph, validation
from plumecast_models.bundle import Bundle, Manifest, Sample, packed_weights
from plumecast_models.fitting import Conditions, Lessons, fit
from plumecast_models.model import Model
from plumecast_models.recipes import Recipe
from plumecast_models.record import Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import side_by_side, torch_threads

log = logging.getLogger(__name__)

MIN_HOURS = 14 * 24
VALIDATION_HOURS = 28 * 24  # the record's last, or a fifth of a short record


@torch_threads(1)
def train(
    record: Record,
    recipe: Recipe,
    seed: int = 0,
    device: str = "cpu",
    progress: Callable[[float], None] = lambda share: None,
    conditions: Conditions | None = None,
) -> Bundle:
    """`progress` hears the share that is done, and may raise to stop."""
    measured = np.flatnonzero(np.isfinite(record.pollutants).any((0, 2)))
    if len(measured) < MIN_HOURS:
        raise PlumecastError(f"Training needs {MIN_HOURS} hours with measurements, and there are {len(measured)}.")
    record = record.between(measured[0], measured[-1] + 1)
    split = int(measured[-min(VALIDATION_HOURS, len(measured) // 5)] - measured[0])
    past = record.between(0, split)
    model = Model(recipe, Scaling.fit(past, recipe.power, recipe.station_levels), seed)
    sample = validation.held_out(model, record, split)
    model.network.to(device)
    steps = _fit_members(Lessons(model, past, sample, conditions), seed, progress)

    outcomes = model.scaling.anomaly(sample.measured, sample.windows.station)
    model.widths = calibration.widths(model.anomalies(sample.windows), outcomes)
    scores = validation.scores(model, sample)
    model.network.cpu()
    weights = packed_weights(model)
    manifest = Manifest(
        recipe=recipe,
        scaling=model.scaling,
        seed=seed,
        data_start=record.start,
        validation_start=record.time(split),
        data_end=record.time(record.hours),
        steps_taken=steps,
        scores=scores,
        weights_sha256=hashlib.sha256(weights).hexdigest(),
        sample=Sample.take(model, record),
    )
    return Bundle(manifest, weights, _graph(model))


def _fit_members(lessons: Lessons, seed: int, progress: Callable[[float], None]) -> list[int]:
    recipe, members = lessons.model.recipe, lessons.model.network.members
    done, stop = [0] * len(members), threading.Event()

    def fit_member(index: int) -> int:
        def stepped(steps: int) -> bool:
            done[index] = steps
            progress(sum(done) / (recipe.steps * len(members)))
            return not stop.is_set()

        taken = fit(members[index], lessons, seed * len(members) + index, stepped)
        stepped(recipe.steps)
        return taken

    try:
        return side_by_side(fit_member, range(len(members)), lessons.model.threads)
    finally:
        stop.set()


def _graph(model: Model) -> bytes | None:
    try:
        return onnx_graph.export(model) if onnx_graph.installed() else None
    except Exception as error:  # the weights are good, and torch can serve them
        log.warning("The model has no ONNX graph: %s", error)
        return None
