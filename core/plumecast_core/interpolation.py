"""Values between stations, and how far to trust them. Points are [..., (latitude, longitude)]."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from plumecast_core.compass import offsets_km
from plumecast_core.stations import distance_km

Method = Literal["nearest", "linear", "cubic", "idw", "rbf"]
Floats = NDArray[np.floating]

METHODS: tuple[Method, ...] = get_args(Method)
REACH_KM = 20  # from the nearest station; further away there is no value
IDW_STATIONS = 12
RBF_STATIONS = 48  # in a larger network, each point is fitted to this many
LEFT_OUT = 100  # stations at most, spread over the network's list
MARGIN_KM = 3  # of a grid, around the outermost stations


def interpolate(method: Method, stations: Floats, values: Floats, points: Floats) -> Floats:
    """[point, ...] from values [station, ...], which have no gaps. Never below zero; NaN beyond REACH_KM."""
    return np.maximum(_unbounded(method, stations, values, points), 0)


def _unbounded(method: Method, stations: Floats, values: Floats, points: Floats) -> Floats:
    """Linear and cubic interpolation end at the stations' hull. Outside it, the nearest station stands in."""
    from scipy import interpolate as scipy  # a third of a second, so not before it is needed
    from scipy import spatial

    origin = stations[:, 0].mean(), stations[0, 1]
    known, wanted = offsets_km(origin, stations), offsets_km(origin, points)
    flat = values.reshape(len(stations), -1).astype(float)
    km, near = map(np.asarray, spatial.KDTree(known).query(wanted, [*range(1, min(IDW_STATIONS, len(known)) + 1)]))
    result = flat[near[:, 0]]
    if method == "idw":
        weights = 1 / (km**2 + 1e-9)
        result = np.einsum("pn,pnv->pv", weights / weights.sum(1, keepdims=True), flat[near])
    elif method == "rbf":  # the smoothing lets two stations share a place
        local = RBF_STATIONS if len(known) > RBF_STATIONS else None
        result = scipy.RBFInterpolator(known, flat, local, smoothing=1e-6, kernel="linear")(wanted)
    elif method != "nearest" and len(known) >= 3:
        with suppress(spatial.QhullError):  # all on one line
            inside = scipy.griddata(known, flat, wanted, method)
            result = np.where(np.isnan(inside), result, inside)
    result[distance_km(*points.T, *stations[near[:, 0]].T) > REACH_KM] = np.nan
    return np.asarray(result.reshape(len(points), *values.shape[1:]))


def left_out(method: Method, stations: Floats, values: Floats) -> Floats:
    """Each station's values as the others give them. NaN where none is in reach, and past LEFT_OUT stations."""
    result = np.full(values.shape, np.nan)
    for row in range(0, len(stations) * (len(stations) > 1), -(-len(stations) // LEFT_OUT)):
        nearest = distance_km(*stations[row], *stations.T).argsort(stable=True)
        others = nearest[nearest != row][:RBF_STATIONS]
        # Every method is linear in the values, so its weights serve for any number of hours.
        weights = _unbounded(method, stations[others], np.eye(len(others)), stations[row, None])[0]
        result[row] = np.maximum(np.tensordot(weights, values[others], 1), 0)
    return result


def leave_one_out_error(method: Method, stations: Floats, values: Floats, truth: Floats | None = None) -> float | None:
    """The MAE of `left_out` against `truth`, or else the values. None if no station has another in reach."""
    errors = np.abs(left_out(method, stations, values) - (values if truth is None else truth))
    return round(float(np.nanmean(errors)), 2) if np.isfinite(errors).any() else None


class Grid(NamedTuple):
    latitudes: Floats  # of the cells' centres, south to north
    longitudes: Floats  # west to east

    @classmethod
    def around(cls, stations: Floats, size: int) -> "Grid":
        margin = MARGIN_KM / offsets_km(stations[0], stations[0] + 1)[::-1].clip(1)
        low, high = stations.min(0) - margin, stations.max(0) + margin
        return cls(*np.linspace(low, high, size).T.round(5))

    def filled(self, method: Method, stations: Floats, values: Floats) -> Floats:
        """[latitude, longitude, ...]"""
        points = np.stack(np.meshgrid(*self, indexing="ij"), -1)
        return interpolate(method, stations, values, points.reshape(-1, 2)).reshape(
            *points.shape[:2], *values.shape[1:]
        )
