"""Whether an analyser has repeated one value for longer than it ever does by chance."""

import numpy as np

from plumecast_models.drift.distributions import Result
from plumecast_models.drift.significance import SMALLEST

HOURS_NEEDED = 14 * 24
SILENT_HOURS = 48


def sticking(values: np.ndarray) -> Result | None:
    """The statistic is how many readings the last value has lasted. None with too little data."""
    known = values[values == values]
    if len(known) < HOURS_NEEDED or not np.isfinite(values[-SILENT_HOURS:]).any():
        return None
    starts = np.flatnonzero(np.r_[True, known[1:] != known[:-1]])
    *earlier, length = np.diff(starts, append=len(known))
    lengths, levels = np.array(earlier, int), known[starts[:-1]]
    # The share of past hours at which a run had lasted as long.
    counted = (np.maximum(lengths - length + 1, 0).sum() + (length == 1)) / (lengths.sum() + 1)
    # And a geometric tail, from runs at about this value: low readings repeat far more readily.
    alike = lengths[(abs(levels - known[-1]) <= 0.15 * abs(known[-1])) & (lengths > 1)]
    goes_on = ((alike - 2).sum() + 1) / ((alike - 1).sum() + 2)
    return Result(float(length), min(max(float(counted), float(goes_on ** max(length - 2, 0)), SMALLEST), 1.0))
