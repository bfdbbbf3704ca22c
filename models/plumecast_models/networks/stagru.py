"""Attention over past hours and over neighbours, after Chen et al. 2023 (Appl. Sci. 13, 11799).

A window holds a station and its nearest neighbours, so the cost does not depend on the network's size.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from plumecast_models.network import Shape, Sizes
from plumecast_models.networks.attention import Attentive, mixed, scores
from plumecast_models.networks.seq2seq import Attended

# The paper takes each neighbour's best hour alone. A forecast would then jump whenever two hours change places,
# and no two back ends would agree, so a sharper softmax stands in.
SHARPNESS = 4
NEVER = -1e4  # a score that softmax turns into zero


class Stagru(Attentive):
    """Spatial attention looks at the past hour of each neighbour that temporal attention rates highest."""

    contexts = 2

    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__(shape, sizes)
        self.query = nn.Linear(shape.units, shape.units, bias=False)
        self.place = nn.Linear(2, shape.units, bias=False)
        self.sharpness: Tensor
        self.register_buffer("sharpness", torch.tensor([1.0] + [SHARPNESS] * (sizes.frames - 1))[:, None], False)

    def encode(self, history: Tensor) -> tuple[Sequence[Tensor], list[Tensor]]:
        (keys, values), states = super().encode(self.as_windows(history))
        grouped = self.grouped(keys) * self.sharpness.to(keys.dtype)[..., None], self.grouped(values)
        return (*grouped, *self.places(history)), [self.grouped(state)[:, 0] for state in states]

    def attend(self, state: Tensor, memory: Sequence[Tensor]) -> Attended:
        keys, values, places, present = memory
        hours = scores(keys.flatten(1, 2), state).reshape(-1, self.sizes.frames, self.sizes.past_hours).softmax(-1)
        moments = mixed(values, hours)  # [window, station, unit]
        weights = _among(scores(moments + places, self.query(state))[:, 1:], present[:, 1:])
        return Attended([moments[:, 0], mixed(moments[:, 1:], weights)], [hours[:, 0], weights])

    def as_windows(self, history: Tensor) -> Tensor:
        """Each station of a window as a window of its own, with the first one's weather."""
        frames, common = self.by_frame(history)
        return torch.cat([frames, common[:, :, None].expand(-1, -1, self.sizes.frames, -1)], -1).flatten(1, 2)

    def grouped(self, values: Tensor) -> Tensor:
        return values.reshape(-1, self.sizes.frames, *values.shape[1:])

    def places(self, history: Tensor) -> tuple[Tensor, Tensor]:
        """Where each station lies, [window, station, unit], and whether it has sent anything."""
        frames = self.by_frame(history)[0]
        return self.place(frames[..., -2:].mean(0)), (frames.abs().sum((0, 3)) > 0).to(history.dtype)


class StagruDecoder(Stagru):
    """All stations of a window are forecast in step, and each looks at the others' states at the same lead."""

    def unrolled(
        self, history: Tensor, future: Tensor, static: Tensor, hints: Tensor | None
    ) -> tuple[Tensor, list[Sequence[Tensor]]]:
        count = self.sizes.frames

        def for_each(values: Tensor, others: float) -> Tensor:
            """The neighbours get `others` times the station's values."""
            factors = values.new_tensor([1.0] + [others] * (count - 1))[:, None]
            return (values[:, :, None] * factors).flatten(1, 2)

        output, weights = super().unrolled(
            history,
            for_each(future, 1),
            for_each(static[None], 0)[0],
            None if hints is None else for_each(hints, torch.nan),
        )
        return output[:, ::count], weights

    def last_measured(self, history: Tensor) -> Tensor:
        return self.by_frame(history)[0][-1, :, :, : self.outputs].flatten(0, 1)

    def encode(self, history: Tensor) -> tuple[Sequence[Tensor], list[Tensor]]:
        memory, states = Attentive.encode(self, self.as_windows(history))
        places, present = self.places(history)
        others = 1 - torch.eye(self.sizes.frames, dtype=history.dtype, device=history.device)
        return (*memory, places, present[:, None] * others), states

    def attend(self, state: Tensor, memory: Sequence[Tensor]) -> Attended:
        (context,), (hours,) = Attentive.attend(self, state, memory)
        states, (places, present) = self.grouped(state), memory[2:]
        weights = _among(self.query(states) @ (states + places).transpose(1, 2), present)
        return Attended([context, (weights @ states).flatten(0, 1)], [hours[:: self.sizes.frames], weights[:, 0, 1:]])


def _among(scores: Tensor, present: Tensor) -> Tensor:
    """Softmax over the stations that are present; all zeros if none is."""
    return (scores + NEVER * (1 - present)).softmax(-1) * present
