"""Alerts and drift on real records."""

import numpy as np
import pytest

from benchmarks.drift import dealt, false_alarms, trial
from plumecast_core.files.folder import read_folder
from plumecast_models.record import Record
from tests.support.driving import deliver, next_hour, plumecast


@pytest.fixture(scope="module")
def beijing(reference):
    data = read_folder(reference / "data" / "beijing")
    return Record.from_frame(data.stations, data.observations)


@pytest.mark.parametrize(
    ("city", "start", "pollutant"), [("beijing", "2013-06-26T20:00", "o3"), ("madrid", "2019-02-25T17:00", "no")]
)
def test_a_replay_delivers_a_signed_alert_before_the_episode(reference, start_replay, receiver, city, start, pollutant):
    jobs, _ = start_replay(data=reference / "data" / city, start=start, steps=150, units=32, alerts=receiver.settings())
    for _ in range(13):
        deliver(jobs)
        next_hour(jobs)
    told = [each["data"] for each in receiver.verified() if each["data"].get("pollutant") == pollutant]
    assert told[0]["drivers"]["summary"] and told[0]["test"]
    assert (told[0]["observed"], any(each["observed"] for each in told)) == (False, True)
    assert len({each["id"] for each in told}) == 1


def test_madrids_lockdown_is_flagged_across_the_network(reference):
    def flagged(at, variable="no2"):
        rows = plumecast("drift", "--data", reference / "data" / "madrid", "--at", at, "--json").json
        return [each["scope"] for each in rows if each["drifted"] and each["variable"] == variable]

    assert flagged("2020-03-14") == []
    assert "station" not in flagged("2020-03-27", "no")  # a park had little NO to lose, and is not at fault
    assert flagged("2020-03-28").count("network") >= 12


def test_weeks_dealt_at_random_do_not_drift(beijing):
    random = np.random.default_rng(0)
    shares = false_alarms(dealt(beijing, random) for _ in range(30))
    assert max(share for test, share in shares.items() if " " not in test) <= 0.07


@pytest.mark.parametrize("fault", [2, "stuck"])
def test_a_broken_analyser_is_flagged_within_five_days(beijing, fault):
    random = np.random.default_rng(0)
    assert np.mean([trial(beijing, random, fault, 5)[1] for _ in range(20)]) >= 0.9
