"""Shards, retention, backups and upgrades."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select
from starlette.testclient import TestClient

from plumecast_core.deployment import open_deployment
from plumecast_core.files.station_list import write_stations
from plumecast_core.hours import DAY, HOUR, stamp
from plumecast_core.settings import Settings
from plumecast_core.store import alert_tables, issues, models, runs, state, tables
from plumecast_service.app import create_app
from plumecast_workers import shards
from plumecast_workers.jobs import Jobs
from plumecast_workers.retention import prune
from tests.support import synthetic
from tests.support.driving import next_hour, plumecast

READ = (
    "/v1/forecasts",
    "/v1/alerts?since=2020-01-01",
    "/v1/skill",
    "/v1/drift",
    "/v1/models",
    "/v1/stations/001/observations",
    "/v1/stations/001/explanation?pollutant=o3",
)
RELEASED = "api_keys calibrations cams_forecasts channels exclusions explanations forecasts job_runs job_totals models observations samples state stations weather_forecasts weather_history alembic_version"


def scattered(count, seed=0):
    points = np.random.default_rng(seed).uniform((48, 9), (49, 10), (count, 2))
    return [
        replace(synthetic.STATIONS[n % 3], id=f"s{n:03}", latitude=lat, longitude=lon)
        for n, (lat, lon) in enumerate(points.tolist())
    ]


@given(st.integers(0, 300), st.integers(1, 120))
def test_each_station_is_in_one_shard_and_none_is_too_large(count, size):
    network = scattered(count)
    parts = shards.shards(network, size)
    assert sorted(each.id for part in parts for each in part) == [each.id for each in network]
    assert len(parts) == shards.shard_count(count, size) and max(map(len, parts)) <= size


def test_shards_give_the_forecasts_of_the_whole(start_replay, tmp_path, monkeypatch):
    network, frame = scattered(60), synthetic.observations(hours=600)
    (folder := tmp_path / "many").mkdir()
    write_stations(network, folder / "stations.csv")
    own = (
        frame.filter(station=synthetic.STATIONS[n % 3].id).with_columns(
            pl.col("no2", "temperature") * (1 + n / 50), station=pl.lit(each.id)
        )
        for n, each in enumerate(network)
    )
    pl.concat(own).write_parquet(folder / "observations.parquet")
    whole = start_replay(data=folder)[1].get("/v1/forecasts").json()
    monkeypatch.setattr(shards, "SHARD_STATIONS", 9)
    jobs, api = start_replay(data=folder, home=tmp_path / "sharded")
    for one, other in zip(whole, api.get("/v1/forecasts").json(), strict=True):
        for name, series in one["pollutants"].items():
            assert other["pollutants"][name]["value"] == pytest.approx(series["value"], abs=0.11)
    with jobs.store.read() as db:
        assert runs.is_done(db, "forecast/6", jobs.due()[0])


def test_old_issues_go_but_an_alerts_evidence_stays_for_five_years(start_replay, database_url):
    rule = {"pollutant": "o3", "level": 20, "zone": "green"}
    jobs, api = start_replay(
        database_url=database_url,
        alerts={"sets": [], "zones": {"green": ["park"]}, "rules": {"low": rule, "no-unusual": {"enabled": False}}},
    )
    first = jobs.due()[0]
    next_hour(jobs)
    jobs.store.clock = lambda: first
    [alert] = api.get("/v1/alerts").json()
    with jobs.store.write() as db:  # as if it had ended, with evidence from the first issue
        db.execute(alert_tables.alerts.update().values(ended_at=first + HOUR, followed=False))
        db.execute(alert_tables.evidence.delete())
        db.execute(alert_tables.evidence.insert().values(station="park", issued_at=first, alert=alert["id"]))

    def kept_after(days):
        with jobs.store.write() as db:
            state.put_replay(db, state.replay(db).model_copy(update={"now": first + days * DAY}))
        prune(jobs.deployment, lambda share: None)
        with jobs.store.read() as db:
            counts = [
                db.scalar(select(func.count()).select_from(each))
                for each in (alert_tables.messages, tables.observations)
            ]
            return (
                sorted(each.station for each in issues.forecasts.between(db, first, first)),
                bool(counts[0]),
                counts[1],
            )

    everything = kept_after(400)
    assert everything[:2] == (["001", "002", "park"], True)
    assert kept_after(5 * 365) == (["park"], True, everything[2])
    assert kept_after(5 * 366 + 1) == ([], False, everything[2])


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_into_either_database(
    start_replay, folder, database_url, target, postgres, tmp_path, monkeypatch
):
    monkeypatch.setenv("PLUMECAST_DATABASE_URL", database_url or "")
    jobs, api = start_replay()
    next_hour(jobs)
    plumecast("backup", "saved.db", "--data", folder)
    assert "overwrites nothing" in plumecast("backup", "saved.db", "--data", folder, ok=False).error
    assert "in use" in plumecast("restore", "saved.db", "--data", folder, ok=False).error
    assert (tmp_path / "saved.db").stat().st_mode & 0o777 == 0o600

    monkeypatch.setenv(
        "PLUMECAST_DATABASE_URL", postgres.new_database() if target == "postgresql" else "sqlite:///new/new.db"
    )
    assert "not a backup" in plumecast("restore", folder / "stations.csv", "--data", folder, ok=False).error
    plumecast("restore", "saved.db", "--data", folder)
    restored = open_deployment(Settings(data=folder, alerts={"sets": ["who"]}))
    again = TestClient(create_app(restored))
    assert [again.get(path).json() for path in READ] == [api.get(path).json() for path in READ]
    hour = next_hour(Jobs(restored))  # which adds rows after the restored ones
    health = again.get("/healthz").json()
    assert (health["issued_at"], health["status"]) == (stamp(hour), "ok")


def test_a_store_of_the_first_release_is_migrated_and_goes_on(start_replay, folder):
    jobs, api = start_replay()
    before = api.get("/v1/forecasts").json()
    with closing(sqlite3.connect(jobs.store.engine.url.database)) as db, db:
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            db.execute("SELECT 1" if name in RELEASED.split() else f"DROP TABLE {name}")
        db.execute("DELETE FROM state WHERE key NOT IN ('identity', 'replay', 'serving', 'backend')")
        db.execute("UPDATE alembic_version SET version_num = '0001'")
    upgraded = open_deployment(Settings(data=folder))
    api = TestClient(create_app(upgraded))
    assert api.get("/v1/forecasts").json() == before
    next_hour(Jobs(upgraded))
    assert api.get("/v1/stations/001/risks").json()["model"] == before[0]["model"]


def test_a_damaged_model_gives_way_to_the_one_before(start_replay, folder):
    jobs, api = start_replay(steps=1)
    first = api.get("/healthz").json()["model"]
    second = plumecast("train", "--data", folder, "--model", "gru-decoder", "--steps", 2, "--units", 8, "--json").json[
        "id"
    ]
    plumecast("models", "promote", second, "--data", folder)
    with jobs.store.write() as db:
        db.execute(models.table.update().filter_by(id=second).values(manifest="{"))
    hour = next_hour(jobs)
    forecast = api.get("/v1/stations/001/forecast").json()
    assert (forecast["issued_at"], forecast["model"]) == (stamp(hour), first)
