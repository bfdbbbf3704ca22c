"""Export to ONNX, and running the result. Needs the `onnx` or `onnx-gpu` extra."""

import io
import warnings
from importlib.util import find_spec

import torch
from torch import Tensor

from plumecast_core.errors import PlumecastError
from plumecast_models.model import Model, Run

CHECKED_BATCHES = (1, 2, 7)
TOLERANCE = 2e-4  # in standard deviations; float32 rounding stays near 1e-6
_WINDOW_AXES = {"history": 1, "future": 1, "station": 0, "output": 1}


def installed() -> bool:
    return bool(find_spec("onnxruntime") and find_spec("onnx"))


def has_cuda() -> bool:
    import onnxruntime

    return "CUDAExecutionProvider" in onnxruntime.get_available_providers()


def export(model: Model) -> bytes:
    """The network's graph, for any number of windows. One that disagrees with torch is never returned."""
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter writes ONNX's own GRU operator in well under a second.
        torch.onnx.export(
            model.network,
            _random_inputs(model, 1),
            graph,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=17,
            input_names=["history", "future", "station"],
            output_names=["output"],
            dynamic_axes={name: {axis: "window"} for name, axis in _WINDOW_AXES.items()},
        )
    check(model, runner(graph.getvalue(), model.threads, cuda=False))
    return graph.getvalue()


def check(model: Model, run: Run) -> None:
    for windows in CHECKED_BATCHES:
        inputs = _random_inputs(model, windows)
        gap = (run(*inputs) - model.run(*inputs)).abs().max()
        if not gap <= TOLERANCE:
            raise PlumecastError(f"The ONNX graph differs from torch by {gap:.2g} in a batch of {windows}.")


def runner(graph: bytes, threads: int, cuda: bool) -> Run:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # leave idle cores to torch
    provider = ("CUDAExecutionProvider", {"use_tf32": 0}) if cuda else ("CPUExecutionProvider", {})
    session = onnxruntime.InferenceSession(graph, options, providers=[provider])
    if provider[0] not in session.get_providers():  # ONNX Runtime falls back to the CPU by itself
        raise PlumecastError("ONNX Runtime could not start on CUDA. Check its CUDA and cuDNN versions.")
    session.disable_fallback()
    used = {node.name for node in session.get_inputs()}  # a decoder-only graph has no history

    def run(history: Tensor, future: Tensor, station: Tensor) -> Tensor:
        inputs = {"history": history, "future": future, "station": station}
        return torch.from_numpy(session.run(None, {name: inputs[name].numpy() for name in used})[0])

    return run


def _random_inputs(model: Model, windows: int) -> tuple[Tensor, Tensor, Tensor]:
    random = torch.Generator().manual_seed(windows)
    sizes = model.sizes
    return (
        torch.randn(sizes.past_hours, windows, sizes.history, generator=random),
        torch.randn(sizes.horizon, windows, sizes.future, generator=random),
        torch.randint(1 + sizes.stations, (windows,), generator=random),
    )
