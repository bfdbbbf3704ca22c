"""The convolutional LSTM of Shi et al. 2015. Each frame of the history is a cell of a grid around the station."""

import math

import torch
from torch import Tensor, nn

from plumecast_models.networks.direct import Direct


class ConvLstm(Direct):
    def build(self, units: int) -> int:
        self.side, self.channels = math.isqrt(self.sizes.frames), math.ceil(units / 2)
        gates = 4 * self.channels
        self.from_grid = nn.Conv2d(self.sizes.frame, gates, 3, padding=1, bias=False)
        self.from_state = nn.Conv2d(self.channels, gates, 3, padding=1, bias=False)
        self.from_common = nn.Linear(self.sizes.common, gates, bias=False)
        self.peepholes = nn.Parameter(torch.zeros(3, self.channels, 1, 1))
        self.biases = nn.Parameter(torch.tensor([0.0, 1, 0]).view(3, 1, 1, 1).repeat(1, self.channels, 1, 1))
        return 2 * self.channels

    def summary(self, history: Tensor) -> Tensor:
        """The last state at the station, and its mean over the grid."""
        side, channels = self.side, self.channels
        frames, common = self.by_frame(history)
        images = frames.flatten(0, 1).roll(side**2 // 2, 1)  # the station's own frame goes to the centre
        images = images.reshape(-1, side, side, self.sizes.frame).permute(0, 3, 1, 2)
        driven = self.from_grid(images) + self.from_common(common).flatten(0, 1)[..., None, None]
        driven = driven.reshape(self.sizes.past_hours, -1, 4 * channels, side, side)
        peep_in, peep_forget, peep_out = self.peepholes.to(driven.dtype)
        bias_in, bias_forget, bias_out = self.biases.to(driven.dtype)
        state = cell = torch.zeros_like(driven[0, :, :channels])
        for hour in driven.unbind():
            into, forget, candidate, out = (hour + self.from_state(state)).split(channels, 1)
            kept = (forget + peep_forget * cell + bias_forget).sigmoid() * cell
            added = (into + peep_in * cell + bias_in).sigmoid() * candidate.tanh()
            out = (out + peep_out * cell + bias_out).sigmoid()
            cell = kept + added
            state = out * cell.tanh()
        return torch.cat([state[:, :, side // 2, side // 2], state.mean((2, 3))], -1)
