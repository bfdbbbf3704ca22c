import pytest


@pytest.fixture
def quick_training(monkeypatch):
    """Few validation windows, and no ONNX graph."""
    monkeypatch.setattr("plumecast_models.validation.MAX_WINDOWS", 64)
    monkeypatch.setattr("plumecast_models.onnx_graph.installed", lambda: False)
