"""Honest uncertainty: intervals that hold 80 % of the hours, and the trajectories of a model's errors."""

import torch
from torch import Tensor

from plumecast_core.hours import HORIZON

TAIL = 0.1
MARGIN = 0.005  # for each tail: widths that are fitted to the past cover a little less of the future
PRIOR_CASES = 20  # the weight of leaving a width as it is
LEAD_BANDS = ((0, 1), (1, 3), (3, 8), (8, 24), (24, HORIZON))
SMOOTHING = 0.5  # the weight of the hours before and after
TRAJECTORIES = 501  # so that three of them lie exactly on the 10th, 50th and 90th percentiles


def widths(predicted: Tensor, measured: Tensor) -> Tensor:
    """By how much to stretch the reach below and above the median: [side, lead, 1, pollutant].

    `predicted` is [(lower, median, upper), lead, window, pollutant]; both arguments are anomalies.
    """
    lower, median, upper = predicted
    excess = torch.stack([(median - measured) / (median - lower), (measured - median) / (upper - median)])
    result = torch.ones(2, HORIZON, 1, measured.shape[-1])
    for first, end in LEAD_BANDS:
        pooled = excess[:, first:end].flatten(1, 2)
        cases = (pooled == pooled).sum(1)
        width = pooled.nanquantile(1 - TAIL + MARGIN, 1).nan_to_num(1).clamp(0.05, 20)
        result[:, first:end] = (width ** (cases / (cases + PRIOR_CASES)))[:, None, None]
    return result


def stretched(predicted: Tensor, widths: Tensor) -> Tensor:
    lower, median, upper = predicted
    return torch.stack([median - (median - lower) * widths[0], median, median + (upper - median) * widths[1]])


def trajectories(predicted: Tensor, measured: Tensor) -> Tensor:
    """[pollutant, trajectory, lead], as `plumecast_core.uncertainty` describes them.

    Each keeps the ranks of a real window's errors, and takes its sizes from the errors of all windows (the
    Schaake shuffle, Clark et al. 2004), so every lead has the same smooth distribution.
    """
    lower, median, upper = predicted
    errors = (measured - median) / torch.where(measured < median, median - lower, upper - median)
    shares = torch.linspace(0, 1, TRAJECTORIES)
    result = []
    for windows in errors.permute(2, 1, 0):
        known = windows[windows == windows]
        sizes = (
            known.quantile(shares.clamp(0.001, 0.999))
            if len(known) > HORIZON
            else torch.special.ndtri(shares.clamp(0.001, 0.999))
        )
        low, middle, high = sizes[[round(share * (TRAJECTORIES - 1)) for share in (TAIL, 0.5, 1 - TAIL)]]
        sizes = (sizes - middle) / torch.where(sizes < middle, middle - low, high - middle).clamp(min=1e-6)
        gaps = windows.isnan().sum(1)
        fullest = gaps.argsort(stable=True)[: max(int((gaps <= HORIZON // 4).sum()), 1)]
        chosen = windows[fullest[torch.arange(TRAJECTORIES) % len(fullest)]]
        chosen = chosen.where(chosen == chosen, chosen.nanmean(1, keepdim=True)).nan_to_num()
        # Errors on hours that a model has trained on are more ragged than its real ones.
        padded = torch.nn.functional.pad(chosen, (1, 1), "replicate")
        chosen = chosen + SMOOTHING * (padded[:, :-2] + padded[:, 2:])
        result.append(sizes[chosen.argsort(dim=0, stable=True).argsort(dim=0)])
    return torch.stack(result)
