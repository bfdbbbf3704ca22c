"""Looks at what is due and sends it off. Any number of schedulers may run."""

import logging
import time
from datetime import UTC, datetime

import redis
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger
from sqlalchemy.exc import OperationalError

from plumecast_core.store import runs, state
from plumecast_workers import replay
from plumecast_workers.jobs import Jobs
from plumecast_workers.queue import Queue, Threads

log = logging.getLogger(__name__)

LIVE_TICK_SECONDS = 2.0
REPLAY_TICK_SECONDS = 0.25


class Scheduler:
    """It keeps no timetable that could be missed or repeated: each tick asks the database about this UTC hour."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._settings = jobs, jobs.deployment.settings
        client = jobs.deployment.cache.client
        self._queue = Queue(jobs, client) if client else None
        self.threads = Threads(jobs)
        self._timer = BackgroundScheduler(timezone=UTC)
        self._replay_hour: tuple[datetime, float] | None = None  # and when this process first saw it

    def trigger(self) -> IntervalTrigger:
        replay_tick = min(REPLAY_TICK_SECONDS, self._settings.replay_seconds)
        return IntervalTrigger(seconds=replay_tick if self._settings.data else LIVE_TICK_SECONDS, timezone=UTC)

    def start(self) -> None:
        self._timer.add_job(self.tick, self.trigger(), next_run_time=datetime.now(UTC), misfire_grace_time=None)
        self._timer.start()

    def stop(self) -> None:
        self._timer.shutdown()

    def tick(self) -> None:
        try:
            self._advance_replay()
            hour, due = self._jobs.due()
        except OperationalError:
            log.warning("The database is not answering.")
            return
        for job, step in due:
            self._send(job, hour, step)

    def _send(self, job: str, hour: datetime, step: str) -> None:
        if self._queue:
            try:
                return self._queue.send(job, hour, step)
            except redis.RedisError:  # a missed hour is never issued later
                log.warning("Redis is not answering; running the %s job here.", job)
        return self.threads.send(job, hour)

    def _advance_replay(self) -> None:
        store = self._jobs.store
        with store.read() as db:
            clock = state.replay(db)
            if not clock or not runs.is_done(db, "forecast", clock.now):
                return
        if not self._replay_hour or self._replay_hour[0] != clock.now:
            self._replay_hour = clock.now, time.monotonic()
        elif clock.now < clock.end and time.monotonic() - self._replay_hour[1] >= self._settings.replay_seconds:
            replay.advance(store, clock.now)
