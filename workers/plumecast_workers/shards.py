"""Dividing a large network into compact parts that can be worked on apart."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from scipy.spatial import KDTree

from plumecast_core.stations import Station

SHARD_STATIONS = 250  # bounds a job's memory, and how long its write holds the database


def shard_count(stations: int, size: int | None = None) -> int:
    return max(ceil(stations / (size or SHARD_STATIONS)), 1)


def shards(network: Sequence[Station], size: int | None = None) -> list[list[Station]]:
    """Of about equal size. The same network is always cut in the same way."""

    def cut(rows: np.ndarray, parts: int) -> list[np.ndarray]:
        if parts == 1:
            return [np.sort(rows)]
        widest = np.ptp(points[rows], axis=0).argmax()
        rows = rows[points[rows, widest].argsort(kind="stable")]
        half, middle = parts // 2, len(rows) * (parts // 2) // parts
        return cut(rows[:middle], half) + cut(rows[middle:], parts - half)

    points = _on_sphere(network)
    return [[network[row] for row in rows] for rows in cut(np.arange(len(network)), shard_count(len(network), size))]


def with_neighbours(some: Sequence[Station], network: Sequence[Station], count: int) -> list[Station]:
    """`some` and the `count` nearest to each, in the network's order."""
    if len(some) == len(network):
        return list(network)
    nearest = KDTree(_on_sphere(network)).query(_on_sphere(some), min(count + 1, len(network)))[1]
    wanted = {station.id for station in some} | {network[row].id for row in np.unique(nearest).tolist()}
    return [station for station in network if station.id in wanted]


def _on_sphere(stations: Sequence[Station]) -> np.ndarray:
    latitude, longitude = np.radians([(each.latitude, each.longitude) for each in stations]).reshape(-1, 2).T
    return np.stack([np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], 1)
