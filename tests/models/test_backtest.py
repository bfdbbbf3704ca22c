from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
import torch

from plumecast_models import backtest, correction, scores
from plumecast_models.forecaster import Forecaster
from plumecast_models.recipes import RECIPES
from plumecast_workers.registry import load_bundle
from tests.support.driving import next_hour, plumecast

SMALL = RECIPES["gru-decoder"].sized(100, 16, 1)
FORECAST = ["station", "issued_at", "time", "pollutant", "value", "lower", "upper"]


def run(record, conditions="observed", recipe=SMALL):
    return backtest.backtest(
        record, backtest.train_for(record, recipe, conditions, 0, "cpu", lambda share: None), conditions
    )


@pytest.fixture(scope="module")
def observed(record):
    return run(record)


@pytest.mark.parametrize("conditions", ["observed", "degraded", "late"])
def test_changing_later_data_changes_no_earlier_forecast(record, conditions):
    hour = backtest.issue_hours(record)[5]
    pollutants, weather = record.pollutants.copy(), record.weather.copy()
    pollutants[:, hour:] *= 2
    weather[:, hour + 48 :, 2] += 3
    tiny = RECIPES["gru"].sized(5, 8, 1)
    results = [
        run(each, conditions, tiny).hours.select(FORECAST)
        for each in (record, replace(record, pollutants=pollutants, weather=weather))
    ]
    earlier = pl.col("issued_at") <= record.time(hour)
    assert results[0].filter(earlier).equals(results[1].filter(earlier))
    assert not results[0].filter(~earlier).equals(results[1].filter(~earlier))


def test_a_year_has_178_issues_that_visit_every_hour_of_the_day(record):
    hours = backtest.issue_hours(replace(record, pollutants=np.empty((1, 20_000, 5))))
    assert (len(hours), hours[0], len({hour % 24 for hour in hours})) == (178, 20_000 - 8760, 24)


def test_it_gives_what_the_service_gives(start_replay, record):
    start = record.time(backtest.first_test_hour(record))
    jobs, api = start_replay(start=start)
    with jobs.store.read() as db:
        bundle = load_bundle(db, api.get("/healthz").json()["model"])
    tested = backtest.backtest(record, bundle).hours.filter(station="001", pollutant="no2")
    served = api.get("/v1/stations/001/forecast").json()["pollutants"]["no2"]
    assert served["value"] == pytest.approx(tested["value"][:48].to_list(), abs=0.06)
    next_hour(jobs, 49)
    served = api.get("/v1/stations/001/forecast").json()["pollutants"]["no2"]
    for name in ("value", "lower", "upper"):  # now corrected, from the first issue's errors
        assert served[name] == pytest.approx(tested[name][48:96].to_list(), abs=0.06)
    reply = api.get("/v1/stations/001/explanation?pollutant=no2&lead=30").json()
    assert next(each["value"] for each in reply["contributions"] if each["variable"] == "correction") != 0
    assert abs(reply["remainder"]) < 0.15


def test_a_shifted_level_is_learnt_and_the_interval_keeps_its_cover(record, observed):
    pollutants = record.pollutants.copy()
    pollutants[1, backtest.first_test_hour(record) :] *= 1.4
    shifted = replace(record, pollutants=pollutants)
    hours = backtest.backtest(shifted, observed.bundle).hours.filter(pl.col("issued_at").rank("dense") > 4)
    forecaster = Forecaster(observed.bundle)
    plain = [forecaster.forecast(shifted, time, [1])[0][0].value[:, 1] for time in hours["issued_at"].unique().sort()]
    own = hours.filter(station="002", pollutant="no2")
    assert (own["value"] - own["measured"]).abs().mean() < 0.75 * np.abs(
        np.concatenate(plain) - own["measured"].to_numpy()
    ).mean()
    assert all(0.72 < cover < 0.88 for cover in scores.scores(observed.hours)["coverage"])


def test_a_wild_analyser_moves_the_correction_no_further_than_its_limit():
    predicted, inputs = torch.zeros(3, 48, 1, 1), torch.ones(48, 1, 1)
    learnt = correction.Calibration(
        station="a",
        issued_at=datetime.now(UTC),
        model="m",
        coefficients=np.full((1, 1), 9, np.float32),
        widths=np.ones((2, 48, 1), np.float32),
    )
    assert correction.corrected(predicted, inputs, [learnt]).unique().tolist() == [correction.LIMIT]


def test_degraded_weather_has_errors_of_the_stated_size(record, observed):
    windows = observed.bundle.load().cutter(record).cut(torch.zeros(4000).long(), torch.tensor(500))
    errors = (backtest.under("degraded", windows, torch.Generator().manual_seed(0)).weather - windows.weather)[..., 0]
    assert errors[:-48].abs().max() == 0
    assert errors[[-48, -1]].std(1).tolist() == pytest.approx([1, 2], rel=0.05)
    assert torch.corrcoef(errors[-2:])[0, 1] == pytest.approx(0.9, abs=0.01)


def test_scores_on_a_worked_example():
    columns = {
        "measured": [10.0, 20, 40, None],
        "value": [12.0, 9, 40, 5],
        "lower": [5.0, 5, 30, 1],
        "upper": [15.0, 15, 50, 9],
        "persistence": 20.0,
    }
    row = scores.scores(pl.DataFrame({"pollutant": "o3", **columns})).row(0, named=True)
    expected = {
        "hours": 3,
        "mae": 13 / 3,
        "rmse": (125 / 3) ** 0.5,
        "bias": -3,
        "r2": 1 - 125 / (1400 / 3),
        "mape": 25,
        "fac2": 2 / 3,
        "skill": 17 / 30,
        "coverage": 2 / 3,
    }
    expected |= {"smape": 200 * (2 / 22 + 11 / 29) / 3, "pinball": (3 + 6.5 + 6) / 9}
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_mqi_f_on_a_worked_example():
    days = pl.DataFrame(
        {"issued_at": [1, 2, 3], "measured": [40.0, 60, 50], "last_day": [30.0, 40, 60], "value": [45.0, 50, 55]}
    )
    hours = days.join(pl.DataFrame({"lead": range(1, 25), "pollutant": "pm10", "station": "a"}), how="cross")
    assert scores.mqi_f(hours)["mqi_f"].item() == pytest.approx(0.27045, abs=1e-5)


def test_the_command_writes_scores_forecasts_and_a_page(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PLUMECAST_MEMBERS", "1")
    small = "--steps", 5, "--units", 8
    result = plumecast(
        "backtest", "--data", folder, *small, "--out", "out.parquet", "--report", "out.html", "--json"
    ).json
    frame = pl.read_parquet(tmp_path / "out.parquet")
    assert (frame.columns, frame.height) == (FORECAST, result["issues"] * 48 * 9)
    joined = frame.filter(pollutant="o3").join(pl.read_parquet(folder / "observations.parquet"), ["station", "time"])
    assert result["pollutants"][-1]["mae"] == pytest.approx((joined["value"] - joined["o3"]).abs().mean(), abs=1e-3)
    page = (tmp_path / "out.html").read_text()
    assert page.count("<svg") >= 10
    assert "<script" not in page

    plumecast("import", folder)
    printed = plumecast("backtest", *small, "--by", "station").out
    assert result["model"] in printed  # the stored record is the same record
    assert "park" in printed
