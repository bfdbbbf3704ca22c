"""A model in memory: a recipe's features and networks, with the scaling of one record."""

import threading
from collections.abc import Callable
from datetime import UTC, datetime

import numpy as np
import torch
from torch import Tensor

from plumecast_core.hours import HORIZON
from plumecast_core.stations import Station
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.network import Ensemble, Seq2Seq, median_and_reach
from plumecast_models.recipes import FEATURES, Recipe
from plumecast_models.record import Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import CORES, SMALL_UNITS, side_by_side, torch_threads
from plumecast_models.windows import WindowCutter, Windows

Run = Callable[[Tensor, Tensor, Tensor], Tensor]  # history, future, station → output, all on the CPU
BATCH = 128
_seeding = threading.Lock()  # layers draw their first weights from torch's global generator


class Model:
    def __init__(self, recipe: Recipe, scaling: Scaling, seed: int = 0) -> None:
        self.recipe, self.scaling = recipe, scaling
        self.features = FEATURES[recipe.features]()
        self.widths = torch.ones(2, HORIZON, 1, len(scaling.pollutants))  # calibrate the reach below and above
        history, future, _ = self.inputs(self.cutter(_blank_record()).cut(torch.tensor([0]), torch.tensor([0])))
        self.input_sizes = history.shape[-1], future.shape[-1]
        sizes = *self.input_sizes, len(scaling.stations), len(scaling.pollutants)
        with _seeding, torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.network = Ensemble([Seq2Seq(recipe.shape, *sizes) for _ in range(recipe.members)]).eval()

    @property
    def threads(self) -> int:
        """For one pass through the network. On a GPU, passes do not run side by side either."""
        small = self.recipe.shape.units <= SMALL_UNITS and not next(self.network.parameters()).is_cuda
        return 1 if small else CORES

    def cutter(self, record: Record) -> WindowCutter:
        return WindowCutter(record, self.scaling, self.features.past_hours)

    def inputs(self, windows: Windows) -> tuple[Tensor, Tensor, Tensor]:
        blocks = self.features.channels(windows, self.scaling)
        history, future = self.features.expand({name: block.values for name, block in blocks.items()}, windows)
        return history, future, windows.station

    def run(self, history: Tensor, future: Tensor, station: Tensor) -> Tensor:
        device = next(self.network.parameters()).device
        # cuDNN's default of TF32 would keep 3 digits, and forecasts would differ from the CPU's.
        with torch.no_grad(), torch_threads(self.threads), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            output: Tensor = self.network(history.to(device), future.to(device), station.to(device))
        return output.cpu()

    def anomalies(self, windows: Windows, run: Run | None = None) -> Tensor:
        """[(lower, median, upper), lead, window, pollutant]"""
        batches = [windows[first : first + BATCH] for first in range(0, len(windows.station), BATCH)]

        def outputs(batch: Windows) -> Tensor:
            return (run or self.run)(*self.inputs(batch))

        output = torch.cat(side_by_side(outputs, batches, self.threads), 1) if batches[1:] else outputs(windows)
        median, below, above = median_and_reach(output, len(self.scaling.pollutants))
        return torch.stack([median - below * self.widths[0], median, median + above * self.widths[1]])

    def predict(self, windows: Windows, run: Run | None = None) -> Tensor:
        """`anomalies` in µg/m³."""
        return self.scaling.concentration(self.anomalies(windows, run), windows.station)


def _blank_record() -> Record:
    pollutants, weather = (np.full((1, 1, len(names)), np.nan, np.float32) for names in (POLLUTANTS, WEATHER))
    return Record([Station("", "", 0, 0, "UTC", "")], datetime(2000, 1, 1, tzinfo=UTC), pollutants, weather)
