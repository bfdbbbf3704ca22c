"""Feeds that misbehave, and networks that change."""

import logging
import threading
from contextlib import nullcontext
from datetime import timedelta

import pytest

from plumecast_core.hours import HOUR, floor_hour, stamp
from plumecast_core.store import observations, stations, tables
from plumecast_workers.feeds import http
from plumecast_workers.progress import unseen
from plumecast_workers.records import issue_record, training_record
from tests.support.driving import next_hour, plumecast, run_due
from tests.support.stand_ins import KEY

FORECAST = "/v1/stations/DEBW013/forecast"


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(http.Http, "_sleep", lambda self, seconds: waited.append(seconds) if seconds > 0.1 else None)
    return waited


@pytest.mark.parametrize(
    ("fault", "waited"),
    [
        ("hang", []),
        ((503, {}, b"busy"), []),
        ((429, {}, b""), []),
        ((429, {"Retry-After": "7"}, b""), [7]),
        ((429, {"x-ratelimit-reset": "12"}, b""), [12]),
        ((200, {}, b'{"data": {"0": Unexpected error while streaming data'), []),
    ],
)
def test_a_passing_fault_is_retried(live, world, monkeypatch, waits, fault, waited):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.3 if fault == "hang" else 30)
    world.faults["station=0&component=3"] = [fault]
    city = live("uba")
    city.ingest.poll()
    assert len(city.values("DEBW013", "o3")) == 71
    assert waits == waited


def test_a_spent_quota_pauses_the_feed_until_it_is_renewed(live, world, clock):
    world.faults["/hours"] = [(429, {"Retry-After": "7000"}, {"detail": "Too many requests"})]
    city = live("openaq")
    for _ in range(2):
        city.ingest.poll()
        clock.now += HOUR
    assert len(world.asked("/hours")) == 1
    assert "quota" in city.status("openaq").problems[0]
    city.ingest.poll()
    assert city.status("openaq").problems == []
    assert len(city.values("openaq-0", "o3")) == 73


def test_open_meteos_minutely_limit_is_waited_out(live, world, waits):
    world.faults["/forecast/"] = [(429, {}, {"error": True, "reason": "Minutely API request limit exceeded"})]
    city = live("uba", weather=True)
    city.ingest.poll()
    assert city.status("weather").succeeded_at
    assert len(waits) == 1
    assert 1 <= waits[0] <= 61


def test_keys_reach_neither_logs_nor_health_nor_checks(live, world, monkeypatch, caplog):
    monkeypatch.setenv("PLUMECAST_OPENAQ__KEY", "wrong-secret")
    monkeypatch.setenv("PLUMECAST_OPEN_METEO__KEY", "paid-secret")
    monkeypatch.setenv("PLUMECAST_SOURCES", '["uba", "openaq"]')
    monkeypatch.setenv(
        "PLUMECAST_PLACE", '{"name":"S","latitude":48.78,"longitude":9.18,"timezone":"UTC","country":"DE"}'
    )
    caplog.set_level(logging.DEBUG, "plumecast_workers")
    world.faults["/archive/"] = [(400, {}, {"reason": "The key paid-secret is wrong"})] * 9
    city = live("uba", "openaq", weather=True)
    city.ingest.poll()
    said = caplog.text + city.api.get("/healthz").text + plumecast("feeds", "check", ok=False).out
    assert world.asked("apikey=paid-secret")
    assert "401" in said
    assert "apikey=***" in said
    assert "-secret" not in said


def test_a_next_link_to_another_origin_is_not_followed_with_the_token(live, world):
    elsewhere = f"http://localhost:{world.server_port}/sta/v1.1/Elsewhere"
    world.faults["Things"] = [{"value": [], "@iot.nextLink": elsewhere}]
    city = live("sensorthings", sensorthings={"url": f"{world.url}/sta/v1.1", "token": KEY})
    city.ingest.poll()
    assert "not the configured url" in city.status("sensorthings").problems[0]
    assert not world.asked("Elsewhere")


def test_one_dead_feed_or_station_blocks_no_other(live, world):
    world.down = {"/eea/", "/air_quality/"}
    world.faults["station=0&"] = [(500, {}, b"oops")] * 100
    world.faults["station=1&component=1"] = [{"data": {"1": {"soon": []}}}] * 9
    city = live("uba", "eea", weather=True)
    run_due(city.jobs)
    assert list(city.api.get("/v1/stations/DEBW118/forecast").json()["pollutants"]) == ["no2", "o3"]
    health = city.api.get("/healthz").json()
    assert health["status"] == "degraded"
    assert {name for name, feed in health["feeds"].items() if feed["problems"]} == {
        "uba",
        "eea",
        "eea-verified",
        "cams",
    }


def test_a_feed_that_hangs_does_not_hold_up_the_forecast(live, monkeypatch):
    city, release = live("uba", "eea"), threading.Event()
    run_due(city.jobs)
    monkeypatch.setattr("plumecast_workers.ingest.PATIENCE_SECONDS", 1)
    monkeypatch.setattr(city.jobs.ingest.feeds[1], "poll", lambda *_: release.wait())
    hour = next_hour(city.jobs)
    release.set()
    assert city.api.get(FORECAST).json()["issued_at"] == stamp(hour)


def test_an_interrupted_backfill_resumes_without_a_hole_or_a_repeat(live, world, clock):
    world.history_start -= timedelta(days=100)
    city = live("openaq", backfill_years=0.4)
    city.ingest.poll()

    def stop_halfway(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    with city.store.read() as db, pytest.raises(KeyboardInterrupt):
        city.ingest.backfill(city.ingest.backlog(db), lambda title: nullcontext(stop_halfway))
    assert len(city.values("openaq-0", "o3")) < 100 * 24
    live("openaq", backfill_years=0.4).ingest.catch_up(None, None, unseen)
    stored = city.values("openaq-0", "o3")
    assert stored == pytest.approx(
        world.measured("DEBW013", "o3", floor_hour(clock()).replace(hour=0) - timedelta(days=146), clock())
    )
    assert len(world.asked("/hours")) == len(set(world.asked("/hours")))


def test_after_three_days_down_it_catches_up_and_issues_no_missed_hour(live, world, clock):
    city = live("uba", weather=True)
    first = run_due(city.jobs)
    clock.now += 5 * 24 * HOUR
    assert city.api.get(FORECAST).json()["stale_reasons"] == ["old_issue"]
    hour = run_due(city.jobs)
    assert city.values("DEBW013", "o3", start=first) == world.measured("DEBW013", "o3", first, hour)
    assert city.api.get(FORECAST).json()["stale"] is False
    assert city.api.get(FORECAST, params={"issued_at": stamp(first + HOUR)}).status_code == 404


def test_without_fresh_weather_it_uses_the_last_and_with_nothing_it_invents_nothing(live, world):
    city = live("uba", weather=True)
    first = run_due(city.jobs)
    world.down = {"/forecast/", "/archive/"}
    next_hour(city.jobs, 5)
    reply = city.api.get(FORECAST).json()
    assert (reply["stale"], reply["weather_issued_at"][:13]) == (False, stamp(first)[:13])
    assert "The weather forecast is 4 hours old." in reply["notes"]

    last = next_hour(city.jobs, 70)
    reply = city.api.get(FORECAST).json()
    assert (reply["stale_reasons"], reply["weather"]) == (["no_weather_forecast"], {})

    world.down.add("/uba/")
    next_hour(city.jobs, 200)
    reply = city.api.get(FORECAST).json()
    assert (reply["issued_at"], reply["stale"]) == (stamp(last), True)
    assert "neither a measurement" in city.api.get("/healthz").json()["jobs"]["forecast"]["error"]


def test_stuck_and_impossible_readings_are_stored_flagged_and_kept_from_the_model(live, world, clock):
    hour = floor_hour(clock())
    world.edits = {("DEBW013", "no2", hour - back * HOUR): 77.0 for back in range(2, 20)}
    world.edits["DEBW013", "o3", hour - 2 * HOUR] = 4000.0
    city = live("uba")
    run_due(city.jobs)
    assert city.values("DEBW013", "o3")[hour - 2 * HOUR] == 4000
    flagged = city.api.get("/v1/stations/DEBW013/observations").json()["flagged"]
    assert [(each["flag"], each["value"]) for each in flagged] == [("stuck", 77)] * 18 + [("impossible", 4000)]
    ages = {name: each["input_age_hours"] for name, each in city.api.get(FORECAST).json()["pollutants"].items()}
    assert ages == {"pm10": 1, "no2": 19, "o3": 2}


def test_revisions_and_withdrawals_are_new_versions(live, world, clock):
    city = live("uba")
    run_due(city.jobs)
    before, then = city.values("DEBW013", "o3"), clock()
    recent, old = floor_hour(then) - 5 * HOUR, floor_hour(then) - timedelta(days=25)
    world.edits = {
        ("DEBW013", "o3", recent): 111.0,
        ("DEBW013", "o3", recent - HOUR): None,
        ("DEBW013", "o3", old): 99.0,
    }
    next_hour(city.jobs)
    after = city.values("DEBW013", "o3")
    assert (after[recent], recent - HOUR in after, after[old]) == (111, False, before[old])
    next_hour(city.jobs, 23)
    assert city.values("DEBW013", "o3")[old] == 99
    assert city.values("DEBW013", "o3", as_of=then) == before


def test_a_reply_of_nothing_but_nulls_withdraws_nothing(live, world, clock):
    city = live("uba")
    city.ingest.poll()
    before = city.values("DEBW013", "o3")
    world.edits = dict.fromkeys(("DEBW013", "o3", hour) for hour in before)
    city.ingest.poll()
    assert city.values("DEBW013", "o3") == before


def test_polling_twice_stores_nothing_more(live):
    city = live("uba", "eea", weather=True)
    counts = []
    for _ in range(2):
        city.ingest.poll()
        with city.store.read() as db:
            counts.append(
                [len(db.execute(table.select()).all()) for table in (observations.table, tables.weather_history)]
            )
    assert counts[0] == counts[1]
    assert min(counts[0]) > 100


def test_verified_values_outrank_provisional_ones_whichever_came_last(live, world, clock):
    hour = floor_hour(clock()) - timedelta(days=20)
    world.verified["DEBW013", "no2", hour] = 33.0
    city = live("eea")
    run_due(city.jobs)
    world.edits["DEBW013", "no2", hour] = 44.0
    outcome = city.ingest.catch_up(hour, hour + HOUR, unseen)["eea"]
    assert outcome.stored == 1
    assert city.values("DEBW013", "no2")[hour] == 33


def test_a_retired_station_keeps_its_history_and_raises_nothing(live, world):
    city = live("uba")
    run_due(city.jobs)
    plumecast("stations", "retire", "DEBW013")
    world.requests.clear()
    next_hour(city.jobs, 30)
    assert not world.asked("station=0&")
    assert [each["station"] for each in city.api.get("/v1/forecasts").json()] == ["DEBW118"]
    assert "DEBW013" not in city.api.get("/metrics").text
    assert city.api.get("/healthz").json()["status"] == "ok"
    assert any(city.api.get("/v1/stations/DEBW013/observations").json()["values"]["o3"])
    plumecast("stations", "retire", "DEBW013", "--undo")
    next_hour(city.jobs)
    assert city.api.get(FORECAST).json()["stale"] is False


def test_an_exclusion_keeps_a_period_from_the_model_until_it_is_lifted(live, clock):
    city = live("uba")
    hour = run_due(city.jobs)

    def gaps():
        with city.store.read() as db:
            records = training_record(db, clock()), issue_record(db, stations.active(db), hour, clock())[0]
        return [int((record.pollutants[0] != record.pollutants[0])[:, 3].sum()) for record in records]

    before = gaps()
    period = "--from", stamp(hour - 30 * HOUR), "--to", stamp(hour - 20 * HOUR)
    plumecast("stations", "exclude", "DEBW013", *period, "--variable", "no2", "--reason", "Inlet blocked")
    assert gaps() == [count + 10 for count in before]
    assert len(city.api.get("/v1/stations/DEBW013/observations").json()["flagged"]) == 10
    plumecast("stations", "lift", 1)
    assert gaps() == before
    (entry,) = plumecast("stations", "exclusions", "--json").json
    assert (entry["reason"], bool(entry["lifted_at"])) == ("Inlet blocked", True)


def test_a_moved_station_is_a_new_site_and_a_new_analyser_starts_afresh(live, world):
    city = live("uba")
    hour = run_due(city.jobs)
    assert "The model has only 36 days of this site's PM10, NO2, ozone." in city.api.get(FORECAST).json()["notes"]
    plumecast("stations", "move", "DEBW013", "--at", "48.81,9.23", "--from", stamp(hour - 9 * HOUR))
    plumecast("stations", "new-analyser", "DEBW118", "o3", "--from", stamp(hour))
    next_hour(city.jobs)
    moved, changed = city.api.get("/v1/forecasts").json()
    assert moved["pollutants"]["o3"]["training_hours"] == 0
    assert any("has not learnt this site" in note for note in moved["notes"])
    assert [changed["pollutants"][name]["input_age_hours"] for name in ("no2", "o3")] == [1, None]
    next_hour(city.jobs, 24)  # discovery runs again, and leaves the new position alone
    assert city.stations()["DEBW013"].latitude == 48.81
