"""The European air quality index (2024 bands) and the US AQI (May 2024), from µg/m³. NaN in gives NaN out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from plumecast_core.units import PER_PPB

Values = NDArray[np.float64]

# ETC HE Report 2024/17: the upper limits of levels 1 to 5, on hourly values for every pollutant.
EUROPEAN_LIMITS = {
    "pm25": (5, 15, 50, 90, 140),
    "pm10": (15, 45, 120, 195, 270),
    "o3": (60, 100, 120, 160, 180),
    "no2": (10, 25, 60, 100, 150),
}
EUROPEAN_CATEGORIES = ("Good", "Fair", "Moderate", "Poor", "Very poor", "Extremely poor")
US_CATEGORIES = (
    "Good",
    "Moderate",
    "Unhealthy for Sensitive Groups",
    "Unhealthy",
    "Very Unhealthy",
    "Hazardous",
)
US_STARTS = np.array([0, 51, 101, 151, 201, 301, 501])
COVERAGE = 0.75  # a mean needs 6 of 8 hours, or 18 of 24


class UsScale(NamedTuple):
    pollutant: str
    hours: int
    step: float  # µg/m³ in the unit that the EPA truncates to
    starts: tuple[int, ...]  # where each category starts, in steps, and where the last has ended
    first_category: int = 0


US_SCALES = (
    UsScale("pm25", 24, 0.1, (0, 91, 355, 555, 1255, 2255, 3255)),
    UsScale("pm10", 24, 1, (0, 55, 155, 255, 355, 425, 605)),
    UsScale("o3", 8, PER_PPB["o3"], (0, 55, 71, 86, 106, 201)),
    UsScale("o3", 1, PER_PPB["o3"], (125, 165, 205, 405, 605), first_category=2),
    UsScale("no2", 1, PER_PPB["no2"], (0, 54, 101, 361, 650, 1250, 2050)),
)


def running_mean(values: Values, hours: int) -> Values:
    """For each hour, the mean of the `hours` that end with it, along the last axis."""
    present = ~np.isnan(values)
    sums = np.cumsum([np.where(present, values, 0), present], -1)
    sums[..., hours:] -= sums[..., :-hours].copy()
    total, count = sums
    return np.where(count >= COVERAGE * hours, total / np.maximum(count, 1), np.nan)


def european_level(pollutant: str, hourly: ArrayLike) -> Values:
    """1 to 6. A value on a limit belongs to the lower level."""
    values = np.asarray(hourly, float)
    return np.where(np.isnan(values), np.nan, 1 + np.searchsorted(EUROPEAN_LIMITS[pollutant], values))


def european_position(pollutant: str, hourly: Values) -> Values:
    """The level with a fraction, to say which of two pollutants on one level is the worse."""
    limits = (0, *EUROPEAN_LIMITS[pollutant])
    return np.asarray(np.interp(hourly, limits, range(6)) + np.maximum(hourly / limits[-1] - 1, 0))


def us_aqi(scale: UsScale, mean: ArrayLike) -> Values:
    """The AQI of a mean over the scale's own averaging time. Above 500, the last line continues."""
    steps = np.floor(np.asarray(mean, float) / scale.step + 1e-6)
    starts, index_starts = np.array(scale.starts), US_STARTS[scale.first_category :]
    line = np.clip(np.searchsorted(starts, steps, "right") - 1, 0, len(starts) - 2)
    slope = (index_starts[line + 1] - 1 - index_starts[line]) / (starts[line + 1] - 1 - starts[line])
    index = np.floor(index_starts[line] + slope * (steps - starts[line]) + 0.5)
    if scale.first_category + len(starts) < len(US_STARTS):
        index = np.minimum(index, index_starts[len(starts) - 1] - 1)  # 8 h ozone ends at 300
    return np.where(steps < starts[0], np.nan, index)


def us_category(aqi: int) -> str:
    return US_CATEGORIES[sum(aqi >= start for start in US_STARTS[1:-1].tolist())]
