import numpy as np
import pytest
import torch

from plumecast_core.errors import PlumecastError
from plumecast_core.explanation_reply import explanation_reply
from plumecast_models.backends import Backend
from plumecast_models.explain import explain
from plumecast_models.forecaster import Forecaster

NAMES = ["gru", "gru-decoder", "gru-paper"]


def explained(forecaster, record, method="lrp", hour=1700):
    forecasts, windows = forecaster.forecast(record, record.time(hour), [0, 1, 2])
    return explain(forecaster, windows, forecasts, method)


@pytest.mark.parametrize("name", NAMES)
def test_every_output_of_every_station_is_explained(bundles, record, name):
    for explanation, station in zip(explained(Forecaster(bundles[name]), record), record.stations, strict=True):
        assert explanation.contributions.shape[:2] == (48, len(station.pollutants))
        assert np.isfinite(explanation.contributions).all()
        if name != "gru-paper":  # which has biases
            total = explanation.baseline + explanation.contributions.sum(-1)
            assert total == pytest.approx(explanation.value, abs=0.02)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("method", ["lrp", "integrated-gradients", "gradient-x-input"])
def test_the_hours_of_a_peak_add_up_to_its_contributions(bundles, record, name, method):
    """The two come from different passes: one forward, one backward."""
    reply = explanation_reply(explained(Forecaster(bundles[name]), record, method)[0], "no2", None, False)
    assert reply["time"] in reply["hourly"]["time"]
    for series in reply["hourly"]["variables"]:
        grouped = sum(each["value"] for each in reply["contributions"] if each["variable"] == series["variable"])
        assert series["earlier"] + sum(series["value"]) == pytest.approx(grouped, abs=0.08)


def test_integrated_gradients_are_complete(bundles, record):
    explanation = explained(Forecaster(bundles["gru"]), record, "integrated-gradients")[0]
    assert np.abs(explanation.baseline + explanation.contributions.sum(-1) - explanation.value).mean() < 0.2


def test_a_variable_with_zero_weights_gets_nothing(bundles, record):
    forecaster = Forecaster(bundles["gru-paper"], "torch-cpu")
    network, pollutants = forecaster.model.network.members[0], 5
    for layer in (network.encoder[0], network.decoder[0]):
        layer.weights[0].data[:, pollutants] = 0  # temperature, the first feature after the pollutants
    forecasts, windows = forecaster.forecast(record, record.time(1700), [0])
    reply = explanation_reply(explain(forecaster, windows, forecasts)[0], "o3", 24, False)
    shares = {(each["variable"], each["period"]): each["value"] for each in reply["contributions"]}
    assert shares["temperature", "past"] == shares["temperature", "forecast"] == 0
    assert shares["hour", "forecast"] != 0
    assert reply["value"] == round(float(forecasts[0].value[23, 4]), 1)
    assert reply["baseline"] + sum(shares.values()) + reply["remainder"] == pytest.approx(reply["value"])


def test_the_baseline_does_not_depend_on_the_inputs_and_inputs_are_given_as_measured(bundles, record):
    forecaster = Forecaster(bundles["gru"])
    first, second = (
        explanation_reply(explained(forecaster, record, hour=hour)[0], "no2", 5, False) for hour in (1700, 1733)
    )
    assert first["baseline"] == second["baseline"]
    inputs = {(each["variable"], each["period"]): (each["input"], each["unit"]) for each in first["contributions"]}
    assert inputs["no2", "past"] == (pytest.approx(record.pollutants[0, 1699, 3]), "µg/m³")
    assert inputs["wind_speed", "forecast"] == (pytest.approx(record.weather[0, 1704, 2]), "m/s")
    assert inputs["hour", "forecast"][0] == (1704 + 2) % 24  # Berlin's summer time


def test_it_finds_the_cause_that_the_record_was_generated_with(bundles, record):
    """NO2 there is emission divided by wind speed."""
    calm = 1650 + int(record.weather[0, 1650:1750, 2].argmin())
    reply = explanation_reply(explained(Forecaster(bundles["gru"]), record, hour=calm - 20)[0], "no2", 21, False)
    assert reply["contributions"][0]["variable"] == "wind_speed"
    assert reply["summary"].startswith("Above the usual level: mostly light wind")


def test_a_forecast_held_at_zero_names_the_clipping(bundles, record):
    forecaster = Forecaster(bundles["gru-decoder"], "torch-cpu")
    forecaster.model.network.members[0].head.output.weight.data *= 30
    explanation = explained(forecaster, record)[0]
    assert (
        (explanation.contributions[..., explanation.groups.index(("clipping", "forecast"))] > 0)
        == (explanation.value == 0)
    ).all()
    assert (explanation.value == 0).any()
    assert explanation.baseline + explanation.contributions.sum(-1) == pytest.approx(explanation.value, abs=1, rel=1e-3)


def test_a_back_end_that_disagrees_with_torch_is_caught(bundles, record):
    forecaster = Forecaster(bundles["gru"])
    forecaster.backend = Backend("wrong", "cpu", lambda *inputs: forecaster.model.run(*inputs) + torch.tensor(0.01))
    with pytest.raises(PlumecastError, match="disagrees with torch"):
        explained(forecaster, record)


def test_saliency_has_no_sign_and_says_so(bundles, record):
    explanation = explained(Forecaster(bundles["gru-decoder"]), record, "saliency")[1]
    reply = explanation_reply(explanation, "no2", None, False)
    assert explanation.contributions[..., :-2].min() >= 0
    assert reply["summary"].startswith("Most sensitive to")
    wind = next(each for each in reply["hourly"]["variables"] if each["variable"] == "wind_speed")
    assert sum(wind["value"]) == pytest.approx(
        sum(each["value"] for each in reply["contributions"] if each["variable"] == "wind_speed"), rel=0.02
    )
