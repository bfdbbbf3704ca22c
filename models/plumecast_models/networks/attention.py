"""Seq2Seq with attention over the past hours."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from plumecast_models.network import Shape, Sizes
from plumecast_models.networks.seq2seq import Attended, Seq2Seq


class Attentive(Seq2Seq):
    """At each lead, the decoder's state is scored against each past hour's (Luong et al. 2015, "general")."""

    lrp_reaches = False
    contexts = 1

    def __init__(self, shape: Shape, sizes: Sizes) -> None:
        super().__init__(shape, sizes)
        self.key = nn.Linear(shape.units, shape.units, bias=False)

    def encode(self, history: Tensor) -> tuple[Sequence[Tensor], list[Tensor]]:
        encoded, states = self.recur(self.encoder, history)
        values = encoded.transpose(0, 1).contiguous()  # [window, hour, unit]
        return (self.key(values), values), states

    def attend(self, state: Tensor, memory: Sequence[Tensor]) -> Attended:
        keys, values = memory[:2]
        weights = scores(keys, state).softmax(-1)
        return Attended([mixed(values, weights)], [weights])

    def attention(self, history: Tensor, future: Tensor, static: Tensor) -> list[Tensor]:
        """Each of `Attended.weights`, for all leads."""
        by_lead = self.unrolled(*self.selected(history, future), static, None)[1]
        return [torch.stack(kind) for kind in zip(*by_lead, strict=True)]


def scores(keys: Tensor, query: Tensor) -> Tensor:
    """[..., item] from [..., item, unit] and [..., unit]."""
    return (query.unsqueeze(-2) @ keys.transpose(-1, -2)).squeeze(-2)


def mixed(values: Tensor, weights: Tensor) -> Tensor:
    """[..., unit] from [..., item, unit] and [..., item]."""
    return (weights.unsqueeze(-2) @ values).squeeze(-2)
