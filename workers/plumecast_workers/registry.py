"""Training on the stored record, and deciding which model serves."""

import logging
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
from plumecast_models.conditions import Conditions, under
from plumecast_models.contest import EPISODE_NOISE, FAIR_HOURS, Contender, episode_ratio, error_ratio
from plumecast_models.forecaster import Forecaster
from plumecast_models.model import Model
from plumecast_models.recipes import Recipe, recipe_named
from plumecast_models.record import Record
from plumecast_models.training import VALIDATION_HOURS, train
from plumecast_workers import retraining
from plumecast_workers.alerts.risks import Assessor
from plumecast_workers.forecasting import Serving
from plumecast_workers.records import training_record

log = logging.getLogger(__name__)


class Verdict(NamedTuple):
    bundle: Bundle
    promoted: bool
    reason: str


def configured_recipe(settings: Settings) -> Recipe:
    return recipe_named(settings.model).sized(settings.steps, settings.units, settings.members)


def load_bundle(db: Connection, model: str) -> Bundle:
    return Bundle.from_files(*models.files(db, model))


def expected_conditions(record: Record, replay: bool) -> Conditions:
    """A live model that has no archived weather forecasts to learn from must still expect their errors."""
    return "observed" if replay or record.weather_archive is not None else "degraded"


def load_serving(deployment: Deployment) -> Serving:
    """A damaged model gives way to the one that served before it. With none left, a new one is trained."""
    store = deployment.store
    while True:
        with store.read() as db:
            if not (model := models.serving(db).current):
                raise PlumecastError("There is no model; one is being trained.")
            try:
                bundle = load_bundle(db, model)
                return Serving(Forecaster(bundle, deployment.settings.backend), Assessor(bundle.trajectories()))
            except PlumecastError:
                if not isinstance(damage := _loaded(db, model), str):
                    raise  # the back end is at fault
        log.error("%s It is taken out of service.", damage)
        with store.write(lock="serving") as db:
            models.withdraw(db, model)
            retraining.want(db, "damage")


def _loaded(db: Connection, model: str) -> Contender | str:
    """Or what is wrong with it."""
    try:
        bundle = load_bundle(db, model)
        return Contender(bundle.manifest, bundle.load())
    except PlumecastError as error:
        return str(error)


def train_model(
    deployment: Deployment,
    recipe: Recipe,
    progress: Callable[[float], None],
    cause: retraining.Cause | None = None,
    replacing: str | None = None,
) -> Verdict:
    """Trains and stores a model, and promotes it if it beats the one that serves.

    `replacing` names a quick first model, which gives way to a better one even where promotion is manual.
    """
    store, settings = deployment.store, deployment.settings
    device = training_device(settings.device)
    with store.read() as db:
        replay = state.replay(db)
        record = training_record(db, replay.start if replay and cause in (None, "record") else store.now(db))
    conditions = partial(under, expected_conditions(record, bool(replay)))
    # After drift, the challenger must have seen some of the changed air before it is judged on the rest.
    held_out = FAIR_HOURS if cause == "drift" else VALIDATION_HOURS
    bundle, checked = train(record, recipe, settings.seed, device, progress, conditions, validation_hours=held_out)
    with store.write() as db:
        files = models.Files(bundle.manifest.model_dump_json(), bundle.weights, bundle.onnx)
        models.add(db, bundle.id, files, bundle_summary(bundle), store.clock())
        retraining.note_trained(db, store.now(db))
    while True:  # judged again if an operator or another trainer changed the model meanwhile
        with store.read() as db:
            serving = models.serving(db)
            manual = settings.promotion == "manual" and serving.current != replacing
            wins, reason = _judge(db, bundle, checked, serving, record, manual)
        with store.write(lock="serving") as db:
            if models.serving(db) == serving:
                if wins:
                    models.promote(db, bundle.id, pin=False)
                return Verdict(bundle, wins, reason)


def _judge(
    db: Connection, bundle: Bundle, checked: Model, serving: models.Serving, record: Record, manual: bool
) -> tuple[bool, str]:
    if not serving.current:
        return True, "it is the first model"
    if serving.current == bundle.id:
        return False, "it is the very model that serves"
    if serving.pinned:
        return False, f"{serving.current} is pinned"
    if isinstance(current := _loaded(db, serving.current), str):
        return True, f"{serving.current} is damaged"
    recent = error_ratio(Contender(bundle.manifest, checked), current, record)
    reason = f"its validation error is {recent:.1%} of that of {serving.current}"
    if recent >= 1:
        return False, reason
    episodes = episode_ratio(Contender(bundle.manifest, bundle.load()), current, record)
    reason += f", and {episodes:.1%} in past episodes"
    return (False, f"promotion is manual; {reason}") if manual else (episodes <= EPISODE_NOISE, reason)


def bundle_summary(bundle: Bundle) -> dict[str, Any]:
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
