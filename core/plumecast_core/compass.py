"""Directions: from one place to another, and of the wind. Bearings are degrees clockwise from north."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from plumecast_core.replies import Reply, StationId
from plumecast_core.stations import EARTH_RADIUS_KM

SECTORS = 16  # the first is centred on north


class Neighbour(Reply):
    station: StationId
    bearing: int
    """From the station forecast, in degrees clockwise from north."""
    distance_km: float
    weights: list[float]
    """The attention that it gets at each lead."""


def offsets_km(origin: ArrayLike, points: ArrayLike) -> NDArray[np.float64]:
    """[..., (east, north)] on a plane through `origin`. Both are [..., (latitude, longitude)], and broadcast."""
    north, east = np.moveaxis(np.subtract(points, origin, dtype=float), -1, 0)
    east = ((east + 180) % 360 - 180) * np.cos(np.radians(np.asarray(origin)[..., 0]))
    return np.asarray(EARTH_RADIUS_KM * np.radians(np.stack([east, north], -1)))


def bearing(east: float, north: float) -> int:
    return round(float(np.degrees(np.arctan2(east, north)))) % 360


def by_sector(directions: ArrayLike, weights: ArrayLike = 1.0) -> NDArray[np.float64]:
    """The sum of `weights` in each sector. Unknown directions are left out."""
    directions, weights = np.broadcast_arrays(directions, weights)
    known = np.isfinite(directions)
    sectors = np.round(directions[known] * SECTORS / 360).astype(int) % SECTORS
    return np.bincount(sectors, weights[known], SECTORS).astype(float)


def wind_rose(directions: ArrayLike) -> list[float]:
    """The share of hours with wind from each sector."""
    hours = by_sector(directions)
    return [round(share, 3) for share in (hours / max(hours.sum(), 1)).tolist()]


def neighbour(station: str, offset: NDArray[np.floating], weights: NDArray[np.floating]) -> Neighbour:
    return {
        "station": str(station),
        "bearing": bearing(*offset),
        "distance_km": round(float(np.hypot(*offset)), 1),
        "weights": weights.astype(float).round(3).tolist(),
    }
