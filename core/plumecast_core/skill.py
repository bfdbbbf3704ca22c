"""Live skill: sums over scored hours, and the scores that follow from them."""

from typing import Annotated

import numpy as np
from pydantic import Field

from plumecast_core.hours import HORIZON
from plumecast_core.replies import Reply
from plumecast_core.variables import POLLUTANTS

# For each rival: the hours that it covers, its absolute error, and ours in those same hours.
SUMS = ("hours", "absolute", "squared", "signed", "covered")
RIVALS = ("persistence", "cams")
SHAPE = (len(SUMS) + 3 * len(RIVALS), HORIZON, len(POLLUTANTS))


class Rival(Reply):
    hours: int
    mae: float
    ratio: float | None
    """Our MAE over its MAE, in the hours that both cover. Under 1, ours is better."""


class Score(Reply):
    hours: int
    """Pairs of a forecast and a measurement. A measured hour has up to 48 forecasts."""
    mae: Annotated[float, Field(examples=[7.0])]
    rmse: float
    bias: float
    """Forecast minus measurement."""
    coverage: Annotated[float, Field(examples=[0.8])]
    """The share of measurements inside the 80 % interval."""
    persistence: Rival | None
    """The last measurement before the issue."""
    cams: Rival | None


def summed(
    measured: np.ndarray, lower: np.ndarray, value: np.ndarray, upper: np.ndarray, *rivals: np.ndarray
) -> np.ndarray:
    """SHAPE, from arrays of [issue, lead, POLLUTANTS] that have NaN where there is nothing."""
    error = value - measured
    terms = [error == error, abs(error), error**2, error, (lower <= measured) & (measured <= upper)]
    for rival in rivals:
        theirs = abs(rival - measured) + 0 * error
        terms += [theirs == theirs, theirs, abs(error) + 0 * theirs]
    return np.array([np.nansum(term, 0, float) for term in terms])


def score(sums: np.ndarray) -> Score | None:
    """From one column of sums. None where nothing has been scored."""
    hours, absolute, squared, signed, covered, *rest = sums.tolist()
    if hours < 0.5:
        return None
    return {
        "hours": round(hours),
        "mae": round(absolute / hours, 2),
        "rmse": round(max(squared / hours, 0) ** 0.5, 2),
        "bias": round(signed / hours, 2),
        "coverage": round(covered / hours, 3),
        "persistence": _rival(*rest[:3]),
        "cams": _rival(*rest[3:]),
    }


def _rival(hours: float, theirs: float, ours: float) -> Rival | None:
    if hours < 0.5:
        return None
    ratio = round(ours / theirs, 3) if theirs > 1e-6 else None
    return {"hours": round(hours), "mae": round(theirs / hours, 2), "ratio": ratio}
