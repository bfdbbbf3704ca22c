"""Gradient methods, in the same form as `Lrp`: each part's share of every output."""

import numpy as np
import torch
from torch import Tensor

from plumecast_models.lrp import Inputs, Shares
from plumecast_models.network import Network

PATH_POINTS = 8
STEP = 0.002  # of a part, for its directional derivative


def integrated_gradients(network: Network, actual: Inputs, parts: Inputs) -> Shares:
    """Sundararajan et al. 2017, from all inputs at zero, by Gauss-Legendre quadrature."""
    points, weights = np.polynomial.legendre.leggauss(PATH_POINTS)
    slopes = (
        weight / 2 * _slopes(network, actual, parts, (point + 1) / 2)
        for point, weight in zip(points.tolist(), weights.tolist(), strict=True)
    )
    return _shares(network, actual, sum(slopes, torch.zeros(())))


def gradient_x_input(network: Network, actual: Inputs, parts: Inputs) -> Shares:
    return _shares(network, actual, _slopes(network, actual, parts, 1.0))


def _slopes(network: Network, actual: Inputs, parts: Inputs, position: float) -> Tensor:
    """The outputs' derivative along each part, at `position` times the inputs: [lead, part, window, output].

    Central differences run on the fused GRU kernels, which have no forward-mode derivative.
    """
    windows = len(actual.static)
    at = [position * whole.tile(len(parts.static) // windows, 1) for whole in actual]
    with torch.backends.cudnn.flags(enabled=not torch.is_grad_enabled()):  # cuDNN has no backward pass in eval mode
        ahead, behind = (
            network(*(point + step * part for point, part in zip(at, parts, strict=True))) for step in (STEP, -STEP)
        )
    return torch.unflatten((ahead - behind)[..., : network.outputs] / (2 * STEP), 1, (-1, windows))


def _shares(network: Network, actual: Inputs, parts: Tensor) -> Shares:
    with torch.no_grad():
        output = network(*actual)[..., : network.outputs]
    return Shares(output, output - parts.sum(1), parts)
