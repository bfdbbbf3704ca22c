"""The GRU forecaster: an optional encoder, a decoder, and a dense head.

`Gru` and `Head` are its only arithmetic. LRP swaps those two for layers that carry relevance and runs the
same wiring, so anything else here may only move, repeat or join values.
"""

from collections.abc import Sequence
from itertools import pairwise

import torch
from pydantic import BaseModel
from torch import Tensor, nn

from plumecast_models.gru import Gru


class Shape(BaseModel, frozen=True):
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
    dropout: float = 0.0  # between GRU layers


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


class Seq2Seq(nn.Module):
    def __init__(self, shape: Shape, history: int, future: int, stations: int, outputs: int) -> None:
        """`history` and `future` count features; `stations` leaves out the row for an unknown one."""
        super().__init__()
        self.shape, self.outputs = shape, outputs
        if shape.embedding:
            self.embedding = nn.Embedding.from_pretrained(0.3 * torch.randn(1 + stations, shape.embedding), False)
        else:
            numbers = torch.cat([torch.zeros(1), torch.linspace(-1, 1, stations)])
            self.embedding = nn.Embedding.from_pretrained(numbers[:, None])
        static = self.embedding.embedding_dim

        def stack(inputs: int) -> nn.ModuleList:
            return nn.ModuleList(Gru(size, shape.units) for size in [inputs] + [shape.units] * (shape.layers - 1))

        self.encoder = stack(history) if shape.encoder else nn.ModuleList()
        self.decoder = stack(outputs * shape.feedback + future + static * shape.shortcuts)
        sizes = [shape.units + static + future * shape.shortcuts, *shape.head]
        self.head = Head(sizes, outputs * (3 if shape.bounds else 1), shape.signal_biases)
        self.generator: torch.Generator | None = None  # for dropout; members train side by side
        self.constrain()

    @torch.no_grad()
    def constrain(self) -> None:
        """Call after each change of weights. Gates keep their biases, which take no relevance."""
        if not self.shape.signal_biases:
            for layer in self.modules():
                if isinstance(layer, Gru):
                    for bias in layer.weights[2:]:
                        bias[2 * self.shape.units :] = 0

    def forward(self, history: Tensor, future: Tensor, static: Tensor) -> Tensor:
        """[lead, window, output] from [hour, window, feature] twice and the stations' embeddings."""
        states = [torch.zeros_like(static[:, :1]).repeat(1, self.shape.units)] * self.shape.layers
        if self.shape.encoder:
            _, states = self._recur(self.encoder, history, states)
        if not self.shape.feedback:
            return self._decode(future, static, states)[0]
        outputs = [history[-1:, :, : self.outputs]]
        for step in future.split(1):
            output, states = self._decode(step, static, states, outputs[-1][..., : self.outputs])
            outputs.append(output)
        return torch.cat(outputs[1:])

    def _decode(
        self, future: Tensor, static: Tensor, states: Sequence[Tensor], *previous: Tensor
    ) -> tuple[Tensor, list[Tensor]]:
        static = static.expand(future.shape[0], -1, -1)
        shared = torch.cat([future, static], -1) if self.shape.shortcuts else future
        decoded, states = self._recur(self.decoder, torch.cat([*previous, shared], -1) if previous else shared, states)
        return self.head(decoded, shared if self.shape.shortcuts else static), states

    def _recur(self, stack: nn.ModuleList, inputs: Tensor, states: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        last = []
        for depth, (layer, state) in enumerate(zip(stack, states, strict=True)):
            if depth and self.training and (keep := 1 - self.shape.dropout) < 1:
                inputs = inputs * torch.empty_like(inputs).bernoulli_(keep, generator=self.generator) / keep
            inputs = layer(inputs, state)
            last.append(inputs[-1])
        return inputs, last


class Ensemble(nn.Module):
    """The mean of its members, in the space that they were trained in. This is what a back end runs."""

    def __init__(self, members: Sequence[Seq2Seq]) -> None:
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
