"""Skill, drift and retraining in a running service."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.hours import DAY, HOUR, stamp
from plumecast_core.results import OutsideForecast
from plumecast_core.settings import Settings
from plumecast_core.store import drift, exclusions, issues, models, observations, stations
from plumecast_core.variables import POLLUTANTS
from plumecast_models import contest
from plumecast_service.app import create_app
from plumecast_workers import retraining
from plumecast_workers.drifting import check_drift
from plumecast_workers.records import issue_record, measured_record, training_record
from tests.support import synthetic
from tests.support.driving import next_hour, plumecast

NO2 = POLLUTANTS.index("no2")


def test_skill_equals_what_the_served_forecasts_and_measurements_give(start_replay, database_url):
    jobs, api = start_replay(database_url=database_url)
    first = jobs.due()[0]
    with jobs.store.write() as db:
        cams = OutsideForecast(
            station="park", issued_at=first, source="cams", start=first, values=np.full((8, 5), 50.0)
        )
        issues.cams.add(db, [cams])
    for _ in range(14):
        now = next_hour(jobs)

    def by_hand(until=now):
        measured = api.get("/v1/stations/park/observations").json()
        truth, rows = dict(zip(measured["time"], measured["values"]["o3"], strict=True)), []
        for issue in (first + each * HOUR for each in range(14)):
            forecast = api.get("/v1/stations/park/forecast", params={"issued_at": stamp(issue)}).json()
            o3 = forecast["pollutants"]["o3"]
            for lead, time in enumerate(forecast["time"]):
                if time < stamp(until):
                    inside = o3["lower"][lead] <= truth[time] <= o3["upper"][lead]
                    rival = abs(50 - truth[time]) if time < stamp(first + 8 * HOUR) else np.nan
                    rows.append(
                        (
                            abs(o3["value"][lead] - truth[time]),
                            inside,
                            abs(truth[stamp(issue - HOUR)] - truth[time]),
                            rival,
                        )
                    )
        return len(rows), *np.nanmean(rows, 0)

    def served(**asked):
        o3 = api.get("/v1/skill", params=asked).json()["pollutants"]["o3"]
        return o3["hours"], o3["mae"], o3["coverage"], o3["persistence"]["mae"], o3["cams"]["mae"]

    assert served(station="park") == pytest.approx(by_hand(), abs=0.03)
    assert served()[0] == 2 * 105
    with jobs.store.write() as db:  # scores that were already made follow an exclusion
        exclusions.add(db, "001", "period", None, first, None, "A test", now)
        exclusions.add(db, "park", "drift", "o3", first + 10 * HOUR, None, "A test", now)
    next_hour(jobs)
    assert served() == pytest.approx(by_hand(first + 10 * HOUR), abs=0.03)


@pytest.fixture
def watched(clock):
    """Five stations with 150 days of NO2, the last of them times some factors. The drift tests have run."""

    def make(factors, days=6):
        deployment, hours = open_live(Settings(), clock), 150 * 24
        clock.now = synthetic.START + hours * HOUR
        network = [replace(synthetic.STATIONS[1], id=f"s{n}", latitude=48.7 + n / 100) for n in range(5)]
        frame = synthetic.observations(hours=hours + 40 * 24).filter(station="002").drop("no")
        faulty = pl.col("time").is_between(clock.now - days * DAY, clock.now + 20 * DAY)
        noise = np.random.default_rng(0).lognormal(0, 0.1, (5, frame.height))
        with deployment.store.write() as db:
            stations.save(db, network)
            for station, factor, own in zip(network, factors, noise, strict=True):
                no2 = pl.col("no2") * own * pl.when(faulty).then(factor).otherwise(1)
                observations.append(
                    db, frame.with_columns(station=pl.lit(station.id), no2=no2), "test", clock(), backfill=True
                )
            models.promote(db, "a model", pin=False)
            retraining.note_trained(db, clock() - 20 * DAY)

        def after(days):
            clock.now += days * DAY
            check_drift(deployment.store, lambda share: None)
            with deployment.store.read() as db:
                return exclusions.load(db), retraining.cause(db, Settings(retrain_days=0), clock())

        return deployment, after

    return make


def test_a_drifting_analyser_is_set_aside_until_it_is_mended_and_starts_no_training(watched, clock):
    deployment, after = watched([1, 2, 1, 1, 1])
    [entry], _ = after(0)
    assert (entry.station, entry.variable, entry.kind) == ("s1", "no2", "drift")
    api = TestClient(create_app(deployment))
    [worst] = api.get("/v1/drift", params={"drifted": True, "test": "neighbours"}).json()["tests"]
    assert (worst["station"], worst["scope"], worst["statistic"]) == ("s1", "station", pytest.approx(2, abs=0.15))
    assert 'plumecast_drift_flagged{scope="station",station="s1"' in api.get("/metrics").text
    with deployment.store.read() as db:
        network = stations.active(db)
        for record in (training_record(db, clock()), measured_record(db, network, clock() - DAY, clock())):
            assert np.isfinite(record.pollutants[:, -1, NO2]).tolist() == [True, False, True, True, True]
        assert np.isfinite(issue_record(db, network, clock(), clock())[0].pollutants[1, 167, NO2])
    assert after(18) == ([entry], None)  # its own fault has not become its norm
    [ended], cause = after(20)
    assert (ended.end, cause) == (clock(), None)


def test_an_operator_who_lifts_the_exclusion_is_not_overruled(watched):
    _, after = watched([1, 2, 1, 1, 1])
    plumecast("stations", "lift", after(0)[0][0].id)
    assert after(1)[0] == []


def test_only_sustained_drift_of_the_network_starts_a_training(watched, clock):
    deployment, after = watched([0.5] * 5)
    assert [after(days) for days in (0, 6, 1)] == [([], None), ([], None), ([], "drift")]
    with deployment.store.read() as db:
        assert drift.status(db).network_since["no2"] == clock() - 7 * DAY


@pytest.mark.parametrize(
    ("promotion", "episodes", "promoted"), [("auto", 1, True), ("auto", 1.1, False), ("manual", 1, False)]
)
def test_a_scheduled_challenger_must_win_twice(start_replay, monkeypatch, promotion, episodes, promoted):
    jobs, api = start_replay(retrain_days=8, promotion=promotion, steps=1)
    jobs.deployment = replace(jobs.deployment, settings=jobs.deployment.settings.model_copy(update={"steps": 60}))
    monkeypatch.setattr("plumecast_workers.registry.episode_ratio", lambda *_: episodes)
    next_hour(jobs, 8 * 24 - 1)
    assert len(api.get("/v1/models").json()) == 1
    now = next_hour(jobs)
    next_hour(jobs)
    new, old = api.get("/v1/models").json()
    assert (new["data_end"], new["current"], old["current"]) == (stamp(now), promoted, not promoted)


def test_a_model_that_flattens_peaks_loses_on_episodes(bundles, record):
    good, flat = (contest.Contender(bundles["gru"].manifest, bundles["gru"].load()) for _ in range(2))
    anomalies = flat.model.anomalies
    flat.model.anomalies = lambda windows: anomalies(windows).clamp(max=1)
    assert contest.episode_ratio(good, good, record) == 1
    assert contest.episode_ratio(flat, good, record) > 1.2


def test_the_command_needs_no_model_and_never_takes_old_readings_for_recent_ones(folder):
    rows = plumecast("drift", "--data", folder, "--json").json
    assert {"station", "variable", "test", "statistic", "p_value", "drifted"} <= rows[0].keys()
    assert {each["test"] for each in rows if each["state"] == "tested"} == {"weather", "stuck"}
    assert {each["state"] for each in plumecast("drift", "--data", folder, "--at", "2199-01-01", "--json").json} == {
        "not_enough_data"
    }
    assert "begins later" in plumecast("drift", "--data", folder, "--at", "2001-01-01", ok=False).error
    assert "jensen_shannon" in plumecast("drift", "--annual", "--json").json[0]
