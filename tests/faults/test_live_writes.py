"""No acknowledged observation is lost, when the disk fills or PostgreSQL restarts."""

import resource
import subprocess
from datetime import UTC, datetime

import httpx2
import pytest

from plumecast_core.hours import HOUR, floor_hour, stamp
from tests.support import synthetic
from tests.support.cluster import RECOVERY_SECONDS
from tests.support.driving import plumecast, running
from tests.support.servers import Postgres, free_port, wait_until


def limit_files(service, size):
    """A write past `size` fails, as on a full disk; that needs no mount, and so no root."""
    group = subprocess.run(["pgrep", "-g", str(service.popen.pid)], capture_output=True, text=True).stdout
    for pid in map(int, group.split()):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.parametrize("fault", ["full disk", "postgresql"])
def test_a_push_is_stored_or_refused_and_the_service_recovers(fault, tmp_path, monkeypatch, receiver, request):
    postgres = request.getfixturevalue("own_postgres") if fault == "postgresql" else None
    monkeypatch.setenv("PLUMECAST_DATABASE_URL", postgres.new_database() if postgres else "")
    hour, port, acknowledged = floor_hour(datetime.now(UTC)), free_port(), {}
    plumecast("import", synthetic.write_folder(tmp_path / "data", synthetic.observations(hour - 400 * HOUR, 400)))
    key = plumecast("keys", "create", "logger").out.strip()

    def push(value):
        time = stamp(hour - (len(acknowledged) + 1) * HOUR)
        row = {"station": "park", "time": time, "o3": value}
        reply = httpx2.post(
            f"http://127.0.0.1:{port}/v1/observations", json=[row], headers={"X-API-Key": key}, timeout=30
        )
        acknowledged.update({time: value} if reply.is_success else {})
        return reply.status_code

    small = {"steps": 5, "units": 8, "members": 1, "poll_minute": 0, "open_meteo__enabled": False}
    with running("up", "--port", port, alerts=receiver.settings(), **small) as up:
        up.get(port, "/readyz")
        assert push(11) == 200
        postgres.stop() if postgres else limit_files(up, 0)
        assert push(12) == 503
        assert up.get(port, "/v1/forecasts", lambda reply: True).status_code == 200 or postgres
        cause = "The database is not answering." if postgres else "the database takes no writes"
        up.get(port, "/healthz", lambda reply: cause in reply.text)
        postgres.start() if postgres else limit_files(up, resource.RLIM_INFINITY)
        assert push(333) == 200
        wait_until(lambda: any(each["data"].get("peak") == 333 for each in receiver.verified()), RECOVERY_SECONDS)
        up.get(port, "/healthz", lambda reply: cause not in reply.text)
        stored = up.get(port, "/v1/stations/park/observations").json()
    assert (
        len(acknowledged) == 2
        and acknowledged.items() <= dict(zip(stored["time"], stored["values"]["o3"], strict=True)).items()
    )


@pytest.fixture
def own_postgres():
    with Postgres() as server:
        yield server
