"""Jensen-Shannon divergence, MMD and Pearson correlation between two sets of days.

Each day is reduced to a histogram and its 24 values. Those add up, so any number of windows and
permutations is one matrix product.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, get_args

import numpy as np
from scipy.special import rel_entr

from plumecast_core.drift import Annual, Distributions, DistributionTest
from plumecast_models.drift.significance import fitted_p, permutation_p

TESTS: tuple[DistributionTest, ...] = get_args(DistributionTest)
WINDOW_DAYS = 14
RECENT_HOURS_NEEDED = 7 * 24
WINDOWS_NEEDED = 4  # separate ones, in the reference
BINS, MERGED = 48, 3  # the kernel sees fine bins; Jensen-Shannon, and readers, three at a time
PERMUTATIONS = 199
BLOCKS_NEEDED = 8  # of 14 days, that two years share


class Result(NamedTuple):
    statistic: float
    p_value: float


class Digest:
    """Of one series, [day, hour of the day]. `typical` are the values that set the bins."""

    def __init__(self, days: np.ndarray, typical: np.ndarray, variable: str) -> None:
        circular, rooted = variable == "wind_direction", variable in _SKEWED
        scaled, typical = (np.sqrt(each.clip(0)) if rooted else each for each in (days, typical[typical == typical]))
        low, lower, upper, high = np.quantile(typical, [0.005, 0.25, 0.75, 0.995])
        margin = (high - low) / 4 or 1.0
        low, high = (0, 360) if circular else (max(low - margin, 0) if rooted else low - margin, high + margin)
        edges = np.linspace(low, high, BINS + 1)
        self.edges = (edges**2 if rooted else edges)[::MERGED]
        apart = abs(edges[1:, None] - edges[1:])
        apart = 360 / np.pi * np.sin(np.radians(apart) / 2) if circular else apart
        self._kernel = np.exp(-0.5 * (apart / max(0.7 * (upper - lower), (high - low) / 16)) ** 2)

        known = days == days
        bins = (np.nan_to_num(scaled % 360 if circular else scaled) - low) / (high - low) * BINS
        cells = bins.clip(0, BINS - 1).astype(int) + BINS * np.arange(len(days))[:, None]
        counts = np.bincount(cells[known], minlength=BINS * len(days)).reshape(-1, BINS)
        # A direction has no mean; the wind's eastward part keeps its daily rhythm.
        self.rows = np.hstack([counts, np.nan_to_num(np.sin(np.radians(days)) if circular else scaled), known])
        self.hours = known.sum(1)

    def divergences(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """[test, pair], from sums of `rows`. Each is 0 for equal samples, so Pearson's is 1 − r."""
        p, q = (each[:, :BINS].clip(0) / each[:, :BINS].sum(1, keepdims=True) for each in (first, second))
        mmd = (((p - q) @ self._kernel) * (p - q)).sum(1)
        p, q = (each.reshape(len(each), -1, MERGED).sum(-1) for each in (p, q))
        shannon = (rel_entr(p, (p + q) / 2) + rel_entr(q, (p + q) / 2)).sum(1) / (2 * np.log(2))
        return np.asarray(np.stack([shannon, mmd, 1 - _correlation(first, second)]).clip(0))


_SKEWED = ("pm10", "pm25", "no", "no2", "o3", "wind_speed", "precipitation", "radiation")


def _correlation(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Of the two mean daily cycles, over the hours that both have. Two flat cycles agree."""
    both = (first[:, -24:] > 0.01) & (second[:, -24:] > 0.01)
    cycles = np.stack([each[:, -48:-24] / np.maximum(each[:, -24:], 0.01) * both for each in (first, second)])
    cycles = (cycles - cycles.sum(-1, keepdims=True) / np.maximum(both.sum(-1, keepdims=True), 1)) * both
    sizes = np.linalg.norm(cycles, axis=-1)
    flat = sizes < 1e-7
    return np.asarray(
        np.where(flat.any(0), flat.all(0), (cycles[0] * cycles[1]).sum(-1) / np.maximum(sizes.prod(0), 1e-14))
    )


def _size(test: DistributionTest, divergence: float) -> float:
    return round(float(1 - divergence if test == "pearson" else divergence), 5)


def against_reference(
    recent: np.ndarray, stretches: Sequence[np.ndarray], variable: str
) -> tuple[dict[DistributionTest, Result], Distributions] | None:
    """`recent` is WINDOW_DAYS days, and the reference some stretches of whole weeks. None with too little data.

    The null is every window of the reference against the rest of it, so it has the series' own seasons and
    autocorrelation. Those windows start on the recent one's weekday, and get its gaps.
    """
    reference = np.concatenate([np.empty((0, 24)), *stretches])
    independent = np.isfinite(reference).sum() / (24 * WINDOW_DAYS)
    if np.isfinite(recent).sum() < RECENT_HOURS_NEEDED or independent < WINDOWS_NEEDED:
        return None
    digest = Digest(np.concatenate([reference, recent]), reference, variable)
    rows, (ours, total) = (
        digest.rows[:-WINDOW_DAYS],
        (each.sum(0, keepdims=True) for each in np.split(digest.rows, [-WINDOW_DAYS])[::-1]),
    )
    ends = np.cumsum([len(each) for each in stretches])
    starts = np.concatenate(
        [np.arange(end - len(each), end - WINDOW_DAYS + 1, 7) for each, end in zip(stretches, ends, strict=True)]
    )
    windows = rows[starts[:, None] + np.arange(WINDOW_DAYS)]
    like_ours = digest.hours[-WINDOW_DAYS:] / 24 @ windows
    full = like_ours[:, :BINS].sum(1) >= 0.6 * ours[0, :BINS].sum()
    if full.sum() < WINDOWS_NEEDED + 1:
        return None
    nulls, observed = (
        digest.divergences(like_ours[full], total - windows[full].sum(1)),
        digest.divergences(ours, total)[:, 0],
    )
    results = {
        test: Result(_size(test, value), fitted_p(value, null, independent))
        for test, value, null in zip(TESTS, observed, nulls, strict=True)
    }
    now, then = (each[0, :BINS].reshape(-1, MERGED).sum(1) for each in (ours, total))
    return results, {
        "edges": digest.edges.round(3).tolist(),
        "recent": (now / now.sum()).round(4).tolist(),
        "reference": (then / then.sum()).round(4).tolist(),
        "recent_hours": int(now.sum()),
        "reference_hours": int(then.sum()),
    }


def between_years(years: dict[int, np.ndarray], variable: str) -> Annual | None:
    """Each year is its first 364 days. Two are compared in the fortnights that both have measured.

    A permutation swaps whole fortnights between them, each with its like, which keeps seasons and episodes.
    """
    days = np.concatenate([np.empty((0, 24)), *years.values()])
    if not np.isfinite(days).any():
        return None
    digest = Digest(days, days, variable)
    blocks = dict(
        zip(years, digest.rows.reshape(len(years), -1, WINDOW_DAYS, digest.rows.shape[1]).sum(2), strict=True)
    )
    annual: Annual = {test: [] for test in TESTS}
    for pair in combinations(years, 2):
        first, second = (blocks[year] for year in pair)
        shared = np.minimum(first[:, :BINS].sum(1), second[:, :BINS].sum(1)) >= RECENT_HOURS_NEEDED
        if shared.sum() >= BLOCKS_NEEDED:
            first, second = first[shared], second[shared]
            swapped = _swaps(len(first))
            moved = swapped @ (second - first)
            for test, values in zip(
                TESTS, digest.divergences(first.sum(0) + moved, second.sum(0) - moved), strict=True
            ):
                annual[test].append(
                    {
                        "years": pair,
                        "statistic": _size(test, values[0]),
                        "p_value": permutation_p(values[0], values[1:]),
                    }
                )
    return annual if annual["mmd"] else None


def _swaps(blocks: int) -> np.ndarray:
    """[permutation, block]: none, and then different ones. Swapping all is the same as none."""
    # An episode can reach into the next fortnight, so where there are enough they go in twos.
    groups = np.arange(blocks) // (2 if blocks >= 2 * BLOCKS_NEEDED else 1)
    others = 2 ** int(groups[-1]) - 1
    patterns = np.r_[0, 1 + np.random.default_rng(0).choice(others, min(PERMUTATIONS, others), replace=False)]
    return np.asarray(patterns[:, None] >> groups & 1)
