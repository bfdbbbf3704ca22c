"""An optional encoder, a decoder, and a dense head."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from plumecast_models.network import Network, Shape, Sizes


class Attended(NamedTuple):
    """What attention found at one lead."""

    contexts: Sequence[Tensor] = ()  # each [window, unit]
    weights: Sequence[Tensor] = ()  # [window, past hour], and perhaps [window, neighbour]


class Seq2Seq(Network):
    lrp_reaches = True
    contexts: ClassVar[int] = 0  # that `attend` gives

    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__(shape, sizes)
        static = self.embedding.embedding_dim
        self.encoder = self.new_stack(sizes.frame + sizes.common) if shape.encoder else nn.ModuleList()
        self.decoder = self.new_stack(sizes.outputs * shape.feedback + sizes.future + static * shape.shortcuts)
        self.head = self.new_head(shape.units * (1 + self.contexts) + static + sizes.future * shape.shortcuts)

    def predict(self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None) -> Tensor:
        return self.unrolled(history, future, static, hints)[0]

    def unrolled(
        self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None
    ) -> tuple[Tensor, list[Sequence[Tensor]]]:
        """The output, and the attention's weights at each lead."""
        memory, states = self.encode(history) if self.shape.encoder else ((), self.at_rest(static))
        static = static.expand(future.shape[0], -1, -1)
        inputs = torch.cat([future, static], -1) if self.shape.shortcuts else future
        beside = inputs if self.shape.shortcuts else static
        if not self.shape.feedback:
            return self.head(self.recur(self.decoder, inputs, states)[0], beside), []
        previous, outputs, weights = self.last_measured(history), [], []
        for lead, (step, aside) in enumerate(zip(inputs.unbind(), beside.split(1), strict=True)):
            decoded, states = self.recur(self.decoder, torch.cat([previous, step], -1)[None], states)
            attended = self.attend(decoded[0], memory)
            outputs.append(self.head(decoded, *(each[None] for each in attended.contexts), aside))
            weights.append(attended.weights)
            previous = outputs[-1][0, :, : self.outputs]
            if hints is not None:
                previous = previous.where(hints[lead].isnan(), hints[lead].to(previous.dtype))
        return torch.cat(outputs), weights

    def last_measured(self, history: Tensor) -> Tensor:
        return history[-1, :, : self.outputs]

    def encode(self, history: Tensor) -> tuple[Sequence[Tensor], list[Tensor]]:
        """What `attend` will need, and the decoder's first states."""
        return (), self.recur(self.encoder, history)[1]

    def attend(self, state: Tensor, memory: Sequence[Tensor]) -> Attended:
        return Attended()
