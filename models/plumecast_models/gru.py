"""One GRU layer: PyTorch's fused kernel, and the same recurrence unrolled so that its gates can be seen."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Gates(NamedTuple):
    """A pass through a layer. All are [step, window, unit]."""

    reset: Tensor
    update: Tensor
    recalled: Tensor  # the state's term in the candidate, before the reset gate
    candidate: Tensor
    states: Tensor  # one step longer: it begins with the initial state


def unroll(driven: Tensor, state: Tensor, weight: Tensor, bias: Tensor) -> Gates:
    """`driven` is the inputs' term of the three gates; `weight` and `bias` give the state's term."""
    steps, units = len(driven), state.shape[-1]
    recurrent = driven.new_empty(driven.shape)
    gates = driven.new_empty(steps, len(state), 2 * units)
    candidate = driven.new_empty(steps, *state.shape)
    states = driven.new_empty(steps + 1, *state.shape)
    states[0] = state
    reset, update = gates.split(units, -1)
    recurrent_gates, recalled = recurrent.split(2 * units, -1)
    weight = weight.T.contiguous()
    # Views are made once and results are written in place: at this size, calls cost more than arithmetic.
    for h, h_next, full, x_rz, x_n, h_rz, h_n, rz, r, z, n in zip(
        states[:-1], states[1:], recurrent, *driven.split(2 * units, -1),
        recurrent_gates, recalled, gates, reset, update, candidate, strict=True,
    ):  # fmt: skip
        torch.addmm(bias, h, weight, out=full)
        torch.add(x_rz, h_rz, out=rz).sigmoid_()
        torch.addcmul(x_n, r, h_n, out=n).tanh_()
        torch.lerp(n, h, z, out=h_next)
    return Gates(reset, update, recalled, candidate, states)


class _Recurrence(torch.autograd.Function):
    """Backpropagation through time in three calls a step, where autograd makes some forty on a CPU."""

    @staticmethod
    def forward(ctx: Any, driven: Tensor, state: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        gates = unroll(driven, state, weight, bias)
        ctx.save_for_backward(weight, *gates)
        return gates.states[1:]

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        weight, r, z, recalled, n, states = ctx.saved_tensors
        aten = torch.ops.aten
        by_candidate = aten.tanh_backward(1 - z, n)
        # The next state's derivative by the state's term of each gate; scaled in place into gradients.
        terms = torch.stack(
            [
                aten.sigmoid_backward(by_candidate * recalled, r),
                aten.sigmoid_backward(states[:-1] - n, z),
                by_candidate * r,
            ],
            dim=2,
        )
        by_state = torch.cat([torch.zeros_like(states[:1]), grads[0]])
        rows = terms.flatten(2)
        for before, after, wide, term, row, keep in reversed(
            list(zip(by_state[:-1], by_state[1:], by_state[1:, :, None], terms, rows, z, strict=True))
        ):
            term.mul_(wide)
            before.addcmul_(after, keep).addmm_(row, weight)
        flat = rows.flatten(0, 1)
        by_weight, by_bias = flat.T @ states[:-1].flatten(0, 1), flat.sum(0)
        torch.mul(by_candidate, by_state[1:], out=terms[:, :, 2])
        return rows, by_state[0], by_weight, by_bias


class Gru(nn.Module):
    STATES = 1

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.fused = nn.GRU(inputs, units)
        self.signal = slice(2 * units, None)  # the candidate's rows

    @property
    def weights(self) -> list[Tensor]:
        """The inputs' weight, the state's weight, and their biases; rows run reset, update, candidate."""
        return list(self.fused.parameters())

    @torch.no_grad()
    def clear_signal_biases(self) -> None:
        for bias in self.weights[2:]:
            bias[self.signal] = 0

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """States [step, window, unit] from inputs [step, window, feature], and the last of them."""
        if not self.training or inputs.is_cuda:
            states = self.fused(inputs, state[None])[0]
            return states, states[-1]
        if len(inputs) == 1:  # a fed-back decoder's step
            state = torch.gru_cell(inputs[0], state, *self.weights)
            return state[None], state
        weight_in, weight, bias_in, bias = self.weights
        driven = nn.functional.linear(inputs, weight_in, bias_in)
        operands = (each.to(driven.dtype) for each in (driven, state, weight, bias))
        with torch.autocast("cpu", enabled=False):
            states = _Recurrence.apply(*operands)  # type: ignore[no-untyped-call]
        return states, states[-1]
