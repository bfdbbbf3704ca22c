"""Ways to drive the service from a test."""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import httpx2

from plumecast_cli.main import main
from plumecast_core.hours import HOUR
from plumecast_workers import replay
from plumecast_workers.alerts import watchdog
from plumecast_workers.alerts.courier import Courier
from tests.support.servers import wait_until

PLUMECAST = str(Path(sys.executable).with_name("plumecast"))


class Clock:
    def __init__(self, now):
        self.now = now

    def __call__(self):
        return self.now


def run_due(jobs):
    """Does what a scheduler would, until nothing is due in this hour."""
    for _ in range(20):
        hour, due = jobs.due()
        due = [each for each in due if each.job != "workbench"]  # its tests take its steps themselves
        if not due:
            return hour
        jobs.run(due[0][0], hour)
    raise AssertionError(f"{due} stays due")


def next_hour(jobs, hours=1):
    if jobs.deployment.settings.data:
        for _ in range(hours):
            replay.advance(jobs.store, jobs.due()[0])
    else:
        jobs.store.clock.now += hours * HOUR
    return run_due(jobs)


class Ran(NamedTuple):
    code: int
    out: str
    error: str

    @property
    def json(self):
        return json.loads(self.out)


def plumecast(*arguments, ok=True):
    """Runs the command in this process."""
    out, errors = io.TextIOWrapper(io.BytesIO(), write_through=True), io.StringIO()
    with patch("sys.argv", ["plumecast", *map(str, arguments)]), redirect_stdout(out), redirect_stderr(errors):
        try:
            main()
        except SystemExit as end:
            code = end.code
    message = code if isinstance(code, str) else errors.getvalue()
    ran = Ran(1 if isinstance(code, str) else int(code or 0), out.buffer.getvalue().decode(), message)
    assert (ran.code == 0) == ok, ran
    return ran


class Process:
    def __init__(self, popen, log):
        self.popen, self._log = popen, log

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def get(self, port, path, until=lambda reply: reply.status_code == 200):
        def attempt():
            assert self.popen.poll() is None, self.output
            with suppress(httpx2.TransportError):
                reply = httpx2.get(f"http://127.0.0.1:{port}{path}", timeout=20)
                return reply if until(reply) else None

        return wait_until(attempt)

    def interrupt(self):
        """Ctrl-C goes to the whole process group."""
        os.killpg(self.popen.pid, signal.SIGINT)
        return self.popen.wait(60)

    def is_gone(self):
        self.popen.poll()
        states = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True).stdout.splitlines()
        return not any(line.split()[0] == str(self.popen.pid) and "Z" not in line for line in states)


@contextmanager
def running(*arguments, **settings):
    variables = {
        f"PLUMECAST_{name.upper()}": json.dumps(value) if isinstance(value, dict) else str(value)
        for name, value in settings.items()
        if value is not None
    }
    with tempfile.NamedTemporaryFile() as log:
        command = [PLUMECAST, *map(str, arguments)]
        popen = subprocess.Popen(command, env=os.environ | variables, stdout=log, stderr=log, start_new_session=True)
        try:
            yield Process(popen, log)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(popen.pid, signal.SIGKILL)
            popen.wait()


def deliver(jobs, sender=None):
    """Does what a running service's courier would, once."""
    watchdog.watch(jobs.deployment)
    courier = Courier(jobs.deployment, sender)
    courier.dispatch()
    courier.join()
