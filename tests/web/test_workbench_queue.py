from datetime import timedelta

import pytest

from plumecast_core.errors import Conflict, Interrupted
from plumecast_core.store import experiments, models
from plumecast_core.workbench import Plan
from plumecast_workers import workbench
from plumecast_workers.workbench import exploring
from tests.support.driving import next_hour

RUNS = "v1/workbench/runs"
PLAN = {"model": "gru", "inputs": ["no2", "wind_speed"], "history": 6}


def plan(history):
    return Plan(**PLAN | {"history": history})


def test_only_an_admin_starts_work_and_a_bad_plan_is_refused(town):
    before, reader, admin = town.get(RUNS), town.key("ingest"), town.key()
    for path in (RUNS, f"{RUNS}/1/cancel", f"{RUNS}/1/promote", "v1/workbench/exploration"):
        assert [town.post(path, key, PLAN).status_code for key in (None, reader)] == [401, 403]
    for change, cause in [
        ({"model": "oracle"}, "choose from gru"),
        ({"model": "gru+units=1024"}, "model"),
        ({"inputs": ["co"]}, "the record has no co"),
        ({"inputs": ["luck"]}, "must be among"),
        ({"inputs": []}, "inputs"),
        ({"history": 169}, "history"),
        ({"steps": 10**6}, "steps"),
    ]:
        reply = town.post(RUNS, admin, PLAN | change)
        assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text
    assert town.post(f"{RUNS}/999/cancel", admin).status_code == 404
    assert town.get(RUNS) == before


def test_a_run_survives_a_restart_is_done_once_and_serves_only_when_promoted(new_site):
    site = new_site()
    key, serving = site.key(), site.get("healthz")["model"]
    number = site.post(RUNS, key, PLAN).json()["id"]
    assert site.post(f"{RUNS}/{number}/promote", key).status_code == 409

    def stop(share):
        if share > 0.1:
            raise Interrupted

    for _ in range(experiments.ATTEMPTS + 1):
        with pytest.raises(Interrupted):
            site.work(stop)
    next_hour(site.jobs)
    site.work()
    (run,) = site.get(RUNS)
    assert (run["status"], run["serving"], len(site.get("v1/models"))) == ("done", False, 1)
    assert run["summary"]["name"] == "gru+inputs=no2,wind_speed+history=6"
    assert site.post(RUNS, key, PLAN | {"inputs": ["wind_speed", "no2"]}).json() == run
    assert site.post(f"{RUNS}/{number}/cancel", key).status_code == 409

    report = site.get(f"{RUNS}/{number}/report", pollutant="no2")
    assert sum(report["mae_by_lead"]) / 48 == pytest.approx(run["summary"]["scores"]["no2"]["mae"], abs=0.01)
    shown = site.get(f"{RUNS}/{number}/maps", pollutant="no2", lead=7)
    observed = site.get("v1/stations/s 0/observations", start=shown["time"])
    assert shown["layers"]["measured"]["at_stations"] == observed["values"]["no2"][:1]
    assert shown["time"] >= run["summary"]["test_start"]

    assert site.get("v1/stations/s 0/forecast")["model"] == serving
    assert site.post(f"{RUNS}/{number}/promote", key).json()["serving"]
    next_hour(site.jobs)
    assert site.get("v1/stations/s 0/forecast")["model"] == run["summary"]["model"] != serving
    assert site.get("v1/models")[0]["pinned"]

    baseline = site.post(RUNS, key, PLAN | {"model": "lasso"}).json()["id"]
    site.work()
    assert "baseline" in site.post(f"{RUNS}/{baseline}/promote", key).json()["detail"]


def test_an_exploration_reads_a_bounded_sample(town, monkeypatch):
    monkeypatch.setattr(exploring, "MOST_STATIONS", 4)
    monkeypatch.setattr(exploring, "MOST_CELLS", 2000)
    now, _ = town.jobs.due()
    with town.jobs.store.read() as db:
        record = exploring.sampled_record(db, now + timedelta(400))
    assert (record.pollutants.shape[:2], record.time(record.hours)) == ((4, 500), now)


def test_a_failed_run_says_why_but_leaks_nothing(new_site, monkeypatch):
    site = new_site()
    site.post(RUNS, site.key(), PLAN)
    monkeypatch.setattr("plumecast_models.backtest.train_for", lambda *_: int("secret"))
    site.work()
    assert [(run["status"], run["error"]) for run in site.get(RUNS)] == [("failed", "ValueError; see the log.")]


def test_a_dead_workers_run_is_taken_over_and_then_given_up(store, clock):
    with store.write() as db:
        first, second = (experiments.enqueue(db, plan(history), clock.now) for history in (6, 24))
        dead = experiments.claim(db, clock.now)
        assert not workbench.is_due(db, clock.now + timedelta(minutes=1))
        taken = experiments.claim(db, clock.now + experiments.LEASE)
        assert taken.id == dead.id == first.id
        experiments.finish(db, dead, {"late": b"result"})
        assert experiments.part(db, first.id, "late") is None
        assert experiments.claim(db, clock.now + 2 * experiments.LEASE).id == second.id
        assert experiments.run(db, first.id).status == "failed"


def test_the_queue_and_the_results_are_bounded(store, clock, monkeypatch):
    monkeypatch.setattr(experiments, "RUNS_KEPT", 3)
    with store.write() as db:
        queued = [experiments.enqueue(db, plan(2 + each), clock.now).id for each in range(experiments.MOST_WAITING)]
        with pytest.raises(Conflict, match="waiting already"):
            experiments.enqueue(db, plan(100), clock.now)
        while claimed := experiments.claim(db, clock.now):
            experiments.finish(db, claimed, {"report": b"{}"})
        assert [run.id for run in experiments.runs(db)] == queued[:-4:-1]
        assert experiments.part(db, queued[0], "report") is None


def test_a_live_record_is_explored_after_its_first_model_and_then_weekly(store, clock):
    with store.write() as db:
        assert not workbench.is_due(db, clock.now)
        models.promote(db, "gru-first", pin=False)
        assert workbench.is_due(db, clock.now)
        experiments.enqueue(db, None, clock.now)
        experiments.finish(db, experiments.claim(db, clock.now), {"exploration": b"{}"})
        assert [workbench.is_due(db, clock.now + timedelta(days)) for days in (6, 7)] == [False, True]
