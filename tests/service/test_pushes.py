from datetime import UTC, datetime

import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.hours import HOUR
from plumecast_core.settings import Settings
from plumecast_core.store import keys, stations
from plumecast_service.app import create_app
from tests.support.driving import plumecast
from tests.support.synthetic import STATIONS

ROW = {"station": "001", "time": "2026-07-10T10:00:00Z", "no2": 31.5}


@pytest.fixture
def pushing(clock):
    def start(database_url=None):
        deployment = open_live(Settings(database_url=database_url), clock)
        with deployment.store.write() as db:
            stations.save(db, STATIONS)
            key = keys.create(db, "logger", "ingest", clock())
        return TestClient(create_app(deployment), headers={"Authorization": f"Bearer {key}"})

    return start


def stored(api):
    reply = api.get("/v1/stations/001/observations").json()
    return {
        time[11:13]: value for time, value in zip(reply["time"], reply["values"].get("no2", ()), strict=False) if value
    }


def test_sending_twice_changes_nothing_in_json_or_csv(pushing, database_url):
    api = pushing(database_url)
    assert api.post("/v1/observations", json=[ROW]).json()["stored"] == 1
    assert api.post("/v1/observations", json=ROW).json()["stored"] == 0
    assert (
        api.post(
            "/v1/observations?timezone=Europe/Berlin", content="Station;Time;NO2\n001;10.07.2026 12:00;31,5"
        ).json()["stored"]
        == 0
    )
    assert stored(api) == {"10": 31.5}


def test_samples_pushed_one_at_a_time_become_an_hour(pushing, clock, database_url):
    api = pushing(database_url)
    seen = []
    for sample in range(13):
        time = datetime(2026, 7, 10, 13, tzinfo=UTC) + sample * HOUR / 6
        clock.now = time + HOUR / 6
        if sample not in (7, 8):
            api.post("/v1/observations", json=ROW | {"time": time.isoformat(), "no2": 10 + sample}).raise_for_status()
        seen.append(stored(api))
    assert seen == [{}] * 5 + [{"13": 12.5}] * 8  # the second hour has only four of six


def test_a_write_needs_a_key_of_the_right_scope_that_is_still_in_use(pushing):
    api = pushing()
    alerts, admin = (plumecast("keys", "create", scope, "--scope", scope).out.strip() for scope in ("alerts", "admin"))
    plumecast("keys", "revoke", "logger")
    headers = [{}, {"Authorization": ""}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {alerts}"}]
    assert [api.post("/v1/observations", json=ROW, headers=each).status_code for each in headers] == [
        401,
        401,
        401,
        403,
    ]
    assert stored(api) == {}
    assert api.post("/v1/observations", json=ROW, headers={"Authorization": f"Bearer {admin}"}).status_code == 200
    assert admin not in plumecast("keys", "list").out


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"json": [ROW, ROW | {"station": "nowhere"}]}, 422, "no station 'nowhere'"),
        ({"json": [ROW, ROW | {"time": "2026-07-10T09:00"}]}, 422, "has no zone. Pass ?timezone="),
        ({"json": [ROW | {"no2": {"a": 1}}]}, 422, "is not a number"),
        ({"json": [1, 2]}, 422, "list of objects"),
        ({"content": b"[{"}, 422, "not valid JSON"),
        ({"content": b""}, 422, "empty"),
        ({"content": b"x" * (16 * 2**20 + 1)}, 413, "16 MB"),
        ({"content": iter([b"x" * 2**20] * 17)}, 413, "16 MB"),
    ],
)
def test_a_bad_body_stores_nothing(pushing, body, status, cause):
    api = pushing()
    reply = api.post("/v1/observations", **body)
    assert (reply.status_code, stored(api)) == (status, {})
    assert cause in reply.json()["detail"]
