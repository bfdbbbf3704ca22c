import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from plumecast_models.gru import Gru
from plumecast_models.lrp import Inputs, Lrp
from plumecast_models.network import Shape, Sizes
from plumecast_models.networks import ARCHITECTURES
from plumecast_models.networks.seq2seq import Seq2Seq

shapes = st.builds(
    Shape,
    architecture=st.sampled_from([name for name, kind in ARCHITECTURES.items() if kind.lrp_reaches]),
    cell=st.sampled_from(["gru", "lstm"]),
    selection=st.sampled_from([0, 0.01]),
    units=st.integers(1, 6),
    layers=st.integers(1, 2),
    head=st.sampled_from([(), (5,), (4, 3)]),
    encoder=st.booleans(),
    feedback=st.booleans(),
    shortcuts=st.booleans(),
    embedding=st.sampled_from([0, 2]),
    signal_biases=st.booleans(),
    bounds=st.booleans(),
    dropout=st.just(0.3),
)


def random_case(shape, seed=0):
    torch.manual_seed(seed)
    network = ARCHITECTURES[shape.architecture](shape, Sizes(4, 3, 3, 2, past_hours=6, horizon=5)).double().eval()
    static = network.embedding(torch.tensor([1, 3])).detach()
    return network, Inputs(torch.randn(6, 2, 4).double(), torch.randn(5, 2, 3).double(), static)


def each_alone(inputs):
    """Three parts: the history, the future, the station."""
    return Inputs(*(torch.cat([each * (part == index) for part in range(3)], -2) for index, each in enumerate(inputs)))


@given(shapes, st.integers(0, 99))
def test_relevance_is_conserved_once_the_biases_share_is_counted(shape, seed):
    network, inputs = random_case(shape, seed)
    shares = Lrp(network, inputs, epsilon=1e-3)(each_alone(inputs))
    output = network(*inputs)[..., :2]
    torch.testing.assert_close(shares.output, output, rtol=0, atol=1e-12)
    torch.testing.assert_close(shares.parts.sum(1) + shares.absorbed, output, rtol=0, atol=1e-12)


@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_without_signal_biases_the_inputs_explain_everything(cell):
    network, inputs = random_case(
        Shape(cell=cell, units=6, head=(5,), shortcuts=True, embedding=2, signal_biases=False)
    )
    assert Lrp(network, inputs, epsilon=1e-12)(each_alone(inputs)).absorbed.abs().max() < 1e-9


def test_the_unrolled_gru_has_the_fused_ones_states_and_gradients():
    torch.manual_seed(0)
    layer, weights = Gru(3, 5).double(), torch.randn(7, 2, 5)
    inputs, state = torch.randn(7, 2, 3).double().requires_grad_(), torch.randn(2, 5).double().requires_grad_()
    results = []
    for training in (True, False):
        states = layer.train(training)(inputs, state)[0]
        results.append([states, *torch.autograd.grad((states * weights).sum(), [inputs, state, *layer.parameters()])])
    torch.testing.assert_close(*results, rtol=0, atol=1e-12)


def test_the_papers_toy_task():
    """Each output is half the history's sum plus the future inputs so far, and LRP must find just that."""
    torch.manual_seed(0)
    network = Seq2Seq(Shape(units=64, head=(64,), feedback=True, signal_biases=False), Sizes(2, 2, 1, 2))
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=1500)

    def batch(size):
        return Inputs(5 * torch.rand(5, size, 2) - 2, 5 * torch.rand(3, size, 2) - 2, torch.zeros(size, 1))

    for _ in range(schedule.total_steps):
        inputs = batch(64)
        optimiser.zero_grad()
        (network(*inputs) - inputs.history.sum(0) / 2 - inputs.future.cumsum(0)).square().mean().backward()
        optimiser.step()
        schedule.step()
        network.constrain()

    inputs = batch(200)
    parts = Inputs(*(each.clone().requires_grad_() for each in inputs))
    slopes = torch.autograd.grad(Lrp(network.eval(), inputs)(parts).parts[-1, 0, :, 0].sum(), parts[:2])
    for slope, values, share in zip(slopes, inputs, (0.5, 1), strict=False):
        relevance = slope * values
        assert np.polyfit(values[..., 0].flatten(), relevance[..., 0].flatten(), 1)[0] == pytest.approx(share, rel=0.1)
        assert (relevance[..., 0] - share * values[..., 0]).abs().mean() < 0.15
        assert relevance[..., 1].abs().mean() < 0.1
