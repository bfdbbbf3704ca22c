"""Making the 80 % interval hold 80 % of the hours."""

import torch
from torch import Tensor

from plumecast_core.hours import HORIZON

TAIL = 0.1
MIN_CASES = 100


def widths(predicted: Tensor, measured: Tensor) -> Tensor:
    """By how much to stretch the reach below and above the median: [side, lead, 1, pollutant].

    `predicted` is [(lower, median, upper), lead, window, pollutant]; both arguments are on the scale in which
    the reach is stretched. Neighbouring leads are pooled, and more of them further out.
    """
    lower, median, upper = predicted
    excess = torch.stack([(median - measured) / (median - lower), (measured - median) / (upper - median)])
    bands = ((0, 1), (1, 3), (3, 8), (8, 24), (24, HORIZON))
    result = torch.ones(2, HORIZON, 1, measured.shape[-1])
    for first, end in bands:
        pooled = excess[:, first:end].flatten(1, 2)
        width = pooled.nanquantile(1 - TAIL, 1).clamp(0.05, 20)
        result[:, first:end] = width.where(pooled.isfinite().sum(1) >= MIN_CASES, 1)[:, None, None]
    return result
