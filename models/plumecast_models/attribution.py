"""Shares of a model's outputs: by variable for all of them, and hour by hour for chosen ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import torch
from torch import Tensor

from plumecast_core.hours import HORIZON
from plumecast_core.results import Period
from plumecast_models.features import Block, Features
from plumecast_models.gradients import gradient_x_input, integrated_gradients
from plumecast_models.lrp import Inputs, Lrp, Shares
from plumecast_models.network import Ensemble, Network
from plumecast_models.record import LOOKBACK
from plumecast_models.windows import Windows

# Given a network and its actual inputs, a method gives the function from parts of those to their shares.
Method = Callable[[Network, Inputs], Callable[[Inputs], Shares]]
METHODS: dict[str, Method] = {
    "lrp": Lrp,
    "integrated-gradients": lambda *given: partial(integrated_gradients, *given),
    "gradient-x-input": lambda *given: partial(gradient_x_input, *given),
}
STATION: tuple[str, Period] = ("station", "forecast")


class Attribution:
    """For one batch of windows. Shares are in the network's own output space."""

    def __init__(
        self,
        network: Ensemble,
        features: Features,
        blocks: Mapping[str, Block],
        windows: Windows,
        method: Method,
    ) -> None:
        self._features, self._blocks, self._windows = features, blocks, windows
        self._device = next(network.parameters()).device
        actual = features.expand({name: block.values for name, block in blocks.items()}, windows)
        history, future, station = (each.to(self._device) for each in (*actual, windows.station))
        self._statics = [member.embedding(station).detach() for member in network.members]
        self._methods = [
            method(member, Inputs(history, future, static))
            for member, static in zip(network.members, self._statics, strict=True)
        ]
        groups = (
            (variable, period)
            for block in blocks.values()
            for variable in block.variables
            for period, hours in _periods(block).items()
            if hours.any()
        )
        self.groups = [*dict.fromkeys(groups), STATION]
        self.variables = list(dict.fromkeys(variable for variable, _ in self.groups))

    @torch.no_grad()
    def by_group(self) -> Shares:
        """One part for each of `groups`."""
        channels = {name: block.values[:, None] * self._members(block) for name, block in self._blocks.items()}
        station = torch.tensor([[float(group == STATION)] for group in self.groups])
        return self._shares(channels, station.expand(-1, len(self._windows.station)))

    def by_channel(self, leads: Tensor, only: Sequence[int] | None = None) -> tuple[dict[str, Tensor], Tensor]:
        """Relevance for output p at `leads[window, p]`: [hour, p, window, channel] by block, and the station's.

        With `only`, p counts among those outputs.
        """
        count, outputs = leads.shape
        channels = {
            name: block.values[:, None].repeat(1, outputs, 1, 1).requires_grad_()
            for name, block in self._blocks.items()
        }
        station = torch.ones(outputs, count, requires_grad=True)
        with torch.enable_grad():
            part, output = torch.arange(outputs), torch.tensor(only or range(outputs))
            chosen = self._shares(channels, station).parts[leads, part, torch.arange(count)[:, None], output]
            *slopes, by_station = torch.autograd.grad(chosen.sum(), [*channels.values(), station])
        relevance = {
            name: self._relevance(slope, channels[name].detach()) for name, slope in zip(channels, slopes, strict=True)
        }
        return relevance, self._relevance(by_station, station.detach())

    def by_hour(self, leads: Tensor, only: Sequence[int] | None = None) -> Tensor:
        """`by_channel` as [window, p, hour, variable], over LOOKBACK + HORIZON hours."""
        relevance, by_station = self.by_channel(leads, only)
        total = torch.zeros(LOOKBACK + self._windows.horizon, *by_station.shape, len(self.variables))
        for name, block in self._blocks.items():
            columns = torch.tensor([self.variables.index(variable) for variable in block.variables])
            total[LOOKBACK + block.first :][: len(block.values)].index_add_(-1, columns, relevance[name])
        total[LOOKBACK + HORIZON - 1] += total[LOOKBACK + HORIZON :].sum(0)  # hours past those that are served
        total = total[: LOOKBACK + HORIZON].permute(2, 1, 0, 3)
        # The station has no hour of its own: its share stands at the hour explained.
        total[..., self.variables.index("station")].scatter_(2, LOOKBACK + leads[..., None], by_station.T[..., None])
        return total

    def _relevance(self, slope: Tensor, value: Tensor) -> Tensor:
        return slope * value

    def _members(self, block: Block) -> Tensor:
        """[hour, group, 1, channel]: which of a block's values belong to each group."""
        periods = _periods(block)
        hours = torch.stack([periods[period] for _, period in self.groups], 1)
        columns = torch.tensor([[each == variable for each in block.variables] for variable, _ in self.groups])
        return hours[:, :, None, None] & columns[:, None]

    def _shares(self, channels: Mapping[str, Tensor], station: Tensor) -> Shares:
        """`channels` are [hour, part, window, channel], and `station` [part, window] weighs the embedding."""
        flat = {name: values.flatten(1, 2) for name, values in channels.items()}
        history, future, station = (
            each.to(self._device) for each in (*self._features.expand(flat, self._windows), station)
        )
        members = [
            method(Inputs(history, future, (station[..., None] * static).flatten(0, 1)))
            for method, static in zip(self._methods, self._statics, strict=True)
        ]
        return Shares(*(torch.stack(each).mean(0)[:HORIZON].cpu() for each in zip(*members, strict=True)))


class Saliency(Attribution):
    """The size of each input's gradient. It has no sign and does not add up, so it needs a pass for each lead."""

    def _relevance(self, slope: Tensor, value: Tensor) -> Tensor:
        return slope.abs()

    def by_group(self) -> Shares:
        output = super().by_group().output
        members = {name: self._members(block)[:, :, 0].float() for name, block in self._blocks.items()}
        parts = torch.zeros(HORIZON, len(self.groups), *output.shape[1:])
        for lead, groups in enumerate(parts):
            relevance, by_station = self.by_channel(torch.full(output.shape[1:], lead))
            for name, member in members.items():
                groups += torch.einsum("hpwc,hgc->gwp", relevance[name], member)
            groups[self.groups.index(STATION)] = by_station.T
        return Shares(output, output - parts.sum(1), parts)


def method_for(network: Ensemble, wanted: str) -> str:
    """Where LRP's rules do not reach, Integrated Gradients takes its place."""
    return "integrated-gradients" if wanted == "lrp" and not network.members[0].lrp_reaches else wanted


def attribution_by(
    method: str, network: Ensemble, features: Features, blocks: Mapping[str, Block], windows: Windows
) -> Attribution:
    if method == "saliency":
        return Saliency(network, features, blocks, windows, METHODS["gradient-x-input"])
    return Attribution(network, features, blocks, windows, METHODS[method])


def _periods(block: Block) -> dict[Period, Tensor]:
    past = torch.arange(len(block.values)) + block.first < 0
    return {"past": past, "forecast": ~past}
