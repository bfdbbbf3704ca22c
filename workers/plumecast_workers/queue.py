"""Getting a job to whoever runs it: a thread of this process, or a Dramatiq worker."""

import logging
import threading
from datetime import datetime

import dramatiq
import redis
from dramatiq.brokers.redis import RedisBroker
from dramatiq.middleware import AgeLimit
from sqlalchemy.exc import OperationalError

from plumecast_workers.jobs import Jobs

log = logging.getLogger(__name__)

# Long jobs have a queue of their own, so that they never hold up an hour.
QUEUES = {"cycle": "cycle", "backfill": "long", "train": "long"}
RESEND_SECONDS = 10  # a job that is still due after this long is sent again
MAX_AGE_MS = 60_000


class Threads:
    """Runs each kind of job one at a time, in this process."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._threads: dict[str, threading.Thread] = {}

    def send(self, job: str, hour: datetime) -> None:
        if job not in self._threads or not self._threads[job].is_alive():
            self._threads[job] = threading.Thread(target=_run, args=(self._jobs, job, hour), name=job, daemon=True)
            self._threads[job].start()

    def join(self, timeout: float | None = None) -> None:
        for thread in self._threads.values():
            thread.join(timeout)


class Queue:
    """Messages are only hints. A lost one is sent again, because the database still shows the job as due."""

    def __init__(self, jobs: Jobs, client: redis.Redis) -> None:
        self._client, self._prefix = client, jobs.deployment.cache.prefix
        self._broker = RedisBroker(
            client=client, namespace=f"{self._prefix}:jobs", middleware=[AgeLimit()], heartbeat_timeout=15_000
        )

        def run(job: str, hour: str) -> None:
            _run(jobs, job, datetime.fromisoformat(hour))

        self._actors = {
            job: dramatiq.actor(broker=self._broker, actor_name=job, queue_name=queue, max_age=MAX_AGE_MS)(run)
            for job, queue in QUEUES.items()
        }

    def send(self, job: str, hour: datetime, step: str) -> None:
        if self._client.set(f"{self._prefix}:sent:{job}:{step}:{hour.timestamp():.0f}", 1, nx=True, ex=RESEND_SECONDS):
            self._actors[job].send(job, hour.isoformat())

    def start_workers(self) -> list[dramatiq.Worker]:
        workers = [
            dramatiq.Worker(self._broker, queues={queue}, worker_threads=1, worker_timeout=250)
            for queue in set(QUEUES.values())
        ]
        for worker in workers:
            worker.start()
        return workers


def _run(jobs: Jobs, job: str, hour: datetime) -> None:
    try:
        jobs.run(job, hour)
    except OperationalError:
        log.warning("The database is not answering; the %s job will run again.", job)
