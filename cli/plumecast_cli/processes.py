"""Processes and their signals. `up` keeps the API apart from the jobs, so that training never slows a reply."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Collection
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING
from urllib.parse import quote

from plumecast_cli.terminal import log, progress_bar, start_logging
from plumecast_core.deployment import Deployment, open_deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import stamp
from plumecast_core.queues import QUEUE_NAMES
from plumecast_core.settings import Settings
from plumecast_core.store import state, stations

if TYPE_CHECKING:
    import uvicorn

STOP_SECONDS = 15
RESTART_SECONDS = 2


def run_api(deployment: Deployment) -> None:
    listener = _listen(deployment.settings)
    _stop_on_signals()
    _announce(deployment)
    _server(deployment).run([listener])


def run_roles(deployment: Deployment, roles: Collection[str], queues: Collection[str] = QUEUE_NAMES) -> None:
    stop = _stop_on_signals()
    from plumecast_workers.jobs import Jobs
    from plumecast_workers.roles import prepare, serve

    jobs = Jobs(deployment, progress_bar)
    prepare(jobs)
    log.info("The %s is running.", " and ".join(roles))
    serve(jobs, roles, stop, queues)


def run_everything(deployment: Deployment) -> None:
    listener = _listen(deployment.settings)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so that an early Ctrl-C gives no traceback there
    child = _JobsProcess(deployment.settings)
    stop = _stop_on_signals()
    server = _server(deployment)
    failure: list[str] = []

    def watch_child() -> None:
        if not (cause := child.started()):
            _announce(deployment)
        while not cause and child.restart_when_dead(lambda: stop.is_set() or server.should_exit):
            cause = child.started()
        failure.append(cause)
        server.should_exit = True

    threading.Thread(target=watch_child, daemon=True).start()
    try:
        if not stop.is_set():
            server.run([listener])
        cause = "" if stop.is_set() else "".join(failure)
    finally:
        stop.set()
        child.stop()
    if cause:
        raise PlumecastError(cause)
    log.info("Stopped.")


class _JobsProcess:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._start()

    def started(self) -> str:
        """Waits. Returns "" once it runs, or else what is wrong."""
        try:
            return str(self._pipe.recv())
        except (EOFError, OSError):
            return "The process that runs the jobs has died."

    def restart_when_dead(self, stopping: Callable[[], bool]) -> bool:
        wait([self._pipe])
        time.sleep(RESTART_SECONDS)  # a Ctrl-C may have reached it first
        if stopping():
            return False
        log.warning("The process that runs the jobs has died; starting another.")
        self._start()
        return True

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(STOP_SECONDS)
        self._process.kill()

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_run_jobs, args=(self._settings, theirs), name="plumecast-jobs")
        self._process.start()
        theirs.close()


def _run_jobs(settings: Settings, parent: Connection) -> None:
    """Tells the parent "" once it runs, or else what is wrong. It stops when the parent does, however that ends."""
    stop = _stop_on_signals()
    from plumecast_workers.jobs import Jobs
    from plumecast_workers.roles import prepare, serve

    def watch_parent() -> None:
        wait([parent])
        stop.set()

    threading.Thread(target=watch_parent, daemon=True).start()
    start_logging(settings.log_level, settings.log_format)
    try:
        jobs = Jobs(open_deployment(settings), progress_bar)
        prepare(jobs)
    except PlumecastError as error:
        parent.send(str(error))
        return
    parent.send("")
    serve(jobs, ["scheduler", "worker"], stop)
    sys.stderr.flush()
    os._exit(0)  # a job that outlasted its grace is safe to drop, and must not hold up the exit


def _stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise PlumecastError(
            f"Cannot listen on {settings.host}:{settings.port}: {cause}. Try --port or --host."
        ) from None


def _server(deployment: Deployment) -> "uvicorn.Server":
    import uvicorn

    from plumecast_service.app import create_app

    app = create_app(deployment)
    return uvicorn.Server(
        uvicorn.Config(app, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=5)
    )


def _announce(deployment: Deployment) -> None:
    settings = deployment.settings
    with deployment.store.read() as db:
        replay, network = state.replay(db), stations.load(db)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{settings.port}"
    if replay:
        log.info("Replaying %s from %s. This is past air, not today's.", replay.name, stamp(replay.now))
    log.info("Plumecast is at %s; Ctrl-C stops it.", url)
    if network:
        log.info("Try %s/v1/stations/%s/forecast", url, quote(network[0].id))
