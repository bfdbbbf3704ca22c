from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from plumecast_core.errors import PlumecastError
from plumecast_core.stations import Station
from plumecast_models import calendar, features
from plumecast_models.forecaster import Forecaster
from plumecast_models.model import Model
from plumecast_models.recipes import RECIPES
from plumecast_models.scaling import Scaling
from plumecast_models.training import train

TINY = RECIPES["gru"].sized(8, 8, 2)


def values(bundle, record, hour=1700, station=0):
    return Forecaster(bundle).forecast(record, record.time(hour), [station])[0][0]


@pytest.mark.parametrize("name", ["gru", "gru-decoder"])
def test_it_beats_persistence_on_unseen_hours(bundles, name):
    manifest = bundles[name].manifest
    assert manifest.data_start < manifest.validation_start < manifest.data_end
    assert all(score.mae < 0.6 * score.persistence_mae for score in manifest.scores.values())
    assert len(manifest.scores) == 5


def test_the_same_data_and_seed_give_the_same_model(record):
    first, again, other = (train(record, TINY, seed).bundle.weights for seed in (1, 1, 2))
    assert first == again != other


def test_training_stops_once_validation_worsens(record):
    """The last days follow the opposite rule, so the more it learns the worse it does there."""
    pollutants = record.pollutants.copy()
    pollutants[:, 1440:] = np.maximum(2 * np.nanmedian(pollutants[0], 0) - pollutants[:, 1440:], 0)
    recipe = RECIPES["gru-decoder"].sized(1000, 8, 1).model_copy(update={"learning_rate": 3e-4})
    assert train(replace(record, pollutants=pollutants), recipe).bundle.manifest.steps_taken[0] < 700


def test_too_short_a_record_is_refused(record):
    with pytest.raises(PlumecastError, match="needs 336 hours with measurements, and there are 100"):
        train(record.between(0, 100), TINY)


def test_a_record_with_no_weather_and_one_pollutant(record):
    pollutants = np.where(np.arange(5) == 3, record.pollutants, np.nan)[:1]
    bare = replace(record, stations=record.stations[:1], pollutants=pollutants, weather=record.weather[:1] * np.nan)
    forecast = values(train(bare, TINY).bundle, bare)
    assert (forecast.pollutants, forecast.weather_hours) == (["no2"], None)
    assert (forecast.value > 0).all()


def test_a_forecast_sees_no_measurement_from_its_own_hours(bundles, record):
    def changed(first):
        pollutants = record.pollutants.copy()
        pollutants[:, first:] = pollutants[:, 1699:1700] * (1 if first == 1700 else 3)  # would also look stuck
        return values(bundles["gru"], replace(record, pollutants=pollutants)).value

    assert (changed(1700) == values(bundles["gru"], record).value).all()
    assert (changed(1699) != changed(1700)).any()


def test_a_silent_and_an_unknown_station_still_get_a_sound_forecast(bundles, record):
    pollutants = record.pollutants.copy()
    pollutants[0, 1400:] = np.nan
    silent = replace(record, pollutants=pollutants)
    unknown = replace(record, stations=[replace(record.stations[0], id="new"), *record.stations[1:]])
    truth = record.pollutants[0, 1700:1748]
    for case in (silent, unknown):
        forecast = values(bundles["gru"], case)
        assert (forecast.lower <= forecast.value).all()
        assert (forecast.value <= forecast.upper).all()
        assert np.abs(forecast.value - truth).mean() < np.abs(truth - truth.mean(0)).mean()
    assert values(bundles["gru"], silent).input_age == [None] * 5
    assert values(bundles["gru"], unknown).training_hours == [0] * 5


def test_gru_paper_is_the_papers_network(record):
    four = replace(record, pollutants=np.where(np.arange(5) == 1, np.nan, record.pollutants))
    model = Model(RECIPES["gru-paper"], Scaling.fit(four, 1, False))
    shapes = {
        name: tuple(weight.shape) for name, weight in model.network.members[0].named_parameters() if "bias_" not in name
    }
    assert model.features.past_hours == 168
    assert [shapes[f"{part}.0.fused.weight_ih_l0"] for part in ("encoder", "decoder")] == [(3072, 71)] * 2
    assert [shapes[f"{part}.1.fused.weight_hh_l0"] for part in ("encoder", "decoder")] == [(3072, 1024)] * 2
    assert (shapes["head.hidden.0.weight"], shapes["head.output.weight"], "head.output.bias" in shapes) == (
        (1024, 1025),
        (4, 1024),
        False,
    )


def test_the_calendar_is_the_stations_own():
    places = [
        Station("a", "", 0, 0, "Europe/Berlin", "DE", "BW"),
        Station("b", "", 0, 0, "Europe/Berlin", "DE"),
        Station("c", "", 0, 0, "Asia/Shanghai", "CN"),
    ]
    table, place = calendar.calendars(places, datetime(2026, 1, 5, 23, tzinfo=UTC), 1)
    assert table[place, 0, :3].tolist() == [[0, 1, 1], [0, 1, 0], [7, 1, 0]]  # Epiphany, a Tuesday


def test_a_bundle_is_refused_if_its_weights_or_the_feature_code_changed(bundles, monkeypatch):
    bundle = bundles["gru"]
    with pytest.raises(PlumecastError, match="damaged"):
        replace(bundle, weights=bundle.weights[:-1] + b"x").load()
    monkeypatch.setattr(features, "standardised", lambda *arguments, true=features.standardised: 1.1 * true(*arguments))
    with pytest.raises(PlumecastError, match="no longer gives the forecast"):
        bundle.load()
