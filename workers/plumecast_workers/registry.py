"""Training on the stored record, and deciding which model serves."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import safetensors.torch
from sqlalchemy import Connection

from plumecast_core.deployment import Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import stamp
from plumecast_core.settings import Settings
from plumecast_core.store import models, state
from plumecast_models.backends import training_device
from plumecast_models.bundle import Bundle
from plumecast_models.conditions import under
from plumecast_models.contest import error_ratio
from plumecast_models.model import Model
from plumecast_models.recipes import Recipe, recipe_named
from plumecast_models.record import Record
from plumecast_models.training import train
from plumecast_workers.records import training_record


class Verdict(NamedTuple):
    bundle: Bundle
    promoted: bool
    reason: str


def configured_recipe(settings: Settings) -> Recipe:
    return recipe_named(settings.model).sized(settings.steps, settings.units, settings.members)


def load_bundle(db: Connection, model: str) -> Bundle:
    return Bundle.from_files(*models.files(db, model))


def train_model(deployment: Deployment, recipe: Recipe, progress: Callable[[float], None]) -> Verdict:
    """Trains and stores a model, and promotes it if it beats the one that serves."""
    store, settings = deployment.store, deployment.settings
    device = training_device(settings.device)
    with store.read() as db:
        replay = state.replay(db)
        now = replay.start if replay else store.clock()
        record = training_record(db, now)
    # A live model that has no archived weather forecasts to learn from must still expect their errors.
    conditions = None if replay or record.weather_archive is not None else partial(under, "degraded")
    bundle, checked = train(record, recipe, settings.seed, device, progress, conditions)
    with store.write() as db:
        files = models.Files(bundle.manifest.model_dump_json(), bundle.weights, bundle.onnx)
        models.add(db, bundle.id, files, _summary(bundle), store.clock())
    while True:  # judged again if an operator or another trainer changed the model meanwhile
        with store.read() as db:
            serving = models.serving(db)
            wins, reason = _judge(db, bundle, checked, serving, record)
        with store.write(lock="serving") as db:
            if models.serving(db) == serving:
                if wins:
                    models.promote(db, bundle.id, pin=False)
                return Verdict(bundle, wins, reason)


def _judge(db: Connection, bundle: Bundle, checked: Model, serving: models.Serving, record: Record) -> tuple[bool, str]:
    if not serving.current:
        return True, "it is the first model"
    if serving.current == bundle.id:
        return False, "it is the very model that serves"
    if serving.pinned:
        return False, f"{serving.current} is pinned"
    try:
        current = load_bundle(db, serving.current)
        current.load()
    except PlumecastError:
        return True, f"{serving.current} is damaged"
    ratio = error_ratio(bundle.manifest, checked, current, record)
    return ratio < 1, f"its validation error is {ratio:.1%} of that of {serving.current}"


def _summary(bundle: Bundle) -> dict[str, Any]:
    """What the API lists, so that it needs no knowledge of bundles."""
    manifest = bundle.manifest
    tensors = safetensors.torch.load(bundle.weights)
    return {
        "name": manifest.recipe.name,
        "data_start": stamp(manifest.data_start),
        "validation_start": stamp(manifest.validation_start),
        "data_end": stamp(manifest.data_end),
        "members": manifest.recipe.members,
        "steps": manifest.recipe.steps,
        "parameters": sum(tensor.numel() for name, tensor in tensors.items() if "." in name),
        "onnx": bundle.onnx is not None,
        "scores": {name: score.model_dump() for name, score in manifest.scores.items()},
    }
