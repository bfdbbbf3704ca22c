"""The grid that a map of a network is shaded on."""

from typing import NamedTuple

import numpy as np

from plumecast_core.compass import offsets_km
from plumecast_core.interpolation import MARGIN_KM, REACH_KM, Floats, Grid
from plumecast_core.replies import Reply
from plumecast_core.stations import distance_km

MEASURED_STATIONS = 100  # at most, whose distance to their neighbours sets the reach


class GridReply(Reply):
    latitudes: list[float]
    """Of the cells' centres, south to north."""
    longitudes: list[float]
    reach_km: float
    """How far from a station it is sensible to shade: about the width of the network's larger gaps."""


class MapGrid(NamedTuple):
    grid: Grid
    reply: GridReply


def map_grid(places: Floats, size: int) -> MapGrid:
    some = places[:: -(-len(places) // MEASURED_STATIONS)]
    km = np.sort(distance_km(some[:, :1], some[:, 1:], *places.T), 1)[:, min(2, len(places) - 1)]
    reach = round(float(np.clip(np.quantile(km, 0.9), MARGIN_KM, REACH_KM)), 1)
    wider = (reach - MARGIN_KM) / offsets_km(places[0], places[0] + 1)[::-1].clip(1)
    grid = Grid.around(np.vstack([places - wider, places + wider]), size)
    return MapGrid(
        grid, {"latitudes": grid.latitudes.tolist(), "longitudes": grid.longitudes.tolist(), "reach_km": reach}
    )
