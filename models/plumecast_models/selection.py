"""The Time Selection Layer of Jiménez-Navarro et al. 2024 (doi:10.1016/j.asoc.2024.111504)."""

import torch
from torch import Tensor, nn

FIRST_WEIGHT = 0.05  # every input begins selected, some steps of the optimiser away from being dropped


class TimeSelection(nn.Module):
    """One weight for each hour and feature. An input passes while its weight is positive."""

    def __init__(self, history: tuple[int, int], future: tuple[int, int]) -> None:
        super().__init__()
        self.history = nn.Parameter(torch.full(history, FIRST_WEIGHT))
        self.future = nn.Parameter(torch.full(future, FIRST_WEIGHT))

    def masks(self) -> tuple[Tensor, Tensor]:
        return self._step(self.history), self._step(self.future)

    def forward(self, history: Tensor, future: Tensor) -> tuple[Tensor, Tensor]:
        past, ahead = (mask[:, None].to(history.dtype) for mask in self.masks())
        return history * past, future * ahead

    def _step(self, weight: Tensor) -> Tensor:
        """In training, the gradient passes straight through."""
        mask = (weight > 0).float()
        return mask + (weight - weight.detach()) if self.training else mask
