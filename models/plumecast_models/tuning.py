"""Bayesian search over a model's options. It never sees the backtest's test period."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from plumecast_core.errors import PlumecastError
from plumecast_core.extras import studies_package
from plumecast_models import backtest
from plumecast_models.options import options_of, with_options
from plumecast_models.recipes import Recipe, recipe_named
from plumecast_models.record import Record
from plumecast_models.trials import stage, trial

RANDOM_TRIALS = 5  # before the Gaussian process takes over
# About the ranges of Jiménez-Navarro et al. 2024: lowest, highest, and whether the scale is logarithmic.
RANGES: dict[str, tuple[float, float, bool]] = {
    "history": (6, 72, False),
    "units": (8, 64, True),
    "layers": (1, 3, False),
    "dropout": (0.0, 0.5, False),
    "rate": (3e-4, 0.02, True),
    "batch": (16, 128, True),
    "selection": (1e-5, 0.01, True),
    "alpha": (1e-3, 1.0, True),
    "depth": (2, 12, False),
}


class Tried(NamedTuple):
    name: str  # as `--model` takes it
    error: float  # the geometric mean of the pollutants' MAEs, µg/m³
    mae: dict[str, float]


def searched(recipe: Recipe) -> list[str]:
    """The options that the model takes, but for those that its name fixes."""
    fixed = {option.partition("=")[0] for option in recipe.name.split("+") if "=" in option}
    fixed |= set() if recipe.shape.selection else {"selection"}
    return [option for option in RANGES if option in options_of(recipe.shape) and option not in fixed]


def tune(
    record: Record,
    recipe: Recipe,
    trials: int,
    journal: Path,
    seed: int = 0,
    device: str = "cpu",
    progress: Callable[[float], None] = lambda share: None,
) -> list[Tried]:
    """Searches until `journal` holds so many trials of this search. Gives them all, best first.

    The first is the model as it stands. Each is tested on the end of the time before the test period.
    """
    optuna = studies_package("optuna")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    past = record.between(0, backtest.first_test_hour(record))
    if not (options := searched(recipe)):
        raise PlumecastError(f"The name {recipe.name} fixes every option that a search would try.")
    kinds = {int: optuna.distributions.IntDistribution, float: optuna.distributions.FloatDistribution}
    space = {option: kinds[type(RANGES[option][0])](*RANGES[option][:2], log=RANGES[option][2]) for option in options}
    identity = hashlib.sha256(f"{recipe!r} {seed} {past.start}".encode() + past.pollutants.tobytes()).hexdigest()
    study = optuna.create_study(storage=_storage(optuna, journal), study_name=identity, load_if_exists=True)

    def tried(candidate: Recipe, number: int) -> Tried:
        mae = trial(past, candidate, seed, device, stage(progress, number, trials)).mae()
        return Tried(candidate.name, round(geometric_mean(each + 1e-9 for each in mae.values()), 4), mae)

    def finished() -> list[Tried]:
        kept = (Tried(*each.user_attrs["result"]) for each in (study, *study.trials))
        return sorted(kept, key=lambda each: each.error)

    if not study.user_attrs:  # not as a trial: one that lacks the options would keep the Gaussian process from them
        study.set_user_attr("result", list(tried(recipe, 0)))
    for number in range(len(finished()), trials):
        # Asked of a copy and seeded by its number, a trial is the same whether or not the search was interrupted.
        with warnings.catch_warnings(action="ignore"):
            sampler = optuna.samplers.GPSampler(seed=(seed + number) % 2**32, n_startup_trials=RANDOM_TRIALS)
            copy = optuna.create_study(sampler=sampler)
            copy.add_trials(study.trials)
            asked = copy.ask(space).params
        result = tried(
            recipe_named(with_options(recipe.name, asked)).sized(recipe.steps, members=recipe.members), number
        )
        study.add_trial(
            optuna.create_trial(
                params=asked, distributions=space, value=result.error, user_attrs={"result": list(result)}
            )
        )
    return finished()


def _storage(optuna: Any, journal: Path) -> Any:
    if journal.exists() and not journal.read_bytes().startswith(b'{"op_code"') and journal.stat().st_size:
        raise PlumecastError(f"{journal} is not the journal of a search.")
    return optuna.storages.JournalStorage(optuna.storages.journal.JournalFileBackend(str(journal)))
