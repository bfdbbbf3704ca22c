"""Each station's nearest others. No forecast depends on a station beyond them."""

import numpy as np
import torch
from torch import Tensor

from plumecast_core.stations import distance_km

NEIGHBOURS = 16
NEIGHBOUR_REACH_KM = 100
NOBODY = -1


class Neighbours:
    def __init__(self, position: np.ndarray) -> None:
        self.rows = torch.full((len(position), NEIGHBOURS), NOBODY)  # nearest first
        for first in range(0, len(position), 512):
            km = distance_km(*position[first : first + 512].T[..., None], *position.T)
            np.fill_diagonal(km[:, first:], np.inf)
            nearest = np.argpartition(km, min(NEIGHBOURS, len(position) - 1))[:, :NEIGHBOURS]
            nearest = np.take_along_axis(nearest, np.take_along_axis(km, nearest, 1).argsort(stable=True), 1)
            nearest[np.take_along_axis(km, nearest, 1) > NEIGHBOUR_REACH_KM] = NOBODY
            self.rows[first : first + 512, : nearest.shape[1]] = torch.from_numpy(nearest)
        counts = (self.rows != NOBODY).sum(1)
        self._members, self._offsets = self.rows[self.rows != NOBODY], counts.cumsum(0) - counts

    def mean(self, values: Tensor, with_own: bool = False) -> Tensor:
        """Over those that have a value."""
        both = torch.stack([values.nan_to_num(), (values == values).float()], 1)
        sums = torch.nn.functional.embedding_bag(self._members, both.flatten(1), self._offsets, mode="sum")
        total, count = (sums.view(both.shape).add_(both) if with_own else sums.view(both.shape)).unbind(1)
        return total / count
