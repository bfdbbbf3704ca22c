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
from plumecast_models.imputation import Imputer
from plumecast_models.inputs import ChosenFeatures
from plumecast_models.network import Ensemble, Sizes, median_and_reach
from plumecast_models.networks import ARCHITECTURES
from plumecast_models.recipes import Recipe
from plumecast_models.record import Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import CORES, SMALL_UNITS, side_by_side, torch_threads
from plumecast_models.windows import WindowCutter, Windows
from plumecast_models.years import Years

Run = Callable[[Tensor, Tensor, Tensor], Tensor]  # history, future, station → output, all on the CPU
BATCH = 128
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
_seeding = threading.Lock()  # layers draw their first weights from torch's global generator


class Model:
    def __init__(self, recipe: Recipe, scaling: Scaling, seed: int = 0) -> None:
        self.recipe, self.scaling = recipe, scaling
        self.features, outputs = ChosenFeatures(recipe), len(scaling.pollutants)
        self.widths = torch.ones(2, HORIZON, 1, outputs)  # calibrate the reach below and above
        # Training or a bundle fills these two.
        self.years = Years(recipe.years, _EPOCH, torch.zeros(1, 1, outputs)) if recipe.years else None
        self.imputer = Imputer(outputs) if recipe.impute else None
        blank = self._blank_window()
        if recipe.dropped:
            self.features.narrow(blank, scaling)
        history, future, _ = self.inputs(blank)
        self.sizes = Sizes(
            history=history.shape[-1],
            future=future.shape[-1],
            stations=len(scaling.stations),
            outputs=outputs,
            past_hours=len(history),
            horizon=len(future),
            frames=self.features.frames,
            frame=self.features.frame(outputs),
        )
        architecture = ARCHITECTURES[recipe.shape.architecture]
        with _seeding, torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.network = Ensemble([architecture(recipe.shape, self.sizes) for _ in range(recipe.members)]).eval()
        if "station" in recipe.dropped:
            for member in self.network.members:
                member.embedding.weight.requires_grad_(False).zero_()

    @property
    def threads(self) -> int:
        """For one pass through the network. On a GPU, passes do not run side by side either."""
        small = self.recipe.shape.units <= SMALL_UNITS and not next(self.network.parameters()).is_cuda
        return 1 if small else CORES

    def cutter(self, record: Record) -> WindowCutter:
        recipe, past = self.recipe, self.features.past_hours
        return WindowCutter(record, self.scaling, past, recipe.horizon, recipe.neighbours, self.years, self.imputer)

    def variables(self) -> tuple[list[str], list[str]]:
        """What each feature of the history and of the future speaks of."""
        return self.features.variables(self._blank_window(), self.scaling)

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

    def anomalies(self, windows: Windows, run: Run | None = None, leads: int = HORIZON) -> Tensor:
        """[(lower, median, upper), lead, window, pollutant]"""
        batches = [windows[first : first + BATCH] for first in range(0, len(windows.station), BATCH)]

        def outputs(batch: Windows) -> Tensor:
            return (run or self.run)(*self.inputs(batch))

        output = torch.cat(side_by_side(outputs, batches, self.threads), 1) if batches[1:] else outputs(windows)
        median, below, above = median_and_reach(output[:leads], len(self.scaling.pollutants))
        widths = self.widths[:, torch.arange(leads).clamp(max=HORIZON - 1)]
        return torch.stack([median - below * widths[0], median, median + above * widths[1]])

    def predict(self, windows: Windows, run: Run | None = None, leads: int = HORIZON) -> Tensor:
        """`anomalies` in µg/m³."""
        return self.scaling.concentration(self.anomalies(windows, run, leads), windows.station)

    def _blank_window(self) -> Windows:
        pollutants, weather = (np.full((1, 1, len(names)), np.nan, np.float32) for names in (POLLUTANTS, WEATHER))
        record = Record([Station("", "", 0, 0, "UTC", "")], _EPOCH, pollutants, weather)
        return self.cutter(record).cut(torch.tensor([0]), torch.tensor([0]))
