from dataclasses import replace

import onnx
import pytest
import torch

from plumecast_core.errors import PlumecastError
from plumecast_models import onnx_graph
from plumecast_models.backends import available_backends, training_device
from plumecast_models.forecaster import Forecaster


def with_the_wrong_reset_gate(content):
    graph = onnx.load_from_string(content)
    for node in graph.graph.node:
        for attribute in node.attribute:
            if attribute.name == "linear_before_reset":
                attribute.i = 0
    return graph.SerializeToString()


@pytest.mark.parametrize("name", ["gru", "gru-decoder", "gru-paper"])
def test_the_graph_agrees_with_torch_at_any_batch_size(bundles, record, name):
    model = bundles[name].load()
    run, cutter = onnx_graph.runner(bundles[name].onnx, 1, cuda=False), model.cutter(record)
    windows = cutter.cut(torch.arange(7) % 3, 300 + 50 * torch.arange(7))
    alone = torch.cat([run(*model.inputs(windows[row : row + 1])) for row in range(7)], 1)
    for size in (1, 2, 7):
        inputs = model.inputs(windows[:size])
        torch.testing.assert_close(run(*inputs), model.run(*inputs), rtol=0, atol=1e-5)
        torch.testing.assert_close(run(*inputs), alone[:, :size], rtol=0, atol=1e-5)


def test_an_export_with_the_wrong_reset_gate_is_never_published(bundles, monkeypatch):
    def faulty(network, inputs, file, export=torch.onnx.export, **options):
        export(network, inputs, file, **options)
        content = with_the_wrong_reset_gate(file.getvalue())
        file.seek(0)
        file.write(content)

    monkeypatch.setattr(torch.onnx, "export", faulty)
    with pytest.raises(PlumecastError, match="differs from torch"):
        onnx_graph.export(bundles["gru-paper"].load())


def test_a_stored_graph_that_disagrees_never_serves(bundles):
    bundle = replace(bundles["gru"], onnx=with_the_wrong_reset_gate(bundles["gru"].onnx))
    assert Forecaster(bundle).backend.name.startswith("torch")
    with pytest.raises(PlumecastError, match="differs from torch"):
        Forecaster(bundle, "onnx-cpu")


def test_the_fastest_back_end_is_the_default_even_for_a_bundle_without_a_graph(bundles, monkeypatch):
    assert Forecaster(replace(bundles["gru"], onnx=None)).backend.name == available_backends()[0] != "torch-cpu"
    monkeypatch.setattr(onnx_graph, "installed", lambda: False)
    assert Forecaster(bundles["gru"]).backend.name.startswith("torch")


def test_asking_for_cuda_and_not_getting_it_is_an_error(bundles, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    for backend in ("torch-cuda", "onnx-cuda"):
        with pytest.raises(PlumecastError, match="needs a GPU"):
            Forecaster(bundles["gru"], backend)
    with pytest.raises(PlumecastError, match="needs a GPU"):
        training_device("cuda")
