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
from plumecast_workers.agenda import alert_inputs
from plumecast_workers.jobs import Jobs
from plumecast_workers.queue import Queue, Threads

log = logging.getLogger(__name__)

LIVE_TICK_SECONDS = 2.0
REPLAY_TICK_SECONDS = 0.25
SIGN_SECONDS = 5.0


class Scheduler:
    """It keeps no timetable that could be missed or repeated: each tick asks the database about this UTC hour."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._settings = jobs, jobs.deployment.settings
        client = jobs.deployment.cache.client
        self._queue = Queue(jobs, client) if client else None
        self.threads = Threads(jobs)
        self._timer = BackgroundScheduler(timezone=UTC)
        self._replay_hour: tuple[datetime, float] | None = None  # and when this process first saw it
        self._signed = -SIGN_SECONDS
        self._trouble: str | None = None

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
            self._sign()
            self._advance_replay()
            hour, due = self._jobs.due()
        except OperationalError:
            return self._report("The database is not answering.")
        trouble, reachable = None, True
        for each in due:
            try:
                if self._queue and reachable and self._queue.is_attended(each):
                    self._queue.send(each, hour)
                    continue
                if self._queue and reachable:
                    trouble = "A queue has no worker; running its jobs here."
            except redis.RedisError:  # a missed hour is never issued later
                trouble, reachable = "Redis is not answering; running jobs here.", False
            self.threads.send(each, hour)
        return self._report(trouble) if due else None

    def _report(self, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            log.warning("%s", trouble)
        self._trouble = trouble

    def _sign(self) -> None:
        """So that health can tell when no scheduler runs, or none can write."""
        if time.monotonic() - self._signed >= SIGN_SECONDS:
            with self._jobs.store.write() as db:
                state.put(db, "scheduler_seen_at", self._jobs.store.clock().timestamp())
            self._signed = time.monotonic()

    def _advance_replay(self) -> None:
        store = self._jobs.store
        with store.read() as db:
            clock = state.replay(db)
            if not clock or not runs.is_done(db, "forecast", clock.now):
                return
            if state.get(db, "decided") != alert_inputs(db, clock.now):
                return
        if not self._replay_hour or self._replay_hour[0] != clock.now:
            self._replay_hour = clock.now, time.monotonic()
        elif clock.now < clock.end and time.monotonic() - self._replay_hour[1] >= self._settings.replay_seconds:
            replay.advance(store, clock.now)
