"""Whether a pollutant has left the level that the weather, the calendar and perhaps its neighbours explain.

Weather moves a fortnight's mean by more than most faults do. So daily logarithms are regressed on it, and the
last days' residuals are set against the weeks before. The same contrast, slid through the past year, is the null.
"""

from typing import NamedTuple

import numpy as np

from plumecast_core.variables import WEATHER
from plumecast_models.drift.distributions import WINDOW_DAYS
from plumecast_models.drift.significance import two_sided_p

HISTORY_DAYS = 364
# An analyser wanders, so a sudden fault shows best against the last weeks. The air's own level is judged on months.
BASELINE_DAYS, AIR_BASELINE_DAYS = 28, 182
SPANS = {5: 0.3, WINDOW_DAYS: 0.7}  # days, and the share of the test's level that each gets
HOURS_NEEDED = 16  # in a day
DAYS_NEEDED = 56
SEASON_DAYS_NEEDED = 300
FOLD_DAYS = 28
RIDGE = 3.0


class Departure(NamedTuple):
    ratio: float  # measured over expected
    p_value: float


class Contrast(NamedTuple):
    shift: float
    clarity: float  # its size over the usual one
    p_value: float


def daily_means(days: np.ndarray) -> np.ndarray:
    """Over the last axis."""
    count = np.isfinite(days).sum(-1)
    return np.asarray(np.nansum(days, -1) / np.where(count >= HOURS_NEEDED, count, np.nan))


def _logs(means: np.ndarray) -> tuple[np.ndarray, float]:
    """And their offset, which keeps noise near the detection limit from mattering."""
    known = means[means == means]
    offset = 0.3 * float(np.median(known)) + 0.1 if len(known) else 0.1
    return np.log(means + offset), offset


def weather_terms(weather: np.ndarray) -> np.ndarray:
    """[day, term], from [day, hour, WEATHER]."""
    named = dict(zip(WEATHER, np.moveaxis(weather, -1, 0), strict=True))
    speed, angle, temperature = named["wind_speed"], np.radians(named["wind_direction"]), named["temperature"]
    hourly = [np.log(speed + 0.5), np.sqrt(speed) * np.sin(angle), np.sqrt(speed) * np.cos(angle), temperature]
    hourly += [named["humidity"], np.sqrt(named["precipitation"]), named["radiation"], named["pressure"]]
    today = daily_means(np.stack(hourly, 1))
    yesterday = np.vstack([today[:1], today[:-1]])[:, [0, 3, 5]]
    return np.column_stack([today, yesterday, np.fmax.reduce(temperature, 1) - np.fmin.reduce(temperature, 1)])


def neighbour_terms(means: np.ndarray) -> np.ndarray:
    """[day, neighbour], from [neighbour, day]. One that is missing follows the others; NaN with under two."""
    logs = np.array([_logs(each)[0] for each in means])
    anomalies = logs - np.nanmean(logs, 1, keepdims=True)
    count = np.isfinite(anomalies).sum(0)
    common = np.nansum(anomalies, 0) / np.where(count >= 2, count, np.nan)
    return np.asarray((np.where(anomalies == anomalies, anomalies, common) + 0 * common).T)


def departure(means: np.ndarray, weather: np.ndarray, neighbours: np.ndarray | None = None) -> Departure | None:
    """All are by day, and end with the last. None with too little data."""
    logs, offset = _logs(means)
    usable = 2 * np.isfinite(weather[logs == logs]).sum(0) >= np.isfinite(logs).sum()
    usable &= np.isfinite(weather[-WINDOW_DAYS:]).any(0)
    needed = weather[:, usable] if neighbours is None else neighbours
    known = np.isfinite(logs) & np.isfinite(needed).any(1)
    past = np.flatnonzero(known[:-WINDOW_DAYS])
    if len(past) < DAYS_NEEDED:
        return None
    periods = [7, 3.5, 7 / 3, *[365.25, 365.25 / 2] * int(past[-1] - past[0] >= SEASON_DAYS_NEEDED)]
    angles = 2 * np.pi * np.arange(len(logs))[:, None] / periods
    terms = np.hstack([weather[:, usable], np.sin(angles), np.cos(angles)])
    with np.errstate(invalid="ignore", divide="ignore"):
        middle = np.nansum(terms[past], 0) / np.isfinite(terms[past]).sum(0)
        terms = np.nan_to_num(terms - middle)
    terms = (terms / (terms[past].std(0) + 1e-6)).clip(-4, 4) * (0.5 if neighbours is None else 0.15)
    if neighbours is not None:  # what they share is not shrunk, so that a change in the whole network cancels
        shared = neighbours.mean(1, keepdims=True)
        terms = np.hstack([terms, np.nan_to_num(np.hstack([20 * shared, 2 * (neighbours - shared)]))])
    expected = _out_of_sample(np.column_stack([np.full(len(logs), 100), terms]), logs, past)
    residuals = np.where(known, logs - expected, 0)
    weights = known * _precision(residuals, expected, past)
    baseline = AIR_BASELINE_DAYS if neighbours is None else BASELINE_DAYS
    found = {span: contrast for span in SPANS if (contrast := _contrast(residuals, weights, span, baseline))}
    if not found:
        return None
    span = max(found, key=lambda each: found[each].clarity)
    level = max(float(np.exp(expected[-span:][known[-span:]].mean())), 1.1 * offset)
    ratio = max(level * np.exp(found[span].shift) - offset, 0.01 * level) / (level - offset)
    return Departure(round(float(ratio), 3), min(1.0, *(each.p_value / SPANS[days] for days, each in found.items())))


def _out_of_sample(terms: np.ndarray, logs: np.ndarray, past: np.ndarray) -> np.ndarray:
    """Each past day is expected by a fit without its own weeks, as the recent days are."""
    x, y = terms[past], logs[past]
    gram, moment = x.T @ x + RIDGE * np.eye(x.shape[1]), x.T @ y
    expected: np.ndarray = terms @ np.linalg.solve(gram, moment)
    for fold in np.array_split(np.arange(len(past)), max(len(past) // FOLD_DAYS, 4)):
        own = x[fold]
        expected[past[fold]] = own @ np.linalg.solve(gram - own.T @ own, moment - own.T @ y[fold])
    return expected


def _precision(residuals: np.ndarray, expected: np.ndarray, past: np.ndarray) -> np.ndarray:
    """Clean days have the noisier logarithms, so they count for less."""
    thirds = np.array_split(past[expected[past].argsort()], 3)
    spreads = [abs(residuals[days]).mean() + 0.005 for days in thirds]
    return np.asarray(np.interp(expected, [expected[days].mean() for days in thirds], spreads) ** -2.0)


def _contrast(residuals: np.ndarray, weights: np.ndarray, span: int, baseline: int) -> Contrast | None:
    """The last `span` days against the `baseline` measured days before them."""
    days = np.flatnonzero(weights)
    count = int((days >= len(weights) - span).sum())
    if count < 0.6 * span or days[-1] < len(weights) - 3:
        return None
    weight, total = (np.cumsum(np.r_[0, each[days]]) for each in (weights, weights * residuals))
    ends = np.arange(WINDOW_DAYS + count, len(days) + 1)
    middles, starts = ends - count, np.maximum(ends - count - baseline, 0)
    recent, before = weight[ends] - weight[middles], weight[middles] - weight[starts]
    shifts = (total[ends] - total[middles]) / recent - (total[middles] - total[starts]) / before
    scores = shifts / np.sqrt(1 / recent + 1 / before)
    null = scores[days[ends - 1] < len(weights) - WINDOW_DAYS]
    p_value = two_sided_p(scores[-1], null, max(len(null) / span, 2))
    return Contrast(float(shifts[-1]), abs(float(scores[-1])) / (float(abs(null).mean()) + 1e-9), p_value)
