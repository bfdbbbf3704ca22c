"""The scheduler and the worker as long-running roles of a process."""

import threading
from collections.abc import Collection

from plumecast_core.errors import PlumecastError
from plumecast_core.queues import QUEUE_NAMES
from plumecast_core.store import stations
from plumecast_models.backends import require_backend, training_device
from plumecast_workers import replay
from plumecast_workers.alerts.courier import Courier
from plumecast_workers.alerts.senders import open_channel
from plumecast_workers.jobs import Jobs
from plumecast_workers.queue import Queue
from plumecast_workers.registry import configured_recipe
from plumecast_workers.scheduler import Scheduler

GRACE_SECONDS = 5


def prepare(jobs: Jobs) -> None:
    """Refuses settings that could only fail later, and sets up a replay."""
    settings = jobs.deployment.settings
    configured_recipe(settings).require_servable()
    for name, channel in settings.alerts.channels.items():
        open_channel(name, channel)
    require_backend(settings.backend)
    training_device(settings.device)
    replay.begin(jobs.deployment)
    with jobs.store.read() as db:
        settings.alerts.require_known_stations(stations.ids(db))
        if not settings.sources and not stations.load(db):
            raise PlumecastError("No station has a position yet. See `plumecast stations add --help`.")


def serve(jobs: Jobs, roles: Collection[str], stop: threading.Event, queues: Collection[str] = QUEUE_NAMES) -> None:
    """Runs until `stop` is set. Without Redis, the scheduler runs the jobs itself."""
    client = jobs.deployment.cache.client
    if "scheduler" not in roles and not client:
        raise PlumecastError("A worker needs redis_url. Without Redis, `plumecast scheduler` runs the jobs itself.")
    workers = Queue(jobs, client).start_workers(queues) if client and "worker" in roles else []
    scheduler = Scheduler(jobs) if "scheduler" in roles else None
    if scheduler:
        scheduler.start()
    courier = Courier(jobs.deployment)
    courier.run(stop)
    jobs.stopping.set()
    if scheduler:
        scheduler.stop()
        scheduler.threads.join(GRACE_SECONDS)
    for worker in workers:
        worker.stop(GRACE_SECONDS * 1000)
    courier.join(GRACE_SECONDS)
