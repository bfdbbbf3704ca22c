"""Alerts from measurements and forecasts to a subscriber, in a replay or a live store."""

from datetime import timedelta
from xml.etree import ElementTree

import polars as pl
import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.hours import HOUR, floor_hour, stamp
from plumecast_core.settings import Settings
from plumecast_core.store import alerts, observations, outbox, stations
from plumecast_service.app import create_app
from plumecast_service.cap import ATOM, CAP
from plumecast_workers.jobs import Jobs
from tests.support import synthetic
from tests.support.driving import deliver, next_hour, plumecast, run_due

START = synthetic.START + 1500 * HOUR


def edited(tmp_path, *edits):
    """The record with (station, pollutant, first hour, values) written over it."""
    frame = synthetic.observations()
    for station, name, first, values in edits:
        for hour, value in enumerate(values, first):
            this = (pl.col("station") == station) & (pl.col("time") == START + hour * HOUR)
            frame = frame.with_columns(pl.when(this).then(value).otherwise(name).alias(name))
    return synthetic.write_folder(tmp_path / "edited", frame)


def run(jobs, hours):
    for _ in range(hours):
        next_hour(jobs)
        deliver(jobs)


@pytest.fixture
def episode(start_replay, tmp_path, receiver, monkeypatch):
    """Ozone passes 180 at one station and then at another, and later 240. NO is high once."""
    edits = ("001", "o3", 1, [190, 195, 199, 250, 200]), ("park", "o3", 2, [185, 186]), ("002", "no", 1, [400])
    folder = edited(tmp_path, *edits)

    def start(**settings):
        monkeypatch.setenv("PLUMECAST_DATA", str(folder))
        monkeypatch.setenv("PLUMECAST_START", stamp(START))
        quiet = {"probability": 1}  # so that the measurements decide
        rules = dict.fromkeys(("eu2024-o3-information", "eu2024-o3-alert", "no-unusual"), quiet)
        others = {
            name: {"enabled": False}
            for name in ("eu2024-no2-information", "eu2024-no2-alert", "eu2024-pm10", "eu2024-pm25")
        }
        jobs, api = start_replay(data=folder, **{"alerts": receiver.settings(rules=rules | others)} | settings)
        key = plumecast("keys", "create", "duty", "--scope", "alerts", "--data", folder).out.strip()
        return jobs, api, {"X-API-Key": key}

    return start


def ozone(receiver):
    return [each for each in receiver.verified() if each["data"].get("pollutant") == "o3"]


def test_one_episode_is_one_alert_that_is_raised_updated_and_cleared(episode, receiver, database_url):
    jobs, api, _ = episode(database_url=database_url)
    run(jobs, 16)
    told = [
        (each["type"], each["data"]["level"], [at["id"] for at in each["data"]["stations"]]) for each in ozone(receiver)
    ]
    assert told[:3] == [
        ("alert.raised", 180, ["001"]),
        ("alert.updated", 180, ["001", "park"]),
        ("alert.updated", 240, ["001", "park"]),
    ]
    assert told[-1][0] == "alert.cleared" and len(told) <= 5
    [name] = {each["data"]["id"] for each in ozone(receiver)}
    worst = ozone(receiver)[2]["data"]
    assert (worst["observed"], worst["test"], worst["peak"], worst["onset"]) == (True, True, 250, stamp(START + HOUR))
    assert api.get("/v1/alerts").json() == []
    assert {each["pollutant"] for each in api.get("/v1/alerts", params={"since": stamp(START)}).json()} == {"o3", "no"}
    assert [each["type"] for each in api.get(f"/v1/alerts/{name}").json()["messages"]] == [each[0] for each in told]


def test_the_cap_feed_has_public_alerts_in_the_schemas_order(episode):
    jobs, api, _ = episode()
    run(jobs, 5)
    [entry] = ElementTree.fromstring(api.get("/v1/cap").content).findall(f"{{{ATOM}}}entry")  # not the one for NO
    alert = ElementTree.fromstring(api.get("/v1/" + entry.find(f"{{{ATOM}}}link").get("href")).content)
    top, info = ({each.tag.removeprefix(f"{{{CAP}}}"): each.text for each in parent} for parent in (alert, alert[-1]))
    assert list(top) == [
        "identifier",
        "sender",
        "sent",
        "status",
        "msgType",
        "scope",
        "references",
        "incidents",
        "info",
    ]
    assert (top["status"], top["msgType"], top["sent"]) == ("Test", "Update", "2024-04-03T17:00:00-00:00")
    assert [each.split(",")[0] for each in top["references"].split()] == [top["sender"]] * 2
    assert (
        " ".join(info)
        == "language category event responseType urgency severity certainty effective onset expires headline description parameter area"
    )
    assert (info["severity"], info["certainty"], "Market, <b>north</b>" in info["description"]) == (
        "Severe",
        "Observed",
        True,
    )
    [private] = [each for each in api.get("/v1/alerts").json() if each["pollutant"] == "no"]
    assert "99.5th percentile" in private["headline"]
    assert api.get("/v1/cap/" + api.get(f"/v1/alerts/{private['id']}").json()["messages"][0]["id"]).status_code == 404


def test_a_cancelled_episode_stays_quiet_until_it_gets_worse(episode, receiver):
    jobs, api, key = episode()
    run(jobs, 3)
    name = ozone(receiver)[0]["data"]["id"]
    assert api.post(f"/v1/alerts/{name}/acknowledge", headers=key).json()["acknowledged_at"]
    plumecast("alerts", "cancel", name, "--by", "night shift", "--reason", "A bonfire")
    assert api.post(f"/v1/alerts/{name}/cancel", headers=key).status_code == 409
    run(jobs, 2)
    assert [(each["type"], each["data"]["level"]) for each in ozone(receiver)] == [
        ("alert.raised", 180),
        ("alert.updated", 180),
        ("alert.cancelled", 180),
        ("alert.raised", 240),
    ]
    log = [(each["action"], each["officer"], each["reason"]) for each in api.get("/v1/actions", headers=key).json()]
    assert log == [("cancel", "night shift", "A bonfire"), ("acknowledge", "duty", "")]
    assert (
        f"{name} had been cancelled"
        in plumecast("alerts", "why", "--station", "park", "--at", stamp(START + 4 * HOUR)).out
    )


def test_a_cancellation_does_not_cover_another_stations_measurement(episode, receiver):
    jobs, _, _ = episode()
    run(jobs, 2)
    plumecast("alerts", "cancel", ozone(receiver)[0]["data"]["id"])
    run(jobs, 1)
    assert [each["type"] for each in ozone(receiver)] == ["alert.raised", "alert.cancelled", "alert.raised"]


def test_a_mute_holds_until_its_time_and_why_tells_the_past_as_it_stood(episode, receiver):
    jobs, api, key = episode()
    assert api.put("/v1/stations/001/mute", json={"until": "2030-01-01T00:00:00Z"}, headers=key).status_code == 422
    assert api.put("/v1/stations/001/mute", json={"until": stamp(START + 5 * HOUR)}, headers=key).is_success
    run(jobs, 5)
    assert [[at["id"] for at in each["data"]["stations"]] for each in ozone(receiver)] == [["park"], ["001", "park"]]
    later = Settings(**dict(jobs.deployment.settings) | {"alerts": {"sets": ["who"]}})
    next_hour(Jobs(type(jobs.deployment)(later, jobs.store, jobs.deployment.cache)))
    assert "who-o3" in api.get("/v1/rules").json()["rules"]

    def why(hour):
        answer = plumecast("alerts", "why", "--station", "001", "--at", stamp(START + hour * HOUR), "--json").json
        return answer, next(each for each in answer["rules"] if each["name"] == "eu2024-o3-information")

    assert "under the 100% that warns" in why(0)[1]["answer"]
    assert (why(2)[1]["measured_peak"], "muted" in why(2)[1]["answer"]) == (190, True)
    answer, rule = why(5)
    assert ("named this station" in rule["answer"], rule["input_age_hours"], answer["model"][:4]) == (True, 0, "gru-")
    assert {each["status"] for each in answer["deliveries"]} == {"delivered"}


def test_a_replay_tells_no_subscriber_of_the_settings_unless_asked_to(episode, receiver):
    jobs, api, _ = episode(alerts=receiver.settings(notify_in_replay=False))
    run(jobs, 3)
    assert (bool(api.get("/v1/alerts").json()), receiver.received) == (True, [])


def test_an_alert_and_its_messages_are_stored_together_or_not_at_all(episode, monkeypatch):
    jobs, api, _ = episode()
    post = outbox.post

    def stored():
        with jobs.store.read() as db:
            return alerts.followed(db), len(outbox.delivery_log(db, 9))

    run(jobs, 1)
    before = stored()
    monkeypatch.setattr(outbox, "post", lambda *arguments: post(*arguments) and 1 / 0)
    run(jobs, 1)
    assert stored() == before
    assert api.get("/healthz").json()["jobs"]["alerts"]["status"] == "failed"


def test_a_forecast_raises_an_alert_whose_evidence_outlives_other_issues(start_replay, receiver, tmp_path):
    rule = {"pollutant": "o3", "level": 50, "leads": [12, 48], "zone": "green"}
    settings = receiver.settings(sets=[], zones={"green": ["park"]}, rules={"low": rule})
    settings["webhooks"]["severe"] = settings["webhooks"]["city"] | {
        "url": f"{receiver.url}/severe",
        "severity": "severe",
    }
    jobs, api = start_replay(
        data=edited(tmp_path, ("park", "o3", -8, range(20, 32))),
        alerts=settings,
        explanations_kept=1,
        steps=60,
        start=START,
    )
    run(jobs, 3)
    first = ozone(receiver)[0]["data"]
    [station], issue = first["stations"], {"issued_at": first["raised_at"]}
    [risk] = [
        each for each in api.get("/v1/stations/park/risks", params=issue).json()["risks"] if each["rule"] == "low"
    ]
    forecast = api.get("/v1/stations/park/forecast", params=issue).json()
    assert (first["zone"], first["observed"], first["probability"]) == ("green", False, risk["probability"])
    assert station["peak"] == max(forecast["pollutants"]["o3"]["value"][11:])
    assert forecast["time"][11] <= first["onset"] <= first["peak_at"] < first["until"]
    explanation = api.get(
        "/v1/stations/park/explanation", params=issue | {"pollutant": "o3", "lead": first["drivers"]["lead"]}
    ).json()
    assert explanation["summary"] == first["drivers"]["summary"]
    assert api.get("/v1/stations/001/explanation", params=issue | {"pollutant": "o3"}).status_code == 410
    assert receiver.types("/severe") == []


def test_a_pushed_exceedance_alerts_with_no_model_and_silence_is_reported(receiver, clock):
    deployment = open_live(Settings(alerts=receiver.settings(), open_meteo={"enabled": False}), clock)
    jobs, api = Jobs(deployment), TestClient(create_app(deployment))

    def measure(**values):
        row = pl.DataFrame({"station": "park", "time": floor_hour(clock()) - HOUR, **values})
        with jobs.store.write() as db:
            stations.save(db, synthetic.STATIONS[2:])
            observations.append(db, row, "push", clock())
        clock.now += timedelta(seconds=30)
        run_due(jobs)
        deliver(jobs)

    for value in (90, 9999, -999):
        measure(o3=90, no2=value)
    assert receiver.received == []
    measure(o3=200)
    assert (receiver.types(), ozone(receiver)[0]["data"]["test"]) == (["alert.raised"], False)
    run(jobs, 2)
    assert receiver.types()[1:] == ["service.degraded"]
    assert any("no sound forecast" in each for each in api.get("/healthz").json()["problems"])


def test_subscribers_hear_when_the_jobs_stop_and_when_they_work_again(folder, receiver, clock):
    clock.now = synthetic.START + synthetic.HOURS * HOUR
    frame = synthetic.observations().select("station", "time", "no2")
    plumecast("import", synthetic.write_folder(folder.parent / "plain", frame))
    small = {"steps": 5, "units": 8, "members": 1, "poll_minute": 0, "open_meteo": {"enabled": False}}
    jobs = Jobs(
        open_live(
            Settings(
                alerts=receiver.settings(
                    sets=["who"], rules={"who-no2": {"enabled": False}, "a": {"pollutant": "no2", "level": 900}}
                ),
                **small,
            ),
            clock,
        )
    )
    run_due(jobs)
    for hours, told in ((1, []), (1, ["service.degraded"]), (1, ["service.degraded"])):
        clock.now += hours * HOUR
        deliver(jobs)
        assert receiver.types() == told
    run(jobs, 1)
    assert receiver.types() == ["service.degraded", "service.recovered"]
