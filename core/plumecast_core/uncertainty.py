"""Quantiles and probabilities, from a forecast's interval and its model's error trajectories.

A trajectory is one real run of 48 errors, scaled so that −1, 0 and +1 are the 10th, 50th and 90th percentiles.
Laid over a forecast, each gives one way in which the hours may go, with errors that move together as real
ones do. Any probability is then the share of those paths on which the thing happens.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import safetensors.numpy
from numpy.lib.stride_tricks import sliding_window_view

from plumecast_core.indices import Values, running_mean
from plumecast_core.results import Forecast
from plumecast_core.variables import POLLUTANTS

# The probability at which to warn. The best critical success index (CSI) lies near CSI ÷ (1 + CSI), and
# ozone is the more predictable; both figures were chosen on validation data.
WARNING_PROBABILITY = dict.fromkeys(POLLUTANTS, 0.3) | {"o3": 0.4}
ERRORS = "errors/"  # and a pollutant: the name of its trajectories among a model's weights


def read_trajectories(weights: bytes) -> dict[str, np.ndarray]:
    tensors = safetensors.numpy.load(weights)
    return {name.removeprefix(ERRORS): each.astype(float) for name, each in tensors.items() if name.startswith(ERRORS)}


@dataclass(frozen=True)
class Event:
    """A mean over `hours` is above `level` for `running` hours in a row."""

    pollutant: str
    level: float
    hours: int = 1
    running: int = 1

    def holds(self, series: Values) -> np.ndarray:
        """For each hour of the last axis, whether the event has just happened there."""
        above = (series if self.hours == 1 else running_mean(series, self.hours)) > self.level
        padded = np.pad(above, [(0, 0)] * (above.ndim - 1) + [(self.running - 1, 0)])
        return np.asarray(sliding_window_view(padded, self.running, -1).all(-1))


def paths(forecast: Forecast, pollutant: str, errors: np.ndarray) -> Values:
    """[path, hour] in µg/m³: the hours before the issue, then the forecast's. `errors` is [path, lead]."""
    before = forecast.before[:, forecast.pollutants.index(pollutant)]
    return np.hstack([np.tile(before, (len(errors), 1)), _laid_over(forecast, pollutant, errors)])


def quantiles(forecast: Forecast, pollutant: str, errors: np.ndarray, levels: Sequence[float]) -> Values:
    """[level, lead]. They never cross, and those at 0.1, 0.5 and 0.9 are the forecast's own."""
    shares = np.linspace(0, 1, len(errors))
    return _laid_over(forecast, pollutant, np.interp(levels, shares, np.sort(errors[:, 0]))[:, None])


def _laid_over(forecast: Forecast, pollutant: str, errors: np.ndarray) -> Values:
    """On the square root's scale, where errors are about symmetric."""
    column = forecast.pollutants.index(pollutant)
    lower, median, upper = (
        np.sqrt(each[:, column], dtype=float) for each in (forecast.lower, forecast.value, forecast.upper)
    )
    return np.asarray(np.maximum(median + errors * np.where(errors < 0, median - lower, upper - median), 0) ** 2)
