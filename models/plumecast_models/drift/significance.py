"""P-values that allow for autocorrelation, and that are never 0 or NaN."""

import numpy as np
from scipy.special import stdtr

SMALLEST = 1e-12  # no fitted tail is worth more


def permutation_p(observed: float, permuted: np.ndarray) -> float:
    """The observed statistic counts as one of the permutations (Phipson and Smyth 2010)."""
    return float(((permuted >= observed - 1e-12).sum() + 1) / (len(permuted) + 1))


def fitted_p(observed: float, null: np.ndarray, independent: float) -> float:
    """For a divergence, from its values in overlapping windows that amount to `independent` separate ones.

    A few windows put a floor under a counted p-value, which a correction for many tests would never get past.
    So a tail is fitted: the cube root of a divergence is close to normal (Wilson and Hilferty 1931). Real
    air has a longer tail than that, for which the spread is widened by a tenth.
    """
    counted = float((null >= observed - 1e-12).mean())
    roots = np.cbrt(null)
    spread = 1.1 * max(roots.std(), 0.15 * roots.mean(), 0.01) * np.sqrt((independent + 1) / (independent - 1))
    fitted = stdtr(independent - 1, (roots.mean() - np.cbrt(observed)) / spread)
    return max(counted, float(fitted), SMALLEST)


def two_sided_p(observed: float, null: np.ndarray, independent: float) -> float:
    """For a departure from zero. Its spread is read off the null's body, which earlier faults do not inflate."""
    spread = max(float(np.quantile(abs(null), 0.9)) / 1.645, 1e-9) * np.sqrt(1 + 2 / independent)
    return max(2 * float(stdtr(1.5 * independent, -abs(observed) / spread)), SMALLEST)


def discoveries(p_values: np.ndarray, weights: np.ndarray, rate: float) -> np.ndarray:
    """Benjamini and Hochberg's procedure, with weights that are fixed beforehand (Genovese et al. 2006)."""
    if not len(p_values):
        return np.zeros(0, bool)
    weighted = p_values / (weights / weights.mean())
    ordered = np.sort(weighted)
    passing = ordered[ordered <= rate * np.arange(1, len(ordered) + 1) / len(ordered)]
    return np.asarray((weighted <= passing.max(initial=0)) & (p_values < rate))
