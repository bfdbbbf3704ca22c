from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HOUR
from plumecast_core.results import OutsideForecast
from plumecast_core.screening import stuck
from plumecast_core.settings import Settings
from plumecast_core.store import issues, observations, runs, stations, tables
from plumecast_core.store.database import Store
from tests.support.synthetic import STATIONS

T = datetime(2026, 1, 1, tzinfo=UTC)


def row(**values):
    return pl.DataFrame({"station": "001", "time": [T], **values})


def test_the_migrations_build_the_schema(store):
    with store.read() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []


def test_processes_that_start_together_share_one_store(database_url):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(lambda _: Store(Settings(database_url=database_url), "replay_1"), range(4)))
    assert len({each.identity for each in stores}) == 1


def test_a_newer_schema_is_refused(store, database_url):
    with store.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(PlumecastError, match="newer Plumecast"):
        Store(Settings(database_url=database_url))


def test_a_replay_shares_nothing_with_the_live_record(store, database_url):
    replay = Store(Settings(database_url=database_url), "replay_1")
    with replay.write() as db:
        stations.save(db, STATIONS)
    with store.read() as db:
        assert stations.load(db) == []
    assert replay.identity != store.identity


def test_a_backfill_counts_from_its_hours_end_but_a_revision_from_when_it_came(store):
    with store.write() as db:
        observations.append(db, row(no2=10), "a", T + 100 * HOUR, backfill=True)
        observations.append(db, row(no2=12), "a", T + 200 * HOUR, backfill=True)
        seen = [observations.read(db, ["001"], as_of=T + hours * HOUR)["no2"].to_list() for hours in (0, 1, 199, 200)]
    assert seen == [[], [10], [10], [12]]


deliveries = st.tuples(
    st.sampled_from("ab"),
    st.sampled_from(["provisional", "verified", "withdrawn"]),
    st.sampled_from(["no2", "o3"]),
    st.integers(1, 3),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(deliveries, max_size=8))
def test_the_value_in_force_agrees_with_a_plain_account(store, history):
    held = {"no2": {}, "o3": {}}  # (source, status): (when, value)
    with store.write() as db:
        for when, (source, status, variable, value) in enumerate(history):
            own = held[variable]
            if status == "withdrawn":
                changed = any([own.pop((source, each), None) for each in ("provisional", "verified")])  # noqa: C419
            elif changed := own.get((source, status), (0, None))[1] != value:
                own[source, status] = when, value
            assert observations.append(db, row(**{variable: value}), source, T, status) == changed
        found = observations.read(db, ["001"])
        db.rollback()
    for variable, own in held.items():
        ranked = sorted((status == "verified", *entry) for (_, status), entry in own.items())
        assert found[variable].drop_nulls().to_list() == [entry[2] for entry in ranked[-1:]]


def test_the_first_issue_stands(store):
    first, second = (
        OutsideForecast(station="001", issued_at=T, source="x", start=T, values=np.full((1, 1), n)) for n in (1, 2)
    )
    with store.write() as db:
        stations.save(db, STATIONS)
        assert [issues.weather.add(db, [each]) for each in (first, second)] == [{"001"}, set()]
        assert issues.weather.get(db, "001", T).values.item() == 1


def test_a_run_is_claimed_once_until_its_holder_falls_silent(store):
    def claim(after):
        with store.write() as db:
            return runs.claim(db, "ingest", T, T + after)

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(claim, [0 * HOUR] * 4)) == 1
    assert [claim(runs.LEASE / 2), claim(2 * runs.LEASE)] == [False, True]
    with store.write() as db:
        runs.finish(db, "ingest", T, T, "done", 1.0, None)
    assert not claim(HOUR)


def test_a_detection_limit_may_repeat_for_longer_than_a_real_level():
    series = np.array([[*[40.0] * 11, 41, *[40.0] * 12, np.nan, *[1.0] * 60, 2, *[0.0] * 120]])
    assert stuck(series)[0].tolist() == [False] * 12 + [True] * 12 + [False] * 62 + [True] * 120
