"""Models side by side: a leaderboard, and how sure one can be that one model beats another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import stats

from plumecast_core.errors import PlumecastError
from plumecast_models.scores import scores

ROPE = 0.01  # the region of practical equivalence: errors within 1 % of each other
BLOCK_ISSUES = 7  # two weeks of a backtest; errors further apart are taken as independent
_CASE = ["station", "issued_at", "time", "pollutant"]


class Odds(NamedTuple):
    """Posterior probabilities, which add up to 1."""

    better: float
    same: float
    worse: float


def odds(differences: Sequence[float] | np.ndarray) -> Odds:
    """From independent relative differences in error, by a Bayesian t-test with a flat prior (Benavoli et al. 2017)."""
    if len(differences) < 2:
        raise PlumecastError("A comparison needs at least two forecasts.")
    posterior = stats.t(len(differences) - 1, np.mean(differences), max(float(stats.sem(differences)), 1e-9))
    better, worse = float(posterior.cdf(-ROPE)), float(posterior.sf(ROPE))
    return Odds(better, max(1 - better - worse, 0), worse)


def compare(first: pl.DataFrame, second: pl.DataFrame) -> Odds:
    """Whether the first backtest's MAE is below the second's, averaged over pollutants. Both are `Backtest.hours`."""
    both = first.join(second.select(*_CASE, other="value"), _CASE).drop_nulls("measured")
    ours, theirs = ((pl.col(name) - pl.col("measured")).abs() for name in ("value", "other"))
    issues = both["issued_at"].n_unique()
    block = (pl.col("issued_at").rank("dense") - 1) // min(BLOCK_ISSUES, max(issues // 4, 1))
    # Each block's part of the whole relative difference.
    part = (ours - theirs) / (theirs.sum().over("pollutant") + 1e-9) / pl.col("pollutant").n_unique()
    parts = both.select(block=block, part=part).group_by("block").agg(pl.col("part").sum())["part"].to_numpy()
    return odds(parts * len(parts))


def leaderboard(hours: dict[str, pl.DataFrame]) -> list[dict[str, Any]]:
    """Best first. `relative` is the MAE over the leader's, averaged over pollutants, and `odds` compare with it."""
    tables = {name: scores(each) for name, each in hours.items()}
    maes = {name: dict(table.select("pollutant", "mae").iter_rows()) for name, table in tables.items()}

    def relative(name: str, to: str) -> float:
        return float(np.mean([(mae + 1e-9) / (maes[to][key] + 1e-9) for key, mae in maes[name].items()]))

    leader = min(maes, key=lambda name: np.log([mae + 1e-9 for mae in maes[name].values()]).mean())
    return [
        {
            "name": name,
            "relative": round(relative(name, leader), 4),
            "mae": {key: round(mae, 4) for key, mae in maes[name].items()},
            "coverage": round(float(tables[name]["coverage"].to_numpy().mean()), 4),
            "odds": None
            if name == leader
            else {key: round(each, 3) for key, each in compare(hours[name], hours[leader])._asdict().items()},
        }
        for name in sorted(maes, key=lambda name: (name != leader, relative(name, leader)))
    ]
