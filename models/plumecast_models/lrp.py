"""Layer-wise relevance propagation through a network of GRU, LSTM and dense layers.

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
from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn

from plumecast_models.gru import Gru, unroll
from plumecast_models.lstm import Lstm
from plumecast_models.network import Head, Network

EPSILON = 1e-6


class Inputs(NamedTuple):
    history: Tensor  # [hour, window, feature]
    future: Tensor
    static: Tensor  # [window, feature]


class Shares(NamedTuple):
    output: Tensor  # [lead, window, output]
    absorbed: Tensor
    parts: Tensor  # [lead, part, window, output]


class Lrp:
    """For one network and one batch of windows. The map is worked out on the first call, and kept for later ones."""

    def __init__(self, network: Network, actual: Inputs, epsilon: float = EPSILON) -> None:
        self._actual, self._windows = actual, len(actual.static)

        def converted(module: nn.Module) -> nn.Module:
            if isinstance(module, Gru | Lstm):
                return (_GruRule if isinstance(module, Gru) else _LstmRule)(module, self._windows, epsilon)
            if isinstance(module, nn.ReLU):
                return _ReluRule(self._windows, epsilon)
            if isinstance(module, Head):
                return _HeadRule(module, network.outputs, self._windows, epsilon)
            twin = copy.copy(module)  # shares the weights
            twin._modules = {name: converted(child) for name, child in module.named_children()}
            return twin

        self._network = converted(network).eval()

    def __call__(self, parts: Inputs) -> Shares:
        """`parts` holds all the windows for one part, then all for the next."""
        for rule in self._network.modules():
            if isinstance(rule, _Rule):
                rule.calls = 0
        pairs = zip(self._actual, parts, strict=True)
        slots = (torch.cat([whole, torch.zeros_like(whole), part], -2) for whole, part in pairs)
        shares = self._network(*slots).unflatten(1, (-1, self._windows))
        return Shares(shares[:, 0], shares[:, 1], shares[:, 2:])


class _Rule(nn.Module, ABC):
    def __init__(self, windows: int, epsilon: float) -> None:
        super().__init__()
        self.windows, self.epsilon, self.calls = windows, epsilon, 0
        self._maps: list[tuple[Tensor, ...]] = []  # a fed-back decoder calls a layer once for each step

    @abstractmethod
    def linearised(self, *actual: Tensor) -> tuple[Tensor, ...]:
        """The layer's map at its actual inputs."""

    def map_at(self, *slots: Tensor) -> tuple[Tensor, ...]:
        if self.calls == len(self._maps):
            self._maps.append(self.linearised(*(each[..., : self.windows, :].detach().contiguous() for each in slots)))
        self.calls += 1
        return self._maps[self.calls - 1]

    def stabiliser(self, total: Tensor) -> Tensor:
        """ε · sign(total), with sign(0) = +1; adding zero clears the sign of a negative zero."""
        return torch.copysign(total.new_tensor(self.epsilon), total + 0.0)

    def by_slot(self, values: Tensor) -> Tensor:
        return torch.unflatten(values, -2, (-1, self.windows))


class _HeadRule(_Rule):
    """There are fewer outputs than slots, so the layers are folded into one matrix for each step and window."""

    def __init__(self, head: Head, outputs: int, windows: int, epsilon: float) -> None:
        super().__init__(windows, epsilon)
        self.hidden = [dict(layer.state_dict()) for layer in head.hidden]
        self.output = head.output.weight[:outputs].detach()  # the medians; bounds are not explained

    def linearised(self, *actual: Tensor) -> tuple[Tensor, ...]:
        values, passed = torch.cat(actual, -1), []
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
            absorbed = absorbed + (matrix * kept[:, :, None]).sum(-1)
            matrix = matrix @ weight
        return matrix, absorbed

    def forward(self, *parts: Tensor) -> Tensor:
        matrix, absorbed = self.map_at(*parts)
        # Part by part and window by window, since one product would first copy all the slots.
        terms = [
            torch.stack(
                [slots @ own.mT for slots, own in zip(self.by_slot(part).unbind(2), columns.unbind(1), strict=True)], 2
            )
            for part, columns in zip(parts, matrix.split([part.shape[-1] for part in parts], -1), strict=True)
        ]
        shares = torch.stack(terms).sum(0)
        shares[:, :2] += absorbed[:, None]
        return shares.flatten(1, 2)


class _ReluRule(_Rule):
    """After a layer without bias, where nothing is absorbed."""

    def linearised(self, *actual: Tensor) -> tuple[Tensor, ...]:
        return (actual[0] > 0,)

    def forward(self, values: Tensor) -> Tensor:
        return (self.by_slot(values) * self.map_at(values)[0].unsqueeze(-3)).flatten(-3, -2)


class _CellRule(_Rule):
    def __init__(self, layer: Gru | Lstm, windows: int, epsilon: float) -> None:
        super().__init__(windows, epsilon)
        self.weights = [weight.detach() for weight in layer.weights]
        self.signal = layer.signal

    def fresh(self, inputs: Tensor, through: Tensor, absorbed: Tensor) -> Tensor:
        """What each step adds to the state from outside it: [step, slot, window, unit]."""
        fresh = self.by_slot(inputs @ self.weights[0][self.signal].T).mul_(through[:, None])
        fresh[:, :2] += absorbed[:, None]
        return fresh


class _GruRule(_CellRule):
    def linearised(self, *actual: Tensor) -> tuple[Tensor, ...]:
        """How much of the input's term, the state's term and the state reaches the next state; and the rest."""
        (inputs, state), (weight_in, weight, bias_in, bias), signal = actual, self.weights, self.signal
        driven = nn.functional.linear(inputs, weight_in, bias_in)
        reset, update, recalled, candidate, states = unroll(driven, state, weight, bias)
        total = driven[..., signal] + reset * recalled
        total_stabiliser, state_stabiliser = self.stabiliser(total), self.stabiliser(states[1:])
        through_state = states[1:] / (states[1:] + state_stabiliser)
        through = through_state * (1 - update) * candidate / (total + total_stabiliser)
        absorbed = through * (bias_in[signal] + reset * bias[signal] + total_stabiliser)
        return through, through * reset, through_state * update, absorbed + through_state * state_stabiliser

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        through, recalls, keeps, absorbed = self.map_at(inputs, state)
        weight, share, shares = self.weights[1][self.signal].T, self.by_slot(state), []
        for new, recall, keep in zip(self.fresh(inputs, through, absorbed), recalls, keeps, strict=True):
            share = torch.addcmul(new, recall, share @ weight).addcmul_(keep, share)
            shares.append(share)
        return torch.stack(shares).flatten(1, 2), share.flatten(0, 1)


class _LstmRule(_CellRule):
    def linearised(self, *actual: Tensor) -> tuple[Tensor, ...]:
        """How much of the candidate's sum and the cell reaches the next cell, and from there the output."""
        (inputs, state), (weight_in, weight, bias_in, bias) = actual, self.weights
        (output, cell), steps = state.chunk(2, -1), []
        for driven in nn.functional.linear(inputs, weight_in, bias_in + bias):
            into, forget, total, out = torch.addmm(driven, output, weight.T).chunk(4, -1)
            added, total_stabiliser = into.sigmoid() * total.tanh(), self.stabiliser(total)
            cell = forget.sigmoid() * cell + added
            output, cell_stabiliser = out.sigmoid() * cell.tanh(), self.stabiliser(cell)
            through_cell = cell / (cell + cell_stabiliser)
            through = through_cell * added / (total + total_stabiliser)
            absorbed = through * ((bias_in + bias)[self.signal] + total_stabiliser) + through_cell * cell_stabiliser
            steps.append((through, through_cell * forget.sigmoid(), (output / cell).nan_to_num(), absorbed))
        return tuple(torch.stack(each) for each in zip(*steps, strict=True))

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        throughs, keeps, shows, absorbed = self.map_at(inputs, state)
        weight, (output, cell), outputs = self.weights[1][self.signal].T, self.by_slot(state).chunk(2, -1), []
        fresh = self.fresh(inputs, throughs, absorbed)
        for new, through, keep, show in zip(fresh, throughs, keeps, shows, strict=True):
            cell = torch.addcmul(new, through, output @ weight).addcmul_(keep, cell)
            output = show * cell
            outputs.append(output)
        return torch.stack(outputs).flatten(1, 2), torch.cat([output, cell], -1).flatten(0, 1)
