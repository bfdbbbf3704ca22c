from types import SimpleNamespace

import numpy as np
import pytest
import torch
from pydantic import TypeAdapter

from plumecast_core import uncertainty
from plumecast_models.calibration import trajectories
from plumecast_service.routes.chances import ProbabilityReply, QuantilesReply

FLAT = SimpleNamespace(
    pollutants=["o3"],
    before=np.full((32, 1), 50.0),
    **{name: np.full((48, 1), level) for name, level in {"lower": 81.0, "value": 100.0, "upper": 121.0}.items()},
)


@pytest.mark.parametrize(("memory", "expected"), [(0.0, 0.98), (1.0, 0.1)])
def test_the_chance_of_a_peak_follows_how_errors_move_together(memory, expected):
    random = torch.Generator().manual_seed(0)
    errors = memory * torch.randn(1, 600, 1, generator=random) + (1 - memory) * torch.randn(
        48, 600, 1, generator=random
    )
    shapes = trajectories(torch.tensor([-1.0, 0, 1])[:, None, None, None].expand(3, 48, 600, 1), errors)[0].numpy()
    held = uncertainty.Event("o3", 121).holds(uncertainty.paths(FLAT, "o3", shapes))[:, 32:]
    assert held.mean(0) == pytest.approx(0.1, abs=0.003)
    assert held.any(1).mean() == pytest.approx(expected, abs=0.02)


def test_events_over_several_hours():
    series = np.array([0.0, 9, 9, 0, 9, 9, 9, np.nan, 9])
    assert uncertainty.Event("o3", 5, running=3).holds(series).nonzero()[0].tolist() == [6]
    assert uncertainty.Event("o3", 7, hours=4).holds(series).nonzero()[0].tolist() == [7, 8]


def test_quantiles_and_probabilities_agree_with_the_forecast(start_replay):
    _, api = start_replay()
    served = api.get("/v1/stations/001/forecast").json()["pollutants"]["o3"]
    reply = api.get("/v1/stations/001/quantiles?pollutant=o3").json()
    assert TypeAdapter(QuantilesReply).validate_python(reply) == reply
    assert (np.diff(list(reply["quantiles"].values()), axis=0) >= 0).all()
    for level, name in {"0.1": "lower", "0.5": "value", "0.9": "upper"}.items():
        assert reply["quantiles"][level] == pytest.approx(served[name], abs=0.11)

    def chance(level, **event):
        return api.get("/v1/stations/001/probability", params={"pollutant": "o3", "level": level, **event}).json()

    reply = chance(served["upper"][20])
    assert TypeAdapter(ProbabilityReply).validate_python(reply) == reply
    assert reply["hourly"][20] == pytest.approx(0.1, abs=0.01)
    assert reply["probability"] >= max(reply["hourly"]) > 0
    assert chance(served["upper"][20], running=3)["probability"] <= reply["probability"]
    assert [day["daily_mean"] for day in chance(0)["daily"][:2]] == [1, 1]
    assert chance(5000, hours=8)["probability"] == 0
    assert api.get("/v1/stations/002/probability?pollutant=o3&level=1").status_code == 404
    assert api.get("/v1/stations/001/probability?pollutant=o3&level=nan").status_code == 422
