"""A recipe's inputs: one set of features, with the gases that it adds, the variables that it drops and filled gaps."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import torch
from torch import Tensor

from plumecast_models.features import Block, DefaultFeatures, Features
from plumecast_models.paper_features import PaperFeatures
from plumecast_models.plain_features import GridFeatures, NeighbourFeatures, PlainFeatures, YearFeatures
from plumecast_models.recipes import Recipe
from plumecast_models.scaling import Scaling
from plumecast_models.windows import Windows

# A stored bundle names its features, so a set that has been released never changes.
FEATURES: dict[str, Callable[[Recipe], Features]] = {
    "default": DefaultFeatures,
    "paper": PaperFeatures,
    "plain": PlainFeatures,
    "neighbours": NeighbourFeatures,
    "years": YearFeatures,
    "grid": GridFeatures,
}
RECENT_HOURS = 6  # of the extra gases, whose mean the decoder reads


class ChosenFeatures:
    def __init__(self, recipe: Recipe) -> None:
        self._set, self._dropped = FEATURES[recipe.features](recipe), recipe.dropped
        self.past_hours, self.frames = self._set.past_hours, self._set.frames
        self._kept: list[Tensor] | None = None

    def frame(self, pollutants: int) -> int:
        return self._set.frame(pollutants)

    def channels(self, windows: Windows, scaling: Scaling) -> dict[str, Block]:
        blocks = self._set.channels(_filled(windows), scaling)
        if windows.extras is not None:
            blocks["extras"] = Block(
                windows.extras[-self.past_hours :].nan_to_num(), -self.past_hours, [*scaling.extras]
            )
        if self._dropped:
            for values, _, variables in blocks.values():
                values[..., [variable in self._dropped for variable in variables]] = 0
        return blocks

    def expand(self, channels: Mapping[str, Tensor], windows: Windows) -> tuple[Tensor, Tensor]:
        history, future = self._set.expand(
            {name: channels[name] for name in channels if name != "extras"}, _filled(windows)
        )
        if (extras := channels.get("extras")) is not None:
            recent = extras[-RECENT_HOURS:].mean(0).expand(len(future), -1, -1)
            history, future = torch.cat([history, extras], -1), torch.cat([future, recent], -1)
        return (history[..., self._kept[0]], future[..., self._kept[1]]) if self._kept else (history, future)

    def variables(self, window: Windows, scaling: Scaling) -> tuple[list[str], list[str]]:
        """What each feature of the history and the future speaks of, found by sending each variable alone."""
        blocks, random = self.channels(window, scaling), torch.Generator().manual_seed(0)
        names = list(dict.fromkeys(variable for block in blocks.values() for variable in block.variables))
        alone = {
            name: torch.rand(values.shape, generator=random)
            * torch.tensor([[each == variable for each in variables] for variable in names])
            for name, (values, _, variables) in blocks.items()
        }
        history, future = ([names[row] for row in each.abs().sum(0).argmax(0)] for each in self.expand(alone, window))
        return history, future

    def narrow(self, window: Windows, scaling: Scaling) -> None:
        """From now on, leaves out the dropped variables' features. Those in a frame stay, as zeros."""
        history, future = (
            torch.tensor([name not in self._dropped for name in names]) for names in self.variables(window, scaling)
        )
        history[: self.frames * self.frame(len(scaling.pollutants))] = True
        self._kept = [history, future]


def _filled(windows: Windows) -> Windows:
    """Only gaps that a measurement follows are filled, so a network still sees how old its newest one is."""
    if windows.estimates is None:
        return windows
    known = windows.own.isfinite()
    inside = ~known & (known.flip(0).cumsum(0).flip(0) > 0)
    return replace(windows, own=windows.estimates.where(inside, windows.own))
