"""The commands as real processes."""

import os
import signal
import socket
import subprocess
from contextlib import ExitStack
from datetime import datetime

import httpx2

from tests.support.driving import plumecast, running
from tests.support.servers import free_port, listens, wait_until

SMALL = {"steps": 5, "units": 8, "members": 1, "replay_seconds": 0.3}


def later_issue(process, port, than):
    return process.get(
        port, "/v1/forecasts", lambda reply: reply.is_success and reply.json()[0]["issued_at"] > than
    ).json()[0]["issued_at"]


def test_the_demo_serves_stops_cleanly_and_resumes_without_training():
    port = free_port()
    with running("up", "--port", port, **SMALL) as up:
        explanation = up.get(port, "/v1/stations/MY1/explanation?pollutant=no2").json()
        last = later_issue(up, port, explanation["issued_at"])
        health = up.get(port, "/healthz").json()
        assert up.interrupt() == 0
        wait_until(up.is_gone)
        assert "Traceback" not in up.output
    assert (health["replay"]["name"], health["replay"]["start"], health["backend"]) == (
        "demo",
        "2005-03-25T13:00:00Z",
        "onnx-cpu",
    )

    with running("up", "--port", port, **SMALL) as up:
        assert up.get(port, "/readyz", lambda reply: True).json()["issued_at"] >= last
        later_issue(up, port, last)
        assert [model["id"] for model in up.get(port, "/v1/models").json()] == [health["model"]]
        assert "Training" not in up.output
        jobs = subprocess.run(["pgrep", "-P", str(up.popen.pid), "-f", "spawn_main"], capture_output=True).stdout
        os.kill(int(jobs), signal.SIGKILL)
        wait_until(lambda: "starting another" in up.output)
        later_issue(up, port, later_issue(up, port, ""))
        up.popen.kill()
        wait_until(up.is_gone)  # the jobs do not outlive it


def test_ctrl_c_during_training(folder):
    port = free_port()
    with running("up", "--data", folder, "--port", port, steps=10**6) as up:
        up.get(port, "/readyz", lambda reply: "is training" in reply.text)
        assert up.interrupt() == 0
        wait_until(up.is_gone)
        assert up.output.endswith("Stopped.\n")


def test_up_refuses_in_one_line_what_could_only_fail_later(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try --port" in plumecast("up", "--port", taken.getsockname()[1], ok=False).error
    with running("up", "--data", tmp_path, "--port", free_port()) as up:
        assert up.popen.wait(60) == 1
        assert up.output == f"Error: {tmp_path}: it has no stations.csv.\n"


def test_separate_roles_on_postgresql_lose_nothing_when_redis_is_flushed_or_stopped(
    folder, postgres, redis_server, tmp_path
):
    port, database = free_port(), postgres.new_database()
    shared = SMALL | {"data": folder, "database_url": database, "redis_url": redis_server.url, "port": port}
    with ExitStack() as stack:
        api, scheduler, worker = (
            stack.enter_context(running(role, home=tmp_path / role, **shared))
            for role in ("api", "scheduler", "worker")
        )
        first = later_issue(api, port, "")
        wait_until(lambda: redis_server.client.keys("plumecast:*:explanation:*"))
        wait_until(lambda: "Issued" in worker.output)
        assert "Issued" not in scheduler.output
        api.get(port, "/v1/stations/001/explanation?pollutant=o3")
        api.get(port, "/metrics", lambda reply: 'layer="redis"} 0.0' not in reply.text)

        redis_server.client.flushall()
        issue = later_issue(api, port, later_issue(api, port, first))
        redis_server.stop()
        assert httpx2.get(f"http://127.0.0.1:{port}/v1/stations/001/explanation?pollutant=o3").status_code == 200
        issue = later_issue(api, port, later_issue(api, port, issue))
        assert api.get(port, "/healthz").json()["problems"] == ["Redis is not answering."]

        redis_server.start()
        issued = worker.output.count("Issued")
        wait_until(lambda: worker.output.count("Issued") > issued)
        assert [process.interrupt() for process in (scheduler, worker, api)] == [0, 0, 0]
        hours = [
            line.split()[2]
            for process in (worker, scheduler)
            for line in process.output.splitlines()
            if "Issued" in line
        ]
    assert not listens(port)
    assert len(hours) == len(set(hours)) >= 6

    times = sorted(map(datetime.fromisoformat, hours))
    assert (times[-1] - times[0]).total_seconds() == 3600 * (len(times) - 1)
