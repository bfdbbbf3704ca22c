"""Where a network runs."""

import logging
from dataclasses import dataclass

import torch

from plumecast_core.errors import PlumecastError
from plumecast_models import onnx_graph
from plumecast_models.model import Model, Run

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backend:
    name: str
    device: str  # of the torch network, which explains whatever forecasts
    run: Run


def available_backends() -> list[str]:
    """Fastest first."""
    onnx, cuda = onnx_graph.installed(), torch.cuda.is_available()
    present = {
        "onnx-cuda": onnx and cuda and onnx_graph.has_cuda(),
        "torch-cuda": cuda,
        "onnx-cpu": onnx,
        "torch-cpu": True,
    }
    return [name for name, here in present.items() if here]


def require_backend(name: str) -> None:
    if name != "auto" and name not in available_backends():
        needs = {
            "onnx-cuda": "a GPU, a CUDA build of torch, and the onnx-gpu extra without the onnx extra",
            "torch-cuda": "a GPU and a CUDA build of torch",
            "onnx-cpu": "the onnx extra",
        }
        raise PlumecastError(f"Back end {name} is not available here: it needs {needs[name]}.")


def training_device(wanted: str) -> str:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise PlumecastError("Training on CUDA needs a GPU and a CUDA build of torch.")
    return wanted if wanted != "auto" else "cuda" if torch.cuda.is_available() else "cpu"


def open_backend(model: Model, graph: bytes | None, wanted: str = "auto") -> Backend:
    """A back end that was asked for by name is an error if it fails; `auto` moves on to the next."""
    require_backend(wanted)
    *preferred, last = available_backends() if wanted == "auto" else [wanted]
    for name in preferred:
        try:
            return _open(model, graph, name)
        except Exception as error:  # ONNX Runtime's errors share no base class
            log.warning("Not using back end %s: %s", name, error)
    return _open(model, graph, last)


def _open(model: Model, graph: bytes | None, name: str) -> Backend:
    engine, device = name.split("-")
    model.network.cpu()
    run: Run = model.run
    if engine == "onnx":
        run = onnx_graph.runner(graph or onnx_graph.export(model), model.threads, cuda=device == "cuda")
        onnx_graph.check(model, run)
    model.network.to(device)
    return Backend(name, device, run)
