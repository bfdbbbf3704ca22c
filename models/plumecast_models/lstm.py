"""One LSTM layer, in the form of `Gru`. Its state is the output and the memory cell, side by side."""

import torch
from torch import Tensor, nn


class Lstm(nn.Module):
    STATES = 2

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.fused = nn.LSTM(inputs, units)
        self.signal = slice(2 * units, 3 * units)  # the candidate's rows
        with torch.no_grad():
            self.weights[2][units : 2 * units] += 1  # begin by remembering (Jozefowicz et al. 2015)

    @property
    def weights(self) -> list[Tensor]:
        """The inputs' weight, the state's weight, and their biases; rows run input, forget, candidate, output."""
        return list(self.fused.parameters())

    @torch.no_grad()
    def clear_signal_biases(self) -> None:
        for bias in self.weights[2:]:
            bias[self.signal] = 0

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """Outputs [step, window, unit] from inputs [step, window, feature], and the last state."""
        halves = state[None].split(self.fused.hidden_size, -1)
        outputs, last = self.fused(inputs, tuple(half.contiguous() for half in halves))
        return outputs, torch.cat(last, -1)[0]
