"""Whatever is sent, the answer is never a 5xx; and no write passes without its key."""

import gzip
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.settings import Settings
from plumecast_core.store import keys
from plumecast_service.app import create_app
from tests.support.driving import next_hour, plumecast

PRIVATE = ("/v1/webhooks", "/v1/actions")


def key_for(store, scope):
    with store.write() as db:
        return {"Authorization": f"Bearer {keys.create(db, scope, scope, store.clock())}"}


@pytest.mark.parametrize("kind", ["replay", "live"])
def test_schemathesis_finds_no_server_error(kind, start_replay, postgres, folder, monkeypatch):
    """On PostgreSQL, which is the stricter about text and numbers. No courier runs, so nothing is sent anywhere."""
    monkeypatch.setenv("PLUMECAST_DATABASE_URL", postgres.new_database())
    if kind == "replay":
        jobs, _ = start_replay()
        next_hour(jobs)
        deployment = jobs.deployment
    else:
        plumecast("import", folder)
        deployment = open_live(Settings())
    app, headers = create_app(deployment), key_for(deployment.store, "admin")
    with TestClient(app, headers=headers, raise_server_exceptions=False) as api:
        operations = [
            each.ok() for each in schemathesis.openapi.from_dict(api.get("/openapi.json").json()).get_all_operations()
        ]
        assert len(operations) > 30
        for operation in operations:
            if kind == "live" and operation.path != "/v1/observations":
                continue

            @settings(max_examples=20, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
            @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.booleans())
            def holds(case, real_station):
                if real_station and case.path.startswith("/v1/stations/{id}"):
                    case.path_parameters["id"] = "001"
                sent = case.as_transport_kwargs("http://testserver")
                body = (
                    {"json": sent["json"]}
                    if "json" in sent
                    else {"content": raw if isinstance(raw := sent.get("data"), str | bytes) else None}
                )
                reply = api.request(sent["method"], sent["url"], params=sent["params"], **body)
                assert reply.status_code < 500, (sent, reply.text)

            holds()


def test_every_write_and_private_list_needs_a_key_of_its_scope(folder):
    plumecast("import", folder)
    deployment = open_live(Settings())
    api, held = (
        TestClient(create_app(deployment)),
        {scope: key_for(deployment.store, scope) for scope in ("ingest", "alerts", "admin")},
    )
    plumecast("keys", "revoke", "admin")
    guarded = [
        (method, re.sub(r"\{\w+\}", "001", path))
        for path, methods in api.get("/openapi.json").json()["paths"].items()
        for method in methods
        if method != "get" or path.startswith(PRIVATE)
    ]
    assert len(guarded) >= 11
    for method, path in guarded:
        wrong = held["alerts" if path == "/v1/observations" else "ingest"]
        tried = {}, {"X-API-Key": "pc_guess"}, held["admin"], wrong
        assert [api.request(method, path, headers=each, json={}).status_code for each in tried] == [
            401,
            401,
            401,
            403,
        ], path


def test_requests_past_a_limit_are_refused(folder, monkeypatch):
    plumecast("import", folder)
    deployment = open_live(Settings())
    api = TestClient(create_app(deployment), headers=key_for(deployment.store, "admin"))

    def endless():
        yield from (b" " * 2**20 for _ in range(17))

    refusals = [
        (413, api.post("/v1/observations", content=endless())),
        (413, api.post("/v1/webhooks", content=b" " * 70_000)),
        (415, api.post("/v1/observations", content=gzip.compress(bytes(2**26)), headers={"Content-Encoding": "gzip"})),
        (422, api.post("/v1/observations", content=gzip.compress(bytes(2**26)))),
        (422, api.post("/v1/observations", json=[{f"f{n}": 1 for n in range(101)}])),
        (422, api.post("/v1/observations", content=b"[" * 100_000)),
        (422, api.post("/v1/webhooks", content=b"[" * 60_000)),
        (422, api.post("/v1/webhooks", json={"url": "https://example.org/" + "a" * 2000})),
        (422, api.put("/v1/stations/001/mute", json={"until": "2030-01-01T00:00:00Z", "reason": "a" * 501})),
        (422, api.get("/v1/stations/001/observations?start=2000-01-01")),
        (422, api.get("/v1/skill?days=91")),
        (422, api.get("/v1/drift?limit=20001")),
        (422, api.get("/v1/alerts?limit=1001")),
    ]
    assert [reply.status_code for _, reply in refusals] == [status for status, _ in refusals]
    monkeypatch.setattr("plumecast_core.store.subscriptions.MAX_SUBSCRIPTIONS", 2)
    made = [api.post("/v1/webhooks", json={"url": "https://example.org"}).status_code for _ in range(3)]
    assert made == [201, 201, 409]
