"""What every architecture is built from. The architectures themselves are in `networks`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, Literal, NamedTuple

import torch
from pydantic import BaseModel
from torch import Tensor, nn

from plumecast_core.hours import HORIZON
from plumecast_models.gru import Gru
from plumecast_models.lstm import Lstm
from plumecast_models.selection import TimeSelection

CELLS: dict[str, type[Gru | Lstm]] = {"gru": Gru, "lstm": Lstm}


class Shape(BaseModel, frozen=True):
    architecture: str = "seq2seq"
    cell: Literal["gru", "lstm"] = "gru"
    units: int
    layers: int = 1
    head: tuple[int, ...]  # units of each dense layer before the output
    encoder: bool = True
    feedback: bool = False  # the decoder reads its own last output
    shortcuts: bool = False  # the decoder reads the station, and the head reads the decoder's inputs
    embedding: int = 0  # 0 gives the network the station's number instead
    # Without biases on the signal path, the inputs' relevances add up to the output.
    signal_biases: bool = True
    bounds: bool = False  # also learn how far the 10th and 90th percentiles lie from the median
    dropout: float = 0.0  # between layers
    selection: float = 0.0  # the penalty of a Time Selection Layer; 0 for no such layer
    wrapped: bool = False  # learn a weight in the loss for each output


class Sizes(NamedTuple):
    """Of a network's inputs and outputs.

    An hour of history begins with `frames` groups of `frame` features: the station's measurements, then
    those of other places or years. Weather and calendar follow.
    """

    history: int  # features
    future: int
    stations: int  # without the row for an unknown one
    outputs: int
    past_hours: int = 24
    horizon: int = HORIZON
    frames: int = 1
    frame: int = 0

    @property
    def common(self) -> int:
        return self.history - self.frames * self.frame


class Head(nn.Module):
    """Dense layers with ReLU, then an output layer without bias."""

    def __init__(self, sizes: Sequence[int], outputs: int, bias: bool) -> None:
        super().__init__()
        self.hidden = nn.ModuleList(nn.Linear(*pair, bias) for pair in pairwise(sizes))
        self.output = nn.Linear(sizes[-1], outputs, bias=False)

    def forward(self, *parts: Tensor) -> Tensor:
        inputs = torch.cat(parts, -1)
        for layer in self.hidden:
            inputs = layer(inputs).relu_()
        return nn.functional.linear(inputs, self.output.weight)


class Network(nn.Module, ABC):
    """An architecture makes its layers and implements `predict`."""

    # LRP swaps cells, `Head` and `ReLU` for layers that carry relevance, and runs the same wiring. So it reaches
    # a network in which all else is linear and has no bias.
    lrp_reaches: ClassVar[bool] = False
    head: Head

    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__()
        self.shape, self.sizes, self.outputs = shape, sizes, sizes.outputs
        if shape.embedding:
            self.embedding = nn.Embedding.from_pretrained(0.3 * torch.randn(1 + sizes.stations, shape.embedding), False)
        else:
            numbers = torch.cat([torch.zeros(1), torch.linspace(-1, 1, sizes.stations)])
            self.embedding = nn.Embedding.from_pretrained(numbers[:, None])
        inputs = (sizes.past_hours, sizes.history), (sizes.horizon, sizes.future)
        self.selection = TimeSelection(*inputs) if shape.selection else None
        self.log_weights = nn.Parameter(torch.zeros(sizes.horizon, 1, sizes.outputs)) if shape.wrapped else None
        self.generator: torch.Generator | None = None  # for dropout; members train side by side

    def forward(self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None = None) -> Tensor:
        """[lead, window, output] from [hour, window, feature] twice and the stations' embeddings.

        `hints` are outcomes that a fed-back decoder reads in place of its own forecasts, except where they are NaN.
        """
        return self.predict(*self.selected(history, future), static, hints)

    @abstractmethod
    def predict(self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None) -> Tensor:
        """`forward`, after any selection."""

    def selected(self, history: Tensor, future: Tensor) -> tuple[Tensor, Tensor]:
        return self.selection(history, future) if self.selection else (history, future)

    def selected_inputs(self) -> tuple[Tensor, Tensor] | None:
        """[hour, feature] of the history and of the future, if the network chooses among them."""
        return self.selection.masks() if self.selection else None

    def by_frame(self, history: Tensor) -> tuple[Tensor, Tensor]:
        """[hour, window, frame, feature], and the features that follow the frames."""
        sizes = self.sizes
        framed, common = history.split([sizes.frames * sizes.frame, sizes.common], -1)
        return framed.reshape(sizes.past_hours, -1, sizes.frames, sizes.frame), common

    def new_head(self, inputs: int) -> Head:
        shape = self.shape
        return Head([inputs, *shape.head], self.outputs * (3 if shape.bounds else 1), shape.signal_biases)

    def new_stack(self, inputs: int) -> nn.ModuleList:
        shape = self.shape
        layers = [CELLS[shape.cell](size, shape.units) for size in [inputs] + [shape.units] * (shape.layers - 1)]
        if not shape.signal_biases:
            for layer in layers:
                layer.clear_signal_biases()
        return nn.ModuleList(layers)

    def constrain(self) -> None:
        """Call after each change of weights. Gates keep their biases, which take no relevance."""
        if not self.shape.signal_biases:
            for layer in self.modules():
                if isinstance(layer, Gru | Lstm):
                    layer.clear_signal_biases()

    def at_rest(self, like: Tensor) -> list[Tensor]:
        """A stack's first states, for as many windows as `like` has rows."""
        width = self.shape.units * CELLS[self.shape.cell].STATES
        return [torch.zeros_like(like[:, :1]).repeat(1, width)] * self.shape.layers

    def recur(
        self, stack: nn.ModuleList, inputs: Tensor, states: Sequence[Tensor] | None = None
    ) -> tuple[Tensor, list[Tensor]]:
        """The top layer's outputs, and each layer's last state."""
        last = []
        for depth, (layer, state) in enumerate(zip(stack, states or self.at_rest(inputs[0]), strict=True)):
            inputs, state = layer(self.dropped(inputs) if depth else inputs, state)
            last.append(state)
        return inputs, last

    def dropped(self, values: Tensor) -> Tensor:
        if self.training and (keep := 1 - self.shape.dropout) < 1:
            return values * torch.empty_like(values).bernoulli_(keep, generator=self.generator) / keep
        return values


class Ensemble(nn.Module):
    """The mean of its members, in the space that they were trained in. This is what a back end runs."""

    def __init__(self, members: Sequence[Network]) -> None:
        super().__init__()
        self.members = list(members)
        self.registered = nn.ModuleList(members)

    def forward(self, history: Tensor, future: Tensor, station: Tensor) -> Tensor:
        return torch.stack([member(history, future, member.embedding(station)) for member in self.members]).mean(0)


def median_and_reach(output: Tensor, pollutants: int) -> tuple[Tensor, Tensor, Tensor]:
    """Splits an output into the median and how far below and above it the 80 % interval reaches."""
    median, bounds = output[..., :pollutants], output[..., pollutants:]
    if not bounds.numel():
        return median, torch.ones_like(median), torch.ones_like(median)
    below, above = (nn.functional.softplus(bounds) + 0.01).chunk(2, -1)
    return median, below, above
