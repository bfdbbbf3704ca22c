"""Comparing, tuning and studying models."""

import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from plumecast_cli import study_report
from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_models import backtest, pruning, tuning
from plumecast_models.comparison import compare, odds
from plumecast_models.recipes import recipe_named
from tests.support.driving import plumecast

pytestmark = pytest.mark.usefixtures("quick_training")


def test_a_study_finds_sources_planted_at_known_bearings_and_an_idle_input(record, monkeypatch):
    monkeypatch.setattr("plumecast_models.relevance.CANDIDATES", 1200)
    random, sources = np.random.default_rng(0), {"001": 70, "002": 250}
    weather, pollutants = record.weather[:2].copy(), np.full_like(record.pollutants[:2], np.nan)
    weather[..., 3] = np.cumsum(random.normal(0, 30, record.hours)) % 360
    weather[..., 6] = random.normal(1013, 5, record.hours)
    off_bearing = (weather[..., 3] - np.array([*sources.values()])[:, None] + 180) % 360 - 180
    pollutants[..., 3] = record.pollutants[:2, :, 3] / 2 + 60 * np.exp(-((off_bearing / 30) ** 2))
    stations = [record.stations[0], replace(record.stations[1], id="<b>$002$")]
    planted = replace(record, stations=stations, pollutants=pollutants, weather=weather)

    study = pruning.study(planted, recipe_named("gru-decoder").sized(200, 16, 1), cases=10)
    (found,) = study["pollutants"]
    assert [rose["bearing"] for rose in found["roses"]] == pytest.approx([*sources.values()], abs=20)
    wind = next(row for row in found["inputs"][:3] if (row["variable"], row["period"]) == ("wind_speed", "forecast"))
    assert wind["typical"] < wind["overall_mean"] - wind["overall_sd"] / 2
    assert 6 <= np.argmax(found["calendar"]["hour"]["cases"]) <= 10  # the rush hour
    assert "pressure" in study["drop"]
    assert not {"wind_speed", "wind_direction", "hour"} & set(study["drop"])
    whole, pruned = study["pruning"]["models"]
    assert pruned["features"] < whole["features"]
    assert study["pruning"]["mae_change"] == pytest.approx(pruned["mae"]["no2"] / whole["mae"]["no2"] - 1, abs=1e-3)
    assert recipe_named(pruned["name"]).dropped == tuple(sorted(study["drop"]))
    page = study_report.html(study)
    assert "&lt;b&gt;$002$" in page
    assert "<b>" not in page


def test_the_study_command_names_its_method_and_writes_a_page(folder, tmp_path, monkeypatch):
    monkeypatch.setattr("plumecast_models.relevance.CANDIDATES", 30)
    monkeypatch.setattr("plumecast_cli.study_report.panels", lambda *_: [])
    printed = plumecast(
        "study", "--data", folder, "--model", "cnn+history=4", "--steps", 3, "--units", 4, "--cases", 1
    ).out
    assert "explained by integrated-gradients" in printed
    assert "High ozone" in (tmp_path / "study.html").read_text()
    assert "cannot be served" in plumecast("study", "--data", folder, "--model", "tree", ok=False).error


def test_several_models_give_a_leaderboard(folder, tmp_path):
    names = "ff+history=2+inputs=pressure", "tff+history=2"
    options = "backtest", "--data", folder, "--model", names[0], "--model", names[1], "--steps", 60, "--units", 8
    result = plumecast(*options, "--json", "--out", "out.csv").json
    best, other = result["leaderboard"]
    assert (best["name"], best["relative"], best["odds"]) == (names[1], 1, None)
    assert other["relative"] > 1.2
    assert other["odds"]["worse"] > 0.95
    assert set(pl.read_csv(tmp_path / "out.csv", infer_schema=False)["model"]) == set(names)

    scores = result["backtests"][1]
    assert {(row["month"], row["hour"]) for row in scores["error_map"]} == {(m, h) for m in (3, 4) for h in range(24)}
    low, high = (row for row in scores["extremes"] if row["pollutant"] == "no2")
    assert low["rmse"] < scores["pollutants"][3]["rmse"] < high["rmse"]
    assert high["rmse"] == pytest.approx(np.sqrt(np.mean(np.subtract(high["value"], high["measured"]) ** 2)), abs=1e-3)
    assert [row["pollutant"] for row in scores["interpolation"]] == ["pm10", "no", "no2", "o3"]  # PM2.5 has one station
    lines = [line.split() for line in plumecast(*options).out.splitlines() if "+history" in line]
    assert [line[:2] for line in lines] == [[names[1], "1.000"], [names[0], f"{other['relative']:.3f}"]]


def test_each_year_is_tested_after_training_on_the_time_before(record, folder, monkeypatch):
    monkeypatch.setattr(backtest, "TEST_HOURS", 500)
    options = "backtest", "--data", folder, "--model", "ff+history=2", "--steps", 2, "--units", 4, "--years"
    first, second = plumecast(*options, 2, "--json").json["backtests"]
    assert (first["start"], first["end"]) == ("2024-03-05T08:00:00Z", second["start"])
    assert first["model"] != second["model"]
    assert "allows 3" in plumecast(*options, 4, ok=False).error


def test_the_odds_follow_the_size_of_a_difference_and_its_noise():
    noise = np.random.default_rng(0).normal(size=26)
    noise -= noise.mean()
    assert odds(0.01 * noise - 0.05).better > 0.99
    assert odds(0.01 * noise).same > 0.99
    assert max(odds(0.5 * noise + 0.02)) < 0.6
    assert odds([0.01, 0.03]).worse == pytest.approx(0.75)  # one standard error of a Cauchy distribution
    times = [datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=day) for day in range(28)]
    hours = pl.DataFrame({"issued_at": times, "time": times, "station": "a", "pollutant": "o3", "measured": 0.0})
    exact = [compare(hours.with_columns(value=value), hours.with_columns(value=100.0)) for value in (98.0, 99.5, 102.0)]
    assert np.round(exact).tolist() == np.eye(3).tolist()


def test_a_search_resumes_where_it_stopped_and_never_sees_the_test_period(record, tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "RANDOM_TRIALS", 2)
    recipe, trained = recipe_named("ff+history=2+layers=1+batch=16+units=4").sized(10), []

    def spied(past, candidate, *rest, trial=tuning.trial):
        trained.append(past.hours)
        if len(trained) == 3:
            raise Interrupted
        return trial(past, candidate, *rest)

    monkeypatch.setattr(tuning, "trial", spied)
    with pytest.raises(Interrupted):
        tuning.tune(record, recipe, 4, tmp_path / "journal")
    tried = tuning.tune(record, recipe, 4, tmp_path / "journal")
    assert trained == [backtest.first_test_hour(record)] * 5
    assert tried == tuning.tune(record, recipe, 4, tmp_path / "another")
    assert [each.error for each in tried] == sorted({each.error for each in tried})
    assert recipe.name in [each.name for each in tried]
    assert len({recipe_named(each.name).learning_rate for each in tried}) == 4


def test_a_search_closes_in_on_the_best_option(record, tmp_path, monkeypatch):
    def bowl(past, candidate, *_):
        return SimpleNamespace(mae=lambda: {"o3": 1 + np.log(candidate.weight_decay / 0.2) ** 2})

    monkeypatch.setattr(tuning, "trial", bowl)
    tried = tuning.tune(record, recipe_named("lasso+history=6"), 12, tmp_path / "journal")
    assert [recipe_named(each.name).weight_decay for each in tried[:3]] == pytest.approx([0.2] * 3, rel=0.1)


def test_the_tune_command_gives_a_name_to_train_and_spares_other_files(folder, tmp_path):
    options = "tune", "--data", folder, "--model", "ff+history=2", "--steps", 2, "--trials", 2
    best = plumecast(*options, "--json").json[0]["name"]
    assert f"Best of 2: --model {best}," in plumecast(*options).out
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not the journal" in plumecast(*options, "--journal", "notes.txt", ok=False).error


def test_without_the_extra_the_error_says_what_to_install(record, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(PlumecastError, match=r"needs optuna: pip install 'plumecast\[studies\]'"):
        tuning.tune(record, recipe_named("ff"), 1, tmp_path / "journal")


def test_the_kinds_of_model_are_listed():
    listed = {each["name"]: each for each in plumecast("models", "kinds", "--json").json}
    assert ("years" in listed["flc"]["options"], listed["tree"]["servable"]) == (True, False)
    assert "stagru-decoder" in plumecast("models", "kinds").out
