"""Layer-wise relevance propagation through a GRU network.

The rules are those of Arras et al. 2017 (arXiv:1706.07206) as Mirzavand Borujeni et al. 2023 apply them:
LRP-ε at every sum, all of a product's relevance to its signal and none to its gate, and activations
passed through.

With the gates held at their values, those rules are one linear map from inputs to outputs. It is written
here in the forward direction: give it some part of the inputs, and it returns that part's relevance for
every output at once. The usual backward pass is its transpose, which autograd supplies.

A batch holds several slots of the same windows: the actual values, then what biases and the stabiliser
absorb, then the parts.
"""

import copy
from typing import NamedTuple

import torch
from torch import Tensor, nn

from plumecast_models.gru import Gru, unroll
from plumecast_models.network import Head, Seq2Seq

EPSILON = 1e-6


class Inputs(NamedTuple):
    history: Tensor  # [hour, window, feature]
    future: Tensor
    static: Tensor  # [window, feature]


class Shares(NamedTuple):
    output: Tensor  # [lead, window, output]
    absorbed: Tensor
    parts: Tensor  # [lead, part, window, output]


def lrp(network: Seq2Seq, actual: Inputs, parts: Inputs, epsilon: float = EPSILON) -> Shares:
    """`parts` holds all the windows for one part, then all for the next."""
    windows = len(actual.static)
    slots = (torch.cat([whole, torch.zeros_like(whole), part], -2) for whole, part in zip(actual, parts, strict=True))
    shares = relevance_network(network, windows, epsilon)(*slots).unflatten(1, (-1, windows))
    return Shares(shares[:, 0], shares[:, 1], shares[:, 2:])


def relevance_network(network: Seq2Seq, windows: int, epsilon: float) -> nn.Module:
    def converted(module: nn.Module) -> nn.Module:
        if isinstance(module, Gru):
            return _GruRule(module, windows, epsilon)
        if isinstance(module, Head):
            return _HeadRule(module, network.outputs, windows, epsilon)
        twin = copy.copy(module)  # shares the weights
        twin._modules = {name: converted(child) for name, child in module.named_children()}
        return twin

    return converted(network).eval()


class _Rule(nn.Module):
    def __init__(self, windows: int, epsilon: float) -> None:
        super().__init__()
        self.windows, self.epsilon = windows, epsilon

    def stabiliser(self, total: Tensor) -> Tensor:
        """ε · sign(total), with sign(0) = +1; adding zero clears the sign of a negative zero."""
        return torch.copysign(total.new_tensor(self.epsilon), total + 0.0)

    def by_slot(self, values: Tensor) -> Tensor:
        return torch.unflatten(values, -2, (-1, self.windows))


class _HeadRule(_Rule):
    """There are fewer outputs than slots, so the layers are first folded into one matrix for each step and window."""

    def __init__(self, head: Head, outputs: int, windows: int, epsilon: float) -> None:
        super().__init__(windows, epsilon)
        self.hidden = [dict(layer.state_dict()) for layer in head.hidden]
        self.output = head.output.weight[:outputs].detach()  # the medians; bounds are not explained

    def forward(self, inputs: Tensor) -> Tensor:
        values, passed = inputs[:, : self.windows].detach(), []
        for layer in self.hidden:
            total = nn.functional.linear(values, **layer)
            values, stabiliser = total.relu(), self.stabiliser(total)
            passed.append((layer["weight"], values / (total + stabiliser), stabiliser + layer.get("bias", 0)))
        total = values @ self.output.T
        stabiliser = self.stabiliser(total)
        through = total / (total + stabiliser)
        matrix, absorbed = through[..., None] * self.output, through * stabiliser  # [step, window, output, unit]
        for weight, through, kept in reversed(passed):
            matrix = matrix * through[:, :, None]
            absorbed = absorbed + (matrix @ kept[..., None])[..., 0]
            matrix = matrix @ weight
        windows = zip(self.by_slot(inputs).unbind(2), matrix.unbind(1), strict=True)
        shares = torch.stack([slots @ own.mT for slots, own in windows], 2)  # one product would first copy the slots
        shares[:, :2] += absorbed[:, None]
        return shares.flatten(1, 2)


class _GruRule(_Rule):
    def __init__(self, layer: Gru, windows: int, epsilon: float) -> None:
        super().__init__(windows, epsilon)
        self.weights = [weight.detach() for weight in layer.weights]

    def forward(self, inputs: Tensor, state: Tensor) -> Tensor:
        weight_in, weight, bias_in, bias = self.weights
        signal = slice(2 * state.shape[-1], None)  # the candidate's rows
        driven = nn.functional.linear(inputs[:, : self.windows].detach(), weight_in, bias_in)
        reset, update, recalled, candidate, states = unroll(driven, state[: self.windows].detach(), weight, bias)

        total = driven[..., signal] + reset * recalled
        total_stabiliser, state_stabiliser = self.stabiliser(total), self.stabiliser(states[1:])
        through_state = states[1:] / (states[1:] + state_stabiliser)
        through_candidate = through_state * (1 - update) * candidate / (total + total_stabiliser)
        absorbed = through_candidate * (bias_in[signal] + reset * bias[signal] + total_stabiliser)

        fresh = self.by_slot(inputs @ weight_in[signal].T).mul_(through_candidate[:, None])
        fresh[:, :2] += (absorbed + through_state * state_stabiliser)[:, None]
        share, shares, recurrent = self.by_slot(state), [], weight[signal].T
        for new, recall, keep in zip(fresh, through_candidate * reset, through_state * update, strict=True):
            share = torch.addcmul(new, recall, share @ recurrent).addcmul_(keep, share)
            shares.append(share)
        return torch.stack(shares).flatten(1, 2)
