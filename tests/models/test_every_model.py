"""Each model, from training to a served and explained forecast."""

import numpy as np
import pytest

from plumecast_core.errors import PlumecastError
from plumecast_models.recipes import RECIPES, recipe_named
from plumecast_models.training import train
from plumecast_workers.registry import load_bundle

BY_LRP = ["gru", "gru-decoder", "gru-paper", "seq2seq", "ff", "tff", "lstm", "tlstm", "bilstm"]
OPTIONS = {
    "gru": "+cell=lstm+selection+wrapped+horizon=64+drop=season,o3_nearby,pressure,station",
    "gru-paper": "+history=6",
    "stagru-decoder": "+cell=lstm+neighbours=3+history=6",
    "stagru": "+history=6+selection",
    "blc": "+wrapped+cell=gru+history=6",
}


@pytest.fixture(autouse=True)
def small_validation(monkeypatch):
    monkeypatch.setattr("plumecast_models.validation.MAX_WINDOWS", 64)


@pytest.mark.parametrize("name", [name for name, recipe in RECIPES.items() if not recipe.is_baseline])
def test_it_is_trained_exported_served_and_explained(start_replay, name):
    jobs, api = start_replay(model=name + OPTIONS.get(name, "+history=6"), steps=3, units=4, backend="onnx-cpu")
    forecast = api.get("/v1/stations/002/forecast").json()
    assert forecast["model"].rpartition("-")[0] == name
    with jobs.store.read() as db:
        assert load_bundle(db, forecast["model"]).onnx
    series = forecast["pollutants"]["no2"]
    assert len(series["value"]) == 48
    assert np.all(np.diff([series["lower"], series["value"], series["upper"]], axis=0) >= 0)

    reply = api.get("/v1/stations/002/explanation?pollutant=no2").json()
    assert reply["method"] == ("lrp" if name in BY_LRP else "integrated-gradients")
    assert reply["value"] == max(series["value"])
    assert sum(abs(each["value"]) for each in reply["contributions"]) > 0.3
    assert abs(reply["remainder"]) < 0.2 or name == "gru-paper"  # which has biases
    for each in reply["hourly"]["variables"]:
        grouped = sum(one["value"] for one in reply["contributions"] if one["variable"] == each["variable"])
        assert each["earlier"] + sum(each["value"]) == pytest.approx(grouped, abs=0.08)

    attention, selection = (api.get(f"/v1/stations/002/{route}") for route in ("attention", "selection"))
    assert attention.status_code == (200 if name.startswith(("stagru", "seq2seq-")) else 404)
    assert selection.status_code == (200 if name in ("gru", "stagru", "tff", "tlstm") else 404)
    if attention.is_success:
        maps = attention.json()
        assert np.sum(maps["hours"], 1) == pytest.approx(np.ones(48), abs=0.01)
        assert (len(maps["past"]), len(maps["hours"][0])) == (6, 6)
        assert sum(maps["wind_rose"]) == pytest.approx(1, abs=0.01)
        if name.startswith("stagru"):
            places = [(each["station"], each["bearing"], each["distance_km"]) for each in maps["neighbours"]]
            assert places == [("001", 225, 3.1), ("park", 230, 10.5)]
            assert np.sum([each["weights"] for each in maps["neighbours"]], 0) == pytest.approx(np.ones(48), abs=0.01)
    if selection.is_success:
        mask = selection.json()
        assert np.shape(mask["mask"]) == (len(mask["variables"]), len(mask["hours"]))
        assert mask["hours"][-1] == 47


@pytest.mark.parametrize("name", ["lasso", "tree"])
def test_a_baseline_is_never_served(record, name):
    with pytest.raises(PlumecastError, match="cannot be served"):
        train(record, recipe_named(name))
