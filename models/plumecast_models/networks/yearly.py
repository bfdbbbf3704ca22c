"""FLC and BLC, after Hossen, Peng and Chen 2025 (PLoS ONE 20, e0314327). Each frame of the history is a year."""

import torch
from torch import Tensor, nn

from plumecast_models.networks.direct import Convolutions, Direct, dense, last_and_mean


class SelfAttention(nn.Module):
    """One head over the first axis of [item, window, unit], added to its input."""

    def __init__(self, units: int) -> None:
        super().__init__()
        self.units, self.project = units, nn.Linear(units, 3 * units, bias=False)

    def forward(self, values: Tensor) -> Tensor:
        query, key, value = self.project(values.transpose(0, 1)).split(self.units, -1)
        attended: Tensor = (query @ key.transpose(1, 2) / self.units**0.5).softmax(-1) @ value
        return values + attended.transpose(0, 1)


class FrontLoaded(Direct):
    """Each year has convolutions, self-attention and a dense layer of its own. Attention then joins the years."""

    def build(self, units: int) -> int:
        sizes = self.sizes
        widths = [sizes.frame + sizes.common] + [sizes.frame] * (sizes.frames - 1)
        self.years = nn.ModuleList(
            nn.Sequential(Convolutions(width, units, self.shape.layers), SelfAttention(units)) for width in widths
        )
        self.summaries = nn.ModuleList(dense(2 * units, units) for _ in widths)
        self.across = SelfAttention(units)
        return units

    def summary(self, history: Tensor) -> Tensor:
        frames, common = self.by_frame(history)
        now, *earlier = frames.unbind(2)
        years = zip([torch.cat([now, common], -1), *earlier], self.years, self.summaries, strict=True)
        joined: Tensor = self.across(torch.stack([summed(last_and_mean(own(year))) for year, own, summed in years]))
        return joined[0]


class BackLoaded(Direct):
    """The years are joined first, then go through convolutions, a bidirectional layer and self-attention."""

    def build(self, units: int) -> int:
        self.convolutions = Convolutions(self.sizes.history, units, 1)
        self.onward, self.backward = (self.new_stack(units) for _ in range(2))
        self.attention = SelfAttention(2 * units)
        return 4 * units

    def summary(self, history: Tensor) -> Tensor:
        values = self.convolutions(history)
        both = [self.recur(self.onward, values)[0], self.recur(self.backward, values.flip(0))[0].flip(0)]
        return last_and_mean(self.attention(torch.cat(both, -1)))
