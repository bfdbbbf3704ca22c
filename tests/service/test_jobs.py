import multiprocessing
import os
import time
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from plumecast_core.deployment import open_live
from plumecast_core.hours import HOUR, hours_from, stamp
from plumecast_core.settings import Settings
from plumecast_core.store import issues, runs
from plumecast_workers.forecasting import issue_forecasts
from plumecast_workers.jobs import Jobs
from plumecast_workers.scheduler import Scheduler
from tests.support import synthetic
from tests.support.driving import Clock, next_hour, plumecast, run_due

BEFORE_THE_CHANGE = datetime(2026, 10, 24, 23, tzinfo=UTC)
LIVE = {"steps": 5, "units": 8, "members": 1, "poll_minute": 0, "open_meteo": {"enabled": False}}


def schedule_over_the_change(settings, together):
    """Follows the scheduler's own trigger, and ticks at every third of an hour of it."""
    os.environ["TZ"] = "Europe/Berlin"
    time.tzset()
    clock = Clock(BEFORE_THE_CHANGE)
    scheduler = Scheduler(Jobs(open_live(settings, clock)))
    trigger, fired = scheduler.trigger(), clock.now
    while clock.now < BEFORE_THE_CHANGE + 4.5 * HOUR:
        together.wait(120)
        scheduler.tick()
        scheduler.threads.join()
        together.wait(120)
        while fired < clock.now + HOUR / 3:
            fired, previous = trigger.get_next_fire_time(fired, fired), fired
            assert fired > previous
        clock.now = fired


def test_two_schedulers_over_the_autumn_clock_change(tmp_path, monkeypatch, database_url):
    monkeypatch.setenv("PLUMECAST_DATABASE_URL", database_url or "")
    plumecast(
        "import", synthetic.write_folder(tmp_path / "data", synthetic.observations(BEFORE_THE_CHANGE - 400 * HOUR, 404))
    )
    settings = Settings(**LIVE)
    jobs = Jobs(open_live(settings, Clock(BEFORE_THE_CHANGE - HOUR)))
    run_due(jobs)

    spawn = multiprocessing.get_context("spawn")
    together = spawn.Barrier(2)
    processes = [spawn.Process(target=schedule_over_the_change, args=(settings, together)) for _ in range(2)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0]

    hours = hours_from(BEFORE_THE_CHANGE, 5)
    with jobs.store.read() as db:
        ran = [
            (run.job, run.hour, run.status, run.attempt) for run in db.execute(runs.table.select()) if run.hour in hours
        ]
        issued = [each.issued_at for each in issues.forecasts.between(db, hours[0], hours[-1] + HOUR, ["001"])]
    assert sorted(each for each in ran if each[0] in ("forecast", "ingest")) == [
        (job, hour, "done", 1) for job in ("forecast", "ingest") for hour in hours
    ]
    assert issued == hours


def test_a_live_hour_waits_for_its_sources_to_publish(folder, clock):
    plumecast("import", folder)
    jobs = Jobs(open_live(Settings(**LIVE | {"poll_minute": 15}), clock))
    hour = run_due(jobs)
    clock.now = hour + timedelta(minutes=74)
    assert jobs.due() == (hour + HOUR, [])
    clock.now += timedelta(minutes=1)
    assert jobs.due()[1] == [("cycle", "ingest")]


def test_a_job_can_run_twice_and_a_missed_hour_is_never_issued(start_replay):
    jobs, api = start_replay()
    first = jobs.due()[0]
    assert issue_forecasts(jobs.deployment, jobs.serving(), first) == 0
    next_hour(jobs, 2)
    jobs.run("cycle", first + HOUR)
    assert issue_forecasts(jobs.deployment, jobs.serving(), first + HOUR) == 0
    assert api.get("/v1/forecasts", params={"issued_at": stamp(first + HOUR)}).status_code == 404


def test_a_replay_holds_at_its_end(start_replay):
    last = synthetic.START + (synthetic.HOURS - 1) * HOUR
    jobs, api = start_replay(start=last - HOUR)
    assert [next_hour(jobs) for _ in range(2)] == [last, last]
    assert api.get("/v1/stations/001/forecast").json()["stale_reasons"] == ["no_weather_forecast"]


def test_late_and_silent_stations(start_replay, tmp_path):
    start = synthetic.START + 1500 * HOUR
    silent_since = pl.when(station="001").then(start - 30 * HOUR).otherwise(start)
    frame = synthetic.observations().with_columns(
        pl.when(pl.col("time") < silent_since).then(pl.col("pm10", "pm25", "no", "no2", "o3"))
    )
    jobs, api = start_replay(data=synthetic.write_folder(tmp_path / "gaps", frame), start=start)
    for _ in range(4):
        next_hour(jobs)
    silent, _, late = api.get("/v1/forecasts").json()
    assert (silent["stale_reasons"], silent["pollutants"]["o3"]["input_age_hours"]) == (["no_recent_measurements"], 34)
    assert (late["stale"], late["pollutants"]["o3"]["input_age_hours"]) == (False, 4)
    assert late["daily"][0]["hours"] == 24  # earlier forecasts bridge the hours that are not in yet


def test_a_failed_job_is_reported_and_tried_again(start_replay, monkeypatch):
    jobs, api = start_replay()
    with monkeypatch.context() as patch:
        patch.setattr("plumecast_workers.jobs.issue_forecasts", lambda *_: 1 / 0)
        hour = next_hour(jobs)
    assert api.get("/healthz").json()["problems"] == ["The forecast job failed. ZeroDivisionError; see the log."]
    jobs.store.clock = Clock(datetime.now(UTC) + HOUR)
    run_due(jobs)
    assert api.get("/healthz").json()["issued_at"] == stamp(hour)


def test_models_are_promoted_on_merit_and_pinned_by_an_operator(start_replay, folder, monkeypatch, tmp_path):
    jobs, api = start_replay()
    monkeypatch.setenv("PLUMECAST_DATA", str(folder))
    monkeypatch.setenv("PLUMECAST_MEMBERS", "1")

    def serving():
        next_hour(jobs)
        return api.get("/v1/stations/001/forecast").json()["model"]

    def train(steps, model="gru-decoder"):
        return plumecast("train", "--model", model, "--steps", steps, "--units", 8, "--json").json

    first = serving()
    assert "nothing to roll back to" in plumecast("models", "rollback", ok=False).error
    better, worse = train(80), train(1, "gru-paper")
    assert (better["promoted"], worse["promoted"], serving()) == (True, False, better["id"])
    plumecast("models", "promote", worse["id"])
    assert serving() == worse["id"]
    for _ in range(2):
        plumecast("models", "rollback")
    assert (train(81)["reason"], serving()) == (f"{first} is pinned", first)
    plumecast("models", "unpin")
    assert train(81)["promoted"]
    assert [each["current"] for each in plumecast("models", "list", "--json").json] == [True, False, False, False]
    assert "no model 'x'" in plumecast("models", "promote", "x", ok=False).error
    plumecast("models", "export", "--out", "bundle")
    assert sorted(file.name for file in (tmp_path / "bundle").iterdir()) == [
        "manifest.json",
        "model.onnx",
        "weights.safetensors",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "transformer"], "gru-decoder"),
        (["--start", "1990-01-01"], "can start from 1998-01-15"),
        (["--steps", 0], "Setting steps"),
    ],
)
def test_a_wrong_option_gets_one_line(arguments, message):
    assert message in plumecast("train", *arguments, ok=False).error
