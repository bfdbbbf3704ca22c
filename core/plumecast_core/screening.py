"""Readings that are stored but not believed."""

import numpy as np
from numpy.typing import NDArray

STUCK_HOURS = 12
# Analysers report their detection limit for hours on end in clean air, so a low value needs far longer.
LOW = 10.0  # µg/m³
LOW_STUCK_HOURS = 120


def stuck(values: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Which concentrations belong to a run of one value that is too long to be real. Hours are axis 1."""
    series = np.moveaxis(values, 1, -1)
    starts = np.ones(series.shape, bool)
    starts[..., 1:] = series[..., 1:] != series[..., :-1]
    lengths = np.diff(np.flatnonzero(starts), append=starts.size).astype(np.int32)
    length = np.repeat(lengths, lengths).reshape(series.shape)
    return np.moveaxis(length >= np.where(series > LOW, np.int32(STUCK_HOURS), np.int32(LOW_STUCK_HOURS)), -1, 1)
