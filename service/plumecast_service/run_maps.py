"""One hour of a workbench run's forecast, as maps."""

import numpy as np

from plumecast_core.forecast_reply import listed, rounded
from plumecast_core.interpolation import Floats, Method
from plumecast_core.replies import Reply, Stamp
from plumecast_core.workbench import Frames, Spatial
from plumecast_service.map_grid import GridReply, map_grid

GRID = 48  # cells a side


class MapLayer(Reply):
    at_stations: list[float | None]
    values: list[list[float | None]]
    """A row for each latitude."""


class MapsReply(GridReply):
    time: Stamp
    stations: list[str]
    layers: dict[str, MapLayer]
    """`forecast`, `measured`, `error` (their difference) and `spread` (the standard deviation over the 48 hours)."""
    residuals: Spatial | None
    """Moran's I and LISA of the errors."""


def maps(frames: Frames, lead: int, method: Method) -> MapsReply:
    places, forecasts = np.array(frames["places"]), np.array(frames["forecast"], float)
    forecast, measured, spread = forecasts[lead - 1], np.array(frames["measured"][lead - 1], float), forecasts.std(0)
    grid, described = map_grid(places, GRID)

    def field(values: Floats) -> Floats:
        known = np.isfinite(values)
        return grid.filled(method, places[known], values[known]) if known.any() else np.full((GRID, GRID), np.nan)

    truth = field(measured)
    layers = {
        "forecast": (forecast, field(forecast)),
        "measured": (measured, truth),
        # Interpolation never goes below zero, so the error is the difference of two fields on the same stations.
        "error": (forecast - measured, field(forecast + 0 * measured) - truth),
        "spread": (spread, field(spread)),
    }
    return {
        "time": frames["time"][lead - 1],
        "stations": frames["stations"],
        **described,
        "layers": {
            name: {"at_stations": listed(rounded(points)), "values": [*map(listed, rounded(cells))]}
            for name, (points, cells) in layers.items()
        },
        "residuals": frames["residuals"][lead - 1],
    }
