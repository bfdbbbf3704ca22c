"""Getting a job to whoever runs it: a thread of this process, or a Dramatiq worker."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime

import dramatiq
import redis
from dramatiq.brokers.redis import RedisBroker
from dramatiq.middleware import AgeLimit
from sqlalchemy.exc import OperationalError

from plumecast_core.queues import QUEUES, namespace
from plumecast_workers.agenda import Due
from plumecast_workers.jobs import Jobs

log = logging.getLogger(__name__)

RESEND_SECONDS = 5  # a step that is still due after this long is sent again
MAX_AGE_MS = 30_000
ATTENDANCE_SECONDS = 10
PATIENCE_SECONDS = 20


class Threads:
    """Runs each kind of job one at a time, in this process."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._threads: dict[str, threading.Thread] = {}
        self._starting = threading.Lock()

    def send(self, due: Due, hour: datetime) -> None:
        with self._starting:
            if due.job not in self._threads or not self._threads[due.job].is_alive():
                arguments = self._jobs, due.job, hour, self.send
                self._threads[due.job] = threading.Thread(target=_run, args=arguments, name=due.job, daemon=True)
                self._threads[due.job].start()

    def join(self, timeout: float | None = None) -> None:
        """Without a timeout, also for the jobs that these hand on to."""
        while alive := [thread for thread in list(self._threads.values()) if thread.is_alive()]:
            for thread in alive:
                thread.join(timeout and timeout / len(alive))
            if timeout:
                return


class Queue:
    """Messages are only hints. A lost one is sent again, because the database still shows the step as due."""

    def __init__(self, jobs: Jobs, client: redis.Redis) -> None:
        self._client, self._prefix = client, jobs.deployment.cache.prefix
        self._stopping = jobs.stopping
        self._missed: dict[str, float] = {}  # since when a queue has had no worker
        self._broker = RedisBroker(
            client=client, namespace=namespace(self._prefix), middleware=[AgeLimit()], heartbeat_timeout=15_000
        )

        def run(job: str, hour: str) -> None:
            _run(jobs, job, datetime.fromisoformat(hour), self._hand_on)

        self._actors = {
            job: dramatiq.actor(broker=self._broker, actor_name=job, queue_name=queue, max_age=MAX_AGE_MS)(run)
            for job, queue in QUEUES.items()
        }

    def send(self, due: Due, hour: datetime) -> None:
        if self._client.set(f"{self._prefix}:sent:{due.step}:{hour.timestamp():.0f}", 1, nx=True, ex=RESEND_SECONDS):
            self._actors[due.job].send(due.job, hour.isoformat())

    def start_workers(self, queues: Collection[str]) -> list[dramatiq.Worker]:
        workers = [
            dramatiq.Worker(self._broker, queues={each}, worker_threads=1, worker_timeout=100) for each in queues
        ]
        for worker in workers:
            worker.queue_prefetch = 1  # or one worker would hold shards that another could run
            worker.start()
        threading.Thread(target=self._attend, args=(queues,), name="attendance", daemon=True).start()
        return workers

    def is_attended(self, due: Due) -> bool:
        """False once its queue has had no worker for longer than a restart or a flush explains."""
        queue = QUEUES[due.job]
        if self._client.exists(f"{self._prefix}:worker:{queue}"):
            self._missed.pop(queue, None)
            return True
        return time.monotonic() - self._missed.setdefault(queue, time.monotonic()) < PATIENCE_SECONDS

    def _attend(self, queues: Collection[str]) -> None:
        while not self._stopping.is_set():
            with suppress(redis.RedisError):
                for queue in queues:
                    self._client.set(f"{self._prefix}:worker:{queue}", 1, ex=ATTENDANCE_SECONDS)
            self._stopping.wait(ATTENDANCE_SECONDS / 5)

    def _hand_on(self, due: Due, hour: datetime) -> None:
        with suppress(redis.RedisError):  # the scheduler sends it too, a moment later
            self.send(due, hour)


def _run(jobs: Jobs, job: str, hour: datetime, hand_on: Callable[[Due, datetime], None]) -> None:
    try:
        jobs.run(job, hour, hand_on)
    except OperationalError:
        log.warning("The database is not answering; the %s job will run again.", job)
