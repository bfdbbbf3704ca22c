"""What the API needs to know on every request, read from the database a few times a second at most."""

import asyncio
import time
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from plumecast_core.alerts.replies import AlertReply, alert_reply
from plumecast_core.hours import OLD_ISSUE
from plumecast_core.stations import Station
from plumecast_core.store import alerts, channels, issues, models, runs, state, stations
from plumecast_core.store.database import Store
from plumecast_service.problems import RETRY_SOON

FRESH_SECONDS = 0.2
IDLE_FACTOR = 20  # a large network takes longer to read, and is read less often
PATIENCE_SECONDS = 1.0  # with a database that hangs
JOBS = ("ingest", "backfill", "train", "forecast", "alerts", "score", "drift", "retention")
SCHEDULER_SECONDS = 30  # it signs every 5


@dataclass(frozen=True)
class Overview:
    now: datetime
    replay: state.Replay | None
    stations: dict[str, Station]
    latest: dict[str, datetime]  # each station's newest issue
    model: str | None
    backend: str | None
    runs: dict[str, runs.Run]  # the last of each job
    feeds: dict[str, channels.FeedStatus]
    alerts: list[AlertReply]  # in force
    degraded: list[str]  # what subscribers have been told
    damaged: str | None  # a model that was taken out of service
    scheduler_up: bool | None  # None if none has ever run
    database_up: bool = True

    def station(self, station: str) -> Station:
        if station not in self.stations:
            if not self.stations:
                raise self.not_ready()
            raise HTTPException(404, f"There is no station {station[:80]!r}. GET /v1/stations lists them.")
        return self.stations[station]

    def issue(self, station: Station, asked: datetime | None) -> datetime:
        if station.id in self.latest:
            return asked or self.latest[station.id]
        if not self.latest:
            raise self.not_ready()
        cause = "it is retired" if station.retired_at else "it had no measurements at the last issue"
        raise HTTPException(404, f"Station {station.id} has no forecast: {cause}.")

    @cached_property
    def active(self) -> dict[str, datetime]:
        """`latest` without retired stations, in order."""
        return {
            name: self.latest[name]
            for name, each in self.stations.items()
            if name in self.latest and not each.retired_at
        }

    def is_old(self, issued_at: datetime) -> bool:
        return self.now - issued_at >= OLD_ISSUE

    def waiting_for(self) -> str:
        """Why there is no forecast yet."""
        for run in self.runs.values():
            if run.status == "failed":
                return f"There is no forecast yet: the {run.job} job failed. {run.error}"
        if self.model:
            return "The first forecast is being made."
        training = self.runs.get("train")
        if training and training.status == "running":
            return f"There is no model yet: the first one is training ({training.progress or 0:.0%} done)."
        return "There is no model yet: the record is being loaded, and training follows."

    def not_ready(self) -> HTTPException:
        return HTTPException(503, self.waiting_for(), RETRY_SOON)


class Watch:
    """Keeps the overview fresh. While the database is down it keeps the last one, and its clock goes on."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._overview, self._due = self._read(), 0.0
        self._refresh: asyncio.Task[None] | None = None

    async def __call__(self) -> Overview:
        if time.monotonic() >= self._due:
            if not self._refresh or self._refresh.done():
                self._refresh = asyncio.create_task(self._renew())
            await asyncio.wait([self._refresh], timeout=PATIENCE_SECONDS)
        return self._overview

    async def _renew(self) -> None:
        began = time.monotonic()
        try:
            self._overview = await run_in_threadpool(self._read)
        except OperationalError:
            last = self._overview
            self._overview = replace(last, database_up=False, now=last.now if last.replay else self._store.clock())
        self._due = time.monotonic() + max(FRESH_SECONDS, min(IDLE_FACTOR * (time.monotonic() - began), 2))

    def _read(self) -> Overview:
        with self._store.read() as db:
            replay = state.replay(db)
            serving, signed = models.serving(db), state.get(db, "scheduler_seen_at")
            return Overview(
                latest=issues.forecasts.latest_times(db),
                now=self._store.now(db),
                replay=replay,
                stations={station.id: station for station in stations.load(db)},
                model=serving.current,
                damaged=serving.damaged,
                degraded=state.get(db, "degraded") or [],
                scheduler_up=signed and self._store.clock().timestamp() - signed < SCHEDULER_SECONDS,
                backend=state.get(db, "backend"),
                runs={job: run for job in JOBS if (run := runs.last(db, job))},
                feeds=channels.statuses(db),
                alerts=[alert_reply(each, bool(replay)) for each in alerts.during(db, None, None)],
            )
