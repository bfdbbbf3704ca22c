"""Moran's I and its local form, LISA (Anselin 1995), by PySAL."""

import warnings
from importlib.util import find_spec
from typing import Any, get_args

import numpy as np

from plumecast_core.compass import offsets_km
from plumecast_core.interpolation import Floats
from plumecast_core.workbench import Cluster, Spatial

NEIGHBOURS = 4
FEWEST_STATIONS = 7
SIGNIFICANT = 0.05  # for each station's pseudo p-value, with no allowance for their number


def problem(stations: int) -> str | None:
    """Why there can be no spatial statistics, if so."""
    if stations < FEWEST_STATIONS:
        return f"Moran's I needs at least {FEWEST_STATIONS} stations."
    if not (find_spec("esda") and find_spec("libpysal")):
        return "Moran's I needs PySAL on the workers. Install the extra: pip install '.[studies]'"
    return None


class Neighbourhood:
    """`places` are [station, (latitude, longitude)]."""

    def __init__(self, places: Floats, permutations: int = 999) -> None:
        self._km = offsets_km((places[:, 0].mean(), places[0, 1]), places)
        self._permutations, self._possible = permutations, not problem(len(places))
        self._weights: dict[bytes, Any] = {}

    def autocorrelation(self, values: Floats) -> Spatial | None:
        """Among the stations that have a value."""
        known = np.isfinite(values)
        if not self._possible or known.sum() < FEWEST_STATIONS or not np.ptp(values[known]):
            return None
        import esda  # takes seconds
        from libpysal.weights import KNN

        if known.tobytes() not in self._weights:
            self._weights[known.tobytes()] = KNN(self._km[known], NEIGHBOURS, silence_warnings=True)
        weights, present = self._weights[known.tobytes()], values[known].astype(float)
        whole = esda.Moran(present, weights, permutations=0)
        # esda 2.9 asks for an argument that Moran_Local does not take yet.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            local = esda.Moran_Local(present, weights, permutations=self._permutations, keep_simulations=False, seed=0)
        clusters = np.full(len(values), None)
        clusters[known] = np.array(get_args(Cluster))[np.where(local.p_sim < SIGNIFICANT, local.q, 0)]
        return {"moran": round(float(whole.I), 3), "p_value": float(whole.p_rand), "clusters": clusters.tolist()}
