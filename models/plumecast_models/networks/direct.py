"""Networks that sum up the past in one vector and forecast all leads from it at once.

These are the plain networks of Jiménez-Navarro et al. 2024, and the baselines of Hossen et al. 2025.
"""

from abc import abstractmethod

import torch
from torch import Tensor, nn

from plumecast_models.network import Network, Shape, Sizes
from plumecast_models.networks.attention import mixed, scores

CODE = 8  # values that each lead draws from the summary with weights of its own
KERNEL = 3  # hours


class Direct(Network):
    """A subclass makes its layers in `build`. The head also reads each lead's weather and calendar."""

    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__(shape, sizes)
        summary = self.build(shape.units)
        self.codes = nn.Linear(summary, sizes.horizon * CODE, bias=False)
        self.head = self.new_head(CODE + summary + sizes.future + self.embedding.embedding_dim)

    @abstractmethod
    def build(self, units: int) -> int:
        """Gives the summary's width."""

    @abstractmethod
    def summary(self, history: Tensor) -> Tensor:
        """[window, feature] from [hour, window, feature]."""

    def predict(self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None) -> Tensor:
        summary, leads = self.dropped(self.summary(history)), self.sizes.horizon
        codes = self.codes(summary).reshape(-1, leads, CODE).transpose(0, 1)
        output: Tensor = self.head(codes, summary.expand(leads, -1, -1), future, static.expand(leads, -1, -1))
        return output


class FeedForward(Direct):
    lrp_reaches = True

    def build(self, units: int) -> int:
        widths = [self.sizes.past_hours * self.sizes.history] + [units] * (self.shape.layers - 1)
        self.layers = nn.Sequential(*(dense(width, units) for width in widths))
        return units

    def summary(self, history: Tensor) -> Tensor:
        summary: Tensor = self.layers(history.transpose(0, 1).flatten(1))
        return summary


class Recurrent(Direct):
    lrp_reaches = True

    def build(self, units: int) -> int:
        self.encoder = self.new_stack(self.sizes.history)
        return units

    def summary(self, history: Tensor) -> Tensor:
        return self.recur(self.encoder, history)[0][-1]


class Bidirectional(Direct):
    lrp_reaches = True

    def build(self, units: int) -> int:
        self.onward, self.backward = (self.new_stack(self.sizes.history) for _ in range(2))
        return 2 * units

    def summary(self, history: Tensor) -> Tensor:
        passes = self.recur(self.onward, history), self.recur(self.backward, history.flip(0))
        return torch.cat([outputs[-1] for outputs, _ in passes], -1)


class Pooled(Direct):
    """A recurrent encoder whose last state attends to all its states."""

    def build(self, units: int) -> int:
        self.encoder, self.query = self.new_stack(self.sizes.history), nn.Linear(units, units, bias=False)
        return 2 * units

    def summary(self, history: Tensor) -> Tensor:
        states = self.recur(self.encoder, history)[0].transpose(0, 1)
        last = states[:, -1]
        return torch.cat([last, mixed(states, scores(states, self.query(last)).softmax(-1))], -1)


class Cnn(Direct):
    def build(self, units: int) -> int:
        self.convolutions = Convolutions(self.sizes.history, units, self.shape.layers + 1)
        return 2 * units

    def summary(self, history: Tensor) -> Tensor:
        return last_and_mean(self.convolutions(history))


class Convolutions(nn.Module):
    """Over the hours, with ReLU. Takes and gives [hour, window, feature]."""

    def __init__(self, inputs: int, units: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv1d(width, units, KERNEL, padding=KERNEL // 2, bias=False)
            for width in [inputs] + [units] * (layers - 1)
        )

    def forward(self, values: Tensor) -> Tensor:
        values = values.permute(1, 2, 0)
        for layer in self.layers:
            values = layer(values).relu()
        return values.permute(2, 0, 1)


def dense(inputs: int, units: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, units, bias=False), nn.ReLU())


def last_and_mean(values: Tensor) -> Tensor:
    return torch.cat([values[-1], values.mean(0)], -1)
