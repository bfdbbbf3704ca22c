"""What each option of a model does."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
import torch
from sklearn.tree import DecisionTreeRegressor

from plumecast_core.errors import PlumecastError
from plumecast_core.explanation_reply import explanation_reply
from plumecast_core.results import Explanation, Forecast
from plumecast_models import backtest, scores
from plumecast_models.attention_maps import attention, selection_mask
from plumecast_models.bundle import Bundle
from plumecast_models.conditions import under
from plumecast_models.explain import explain
from plumecast_models.forecaster import Forecaster
from plumecast_models.lessons import Lessons
from plumecast_models.model import Model
from plumecast_models.options import with_options
from plumecast_models.recipes import recipe_named
from plumecast_models.scaling import Scaling
from plumecast_models.training import train
from plumecast_models.trees import Trees
from plumecast_models.validation import held_out
from plumecast_models.years import YEAR, Years

pytestmark = pytest.mark.usefixtures("quick_training")
AT = torch.tensor([0]), torch.tensor([1700])


def untrained(record, name):
    recipe = recipe_named(name).sized(units=4, members=1)
    return Model(recipe, Scaling.fit(record, 2, True, recipe.extras, recipe.dropped))


def forecast(model, record):
    return model.predict(model.cutter(record).cut(*AT))[1, :, 0]


def altered(record, stations, hours=slice(None), factor=np.nan, pollutants=slice(None)):
    values = record.pollutants.copy()
    values[stations, hours, pollutants] *= factor
    return replace(record, pollutants=values)


def test_what_the_first_release_stored_still_opens_and_gives_the_same(record, monkeypatch):
    monkeypatch.setattr("plumecast_models.onnx_graph.installed", lambda: True)
    files = {file.name: file.read_bytes() for file in (Path(__file__).parent / "released").iterdir()}
    bundle = Bundle.from_files(files["manifest.json"].decode(), files["weights.safetensors"], files["model.onnx"])
    assert bundle.id == "gru-99b6c955de"
    for backend in ("torch-cpu", "onnx-cpu"):
        forecaster = Forecaster(bundle, backend)
        forecasts, windows = forecaster.forecast(record, record.time(1700), [0])
        assert forecasts[0].value == pytest.approx(Forecast.unpack(files["forecast.bin"]).value, abs=1e-3)
    stored, now = Explanation.unpack(files["explanation.bin"]), explain(forecaster, windows, forecasts)[0]
    assert (stored.groups, stored.attention) == (now.groups, None)
    assert now.contributions == pytest.approx(stored.contributions, abs=0.02)


def test_a_name_carries_its_options():
    name = with_options(
        "stagru", {"cell": "lstm", "inputs": ["o3", "co"], "rate": 0.00123456, "wrapped": True, "drop": []}
    )
    assert name == "stagru+cell=lstm+inputs=o3,co+rate=0.00123+wrapped"
    recipe = recipe_named(name)
    assert (recipe.shape.cell, recipe.extras, recipe.learning_rate, recipe.shape.wrapped) == (
        "lstm",
        ("co",),
        0.00123,
        True,
    )
    assert {"no2", "no2_nearby", "temperature"} <= set(recipe.dropped)
    assert not {"o3", "o3_nearby", "hour"} & set(recipe.dropped)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gruu", "no model called 'gruu'"),
        ("ff+cell=gru", "ff has no option 'cell'"),
        ("gru+teaching=1", "gru has no option 'teaching'"),
        ("gru+horizon=65", "whole number from 48 to 64, not '65'"),
        ("gru+dropout=nan", "a number from 0 to 0.5"),
        ("gru+wrapped=no", "takes no value"),
        ("gru+drop=gaps", "drop takes pm10"),
        ("gru" + "+co" * 200, "at most 400"),
    ],
)
def test_a_bad_name_is_refused(name, message):
    with pytest.raises(PlumecastError, match=message):
        recipe_named(name)


@pytest.mark.parametrize("name", ["gru", "stagru", "convlstm"])
def test_a_dropped_input_has_no_effect_and_takes_no_room(record, name):
    whole, chosen = untrained(record, name), untrained(record, f"{name}+inputs=no2,wind_speed")
    warmer = replace(record, weather=record.weather + np.eye(7, dtype=np.float32)[0])
    for changed in (altered(record, slice(None), factor=2, pollutants=4), warmer):
        assert forecast(chosen, changed).equal(forecast(chosen, record))
        assert not forecast(whole, changed).equal(forecast(whole, record))
    assert chosen.sizes.history < whole.sizes.history
    assert "o3" not in chosen.variables()[1]


def test_history_sets_how_far_back_a_network_reads(record):
    model = untrained(record, "ff+history=6")
    assert forecast(model, altered(record, 0, slice(1694), 2)).equal(forecast(model, record))
    assert not forecast(model, altered(record, 0, slice(1695), 2)).equal(forecast(model, record))


@pytest.mark.parametrize("name", ["stagru", "stagru-decoder"])
def test_only_the_nearest_neighbours_count_and_a_silent_one_gets_no_attention(record, name):
    model = untrained(record, f"{name}+neighbours=1")
    assert forecast(model, altered(record, 2, factor=2)).equal(forecast(model, record))
    assert not forecast(model, altered(record, 1, factor=2)).equal(forecast(model, record))
    model = untrained(record, name)
    for silent, weights in (([1], [0, 1, 0, 0]), ([1, 2], [0, 0, 0, 0])):
        windows = model.cutter(altered(record, silent)).cut(*AT)
        assert model.predict(windows).isfinite().all()
        assert attention(model, windows).neighbours[:, 0].tolist() == [weights] * 48


def test_the_grid_puts_a_neighbour_on_its_own_side(record):
    """The neighbour to the north-east is high, and the one to the south-west low."""
    model = untrained(record, "convlstm")
    windows = model.cutter(record).cut(*AT)
    values = torch.tensor([1.0, -1]).view(2, 1).expand(12, 1, 2, 5)
    nearby = windows.nearby._replace(values=torch.cat([values, windows.nearby.values[:, :, 2:]], 2))
    frames = model.network.members[0].by_frame(model.inputs(replace(windows, nearby=nearby))[0])[0]
    grid = frames[-1, 0, :, 3].roll(12).view(5, 5)  # [east, north]
    assert grid[4, 4] > 0.5 > -0.5 > grid[0, 0]
    assert grid[2, 2] == windows.own[-1, 0, 3]


def test_late_sensors_are_late_for_neighbours_and_extra_gases_too(record):
    record = replace(record, extras=record.pollutants[:1, :, :2].repeat(3, 0))
    windows = under("late", untrained(record, "stagru+co").cutter(record).cut(*AT), torch.Generator())
    for values in (windows.extras[:, 0, 0], windows.nearby.values[:, 0, 0, 3]):
        assert values.isnan().tolist()[-4:] == [False, True, True, True]


def test_an_extra_gas_is_read_and_explained(record):
    with pytest.raises(PlumecastError, match="too few measurements of co"):
        train(record, recipe_named("ff+co"))
    record = replace(record, extras=10 * record.pollutants[:1, :, :2].repeat(3, 0))
    forecaster = Forecaster(train(record, recipe_named("gru-decoder+co").sized(5, 4, 1)).bundle, "torch-cpu")
    forecasts, windows = forecaster.forecast(record, record.time(1700), [0])
    reply = explanation_reply(explain(forecaster, windows, forecasts)[0], "pm10", 1, False)
    co = next(each for each in reply["contributions"] if each["variable"] == "co")
    assert (co["input"], co["unit"]) == (pytest.approx(record.extras[0, 1699, 0], abs=0.1), "µg/m³")
    without = forecaster.forecast(replace(record, extras=None), record.time(1700), [0])[0]
    assert (without[0].value != forecasts[0].value).any()


def test_scheduled_sampling_feeds_outcomes_at_first_and_never_the_one_being_forecast(record):
    model, random = untrained(record, "stagru-decoder+teaching=1"), torch.Generator().manual_seed(0)
    lessons = Lessons(model, record, 1500, held_out(model, record, 1500), None)
    first, later, last = (lessons.batch(random, False, done) for done in (0, 0.15, 0.3))
    torch.testing.assert_close(first.hints, first.outcomes, equal_nan=True)
    assert later.hints.isfinite().sum() / later.outcomes.isfinite().sum() == pytest.approx(0.5, abs=0.05)
    assert last.hints is None
    network, hints = model.network.members[0], torch.full_like(first.hints, torch.nan)
    hints[10] = 3
    free, taught = (network(*first[:2], network.embedding(first.station), each) for each in (None, hints))
    assert (free != taught).any(2).any(1).tolist()[:13] == [False] * 11 + [True] * 2


def test_the_selection_layer_keeps_what_matters(record):
    """NO2 there follows the wind ahead and the hour; the pressure plays no part in any pollutant."""
    mask = selection_mask(train(record, recipe_named("tff+history=6+selection=0.002").sized(150, 16)).bundle.load())
    rows = {name: np.array(row, float) for name, row in zip(mask["variables"], mask["mask"], strict=True)}
    assert mask["hours"] == list(range(-6, 48))
    assert rows["wind_speed"][6:].mean() > 0.9 > 0.2 > rows["pressure"].mean()
    assert np.isnan(rows["no2"][6:]).all()
    assert 0.1 < mask["share"] < 0.6


@pytest.mark.parametrize("name", ["lasso+alpha=0.05", "tree"])
def test_a_baseline_backtests_and_shows_what_it_selected(record, name):
    recipe = recipe_named(f"{name}+history=6+inputs=no2,wind_speed,pressure").sized(8)
    result = backtest.backtest(record, backtest.train_for(record, recipe, "observed", 0, "cpu", lambda share: None))
    assert scores.scores(result.hours).filter(pollutant="no2")["skill"].item() > 0.3
    shares = dict(
        zip(result.selection["variables"], np.array(result.selection["mask"], float)[:, 6:].mean(1), strict=True)
    )
    assert shares["wind_speed"] > 1.5 * shares["pressure"]


def test_trees_as_tensors_give_what_scikit_learn_gives():
    rows = torch.randn(300, 4, generator=torch.Generator().manual_seed(0))
    fitted = [DecisionTreeRegressor(max_depth=depth).fit(rows[:200], rows[:200, :2].sin()) for depth in (2, 5)]
    trees = Trees(2, 5, 2)
    trees.adopt(fitted)
    assert trees(rows).numpy() == pytest.approx(np.mean([each.predict(rows) for each in fitted], 0), abs=1e-6)


def test_the_wrapped_loss_gives_a_noisy_output_less_weight(record):
    noisy = record.pollutants.copy()
    noisy[..., 0] = np.random.default_rng(0).uniform(0, 80, noisy.shape[:2])
    model = train(replace(record, pollutants=noisy), recipe_named("ff+history=2+wrapped").sized(150, 8)).bundle.load()
    weights = model.network.members[0].log_weights.exp().mean((0, 1))
    assert weights[0] < 0.7 * weights[1:].min()


def test_imputation_fills_old_gaps_well_learns_only_from_training_hours_and_hides_no_outage(record, monkeypatch):
    monkeypatch.setattr("plumecast_models.imputation.ROUNDS", 2)
    monkeypatch.setattr("plumecast_models.imputation.ROWS", 1000)
    recipe = recipe_named("ff+history=48+impute").sized(2, 4)
    bundle, checked = train(record, recipe)
    model, gappy = bundle.load(), altered(altered(record, 0, slice(1660, 1690), pollutants=3), 0, slice(1696, None))
    truth, filled = (model.inputs(model.cutter(each).cut(*AT))[0][:, 0, 3] for each in (record, gappy))
    assert (filled - truth)[8:38].abs().mean() < 0.4 * truth[8:38].abs().mean()
    assert filled[-4:].tolist() == [0] * 4
    assert Forecaster(bundle, "torch-cpu").forecast(gappy, record.time(1700), [0])[0][0].input_age == [4] * 5
    reversed_end = record.pollutants.copy()
    reversed_end[:, 1440:] = reversed_end[:, :1439:-1]
    other = train(replace(record, pollutants=reversed_end), recipe).checked
    torch.testing.assert_close(other.imputer.state_dict(), checked.imputer.state_dict())


def test_earlier_years_are_the_same_hours_52_weeks_back_or_else_the_newest_kept(record):
    years = Years(2, record.time(3 * YEAR), torch.arange(3.0 * YEAR).view(1, -1, 1))
    issues = torch.tensor([YEAR + 100, 3 * YEAR + 5, 4 * YEAR + 5])
    last_hour = years.before(torch.zeros(3).long(), record.start, issues, 6)[-1, ..., 0].nan_to_num(-1)
    assert last_hour.tolist() == [[99, -1], [2 * YEAR + 4, YEAR + 4], [2 * YEAR + 4, YEAR + 4]]


def test_a_bundle_carries_its_earlier_years(record):
    forecaster = Forecaster(train(record, recipe_named("flc+history=6").sized(2, 4)).bundle, "torch-cpu")
    next_year = replace(record, start=record.start + timedelta(weeks=52)).between(1500, 1800)
    forecasts, windows = forecaster.forecast(next_year, next_year.time(200), [0])
    reply = explanation_reply(explain(forecaster, windows, forecasts)[0], "o3", 1, False)
    earlier = next(each for each in reply["contributions"] if each["variable"] == "o3_earlier")
    assert earlier["input"] == pytest.approx(record.pollutants[0, 1699, 4], abs=0.11)


def test_a_longer_horizon_is_scored_to_its_end_and_the_headline_stays_at_48_hours(record):
    recipe = recipe_named("lstm+history=6+horizon=64").sized(80, 8)
    result = backtest.backtest(record, backtest.train_for(record, recipe, "degraded", 0, "cpu", lambda share: None))
    leads = {row["lead"]: row for row in scores.summary(result)["leads"] if row["pollutant"] == "o3"}
    assert (list(leads), result.hours["lead"].max()) == (list(range(1, 65)), 48)
    assert leads[64]["skill"] > 0.5
