"""The jobs that bring measurements and weather into the database: hourly polls, and backfills."""

import hashlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from sqlalchemy import Connection

from plumecast_core.deployment import Deployment
from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_core.hours import DAY, floor_hour, stamp
from plumecast_core.store import channels, observations, state
from plumecast_workers.feeds.channel_feed import MISSHAPEN, ChannelFeed, Read, described
from plumecast_workers.feeds.feed import Feed, Outcome
from plumecast_workers.feeds.http import QuotaSpent
from plumecast_workers.network import adopt, configured_feeds, find_sites
from plumecast_workers.progress import ShowProgress
from plumecast_workers.records import TRAINING_SPAN

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 180.0  # then the hour's forecast goes ahead, and a slow feed finishes by itself
PROBLEMS_KEPT = 10


class Ingest:
    def __init__(self, deployment: Deployment, stopping: threading.Event) -> None:
        self._settings, self.store, self._stopping = deployment.settings, deployment.store, stopping
        self.feeds = configured_feeds(self._settings, stopping)
        self._polls: dict[str, threading.Thread] = {}

    def poll(self) -> None:
        """Polls all feeds side by side. One that fails or hangs holds up no other."""
        with self.store.write(lock="feeds") as db:
            now = self.store.now(db)
            channels.keep_statuses(db, (feed.name for feed in self.feeds))
        if self._settings.data:  # a replay waits for its one feed, and fails with it
            self.feeds[0].poll(self.store, now, Outcome())
            with self.store.write(lock="feeds") as db:
                polled = self.store.clock()
                return channels.update_status(db, self.feeds[0].name, polled_at=polled, succeeded_at=polled)
        (turn := threading.Event()).set()
        for feed in self.feeds:
            if feed.name not in self._polls or not self._polls[feed.name].is_alive():
                after, turn = turn, threading.Event()
                self._polls[feed.name] = threading.Thread(target=self._poll, args=(feed, now, after, turn), daemon=True)
                self._polls[feed.name].start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while any(poll.is_alive() for poll in self._polls.values()) and time.monotonic() < deadline:
            if self._stopping.wait(0.02):
                break
        if self._stopping.is_set():
            raise Interrupted
        return None

    def discover(self, feed: Feed, now: datetime) -> None:
        """Sources of measurements are asked once a day, and when the settings change; others follow at no cost."""
        settings = self._settings
        own = getattr(settings, feed.name.partition("-")[0], None)
        asked = hashlib.sha256(repr((now.date(), settings.place, own)).encode()).hexdigest()
        with self.store.read() as db:
            if feed.measures and state.get(db, f"discovered:{feed.name}") == asked:
                return
        adopt(self.store, find_sites(self.store, feed), now)
        with self.store.write() as db:
            state.put(db, f"discovered:{feed.name}", asked)

    def backlog(self, db: Connection) -> dict[ChannelFeed, list[Read]]:
        """What has not been read yet of the years that training wants."""
        feeds = [feed for feed in self.feeds if isinstance(feed, ChannelFeed)]
        today = floor_hour(self.store.clock()).replace(hour=0)
        target = weather_target = today - self._settings.backfill_years * timedelta(days=365)
        span = observations.span(db) if feeds else None
        if span:  # weather is wanted for whatever has been imported, too
            measured = max(span[0], span[1] - TRAINING_SPAN).replace(hour=0) - 7 * DAY
            weather_target = min(measured, target) if any(feed.measures for feed in feeds) else measured
        backlog = {feed: feed.backlog(db, target if feed.measures else weather_target) for feed in feeds}
        return {feed: reads for feed, reads in backlog.items() if reads}

    def backfill(self, backlog: dict[ChannelFeed, list[Read]], show: ShowProgress) -> dict[str, Outcome]:
        outcomes = {}
        for feed, reads in backlog.items():
            with show(f"Backfilling {feed.name}") as progress, self._noted(feed, "backfill_problems") as outcome:
                outcomes[feed.name], outcome.progress = outcome, progress
                self._require_quota(feed)
                feed.backfill(self.store, reads, self.store.clock(), outcome)
        return outcomes

    def resume(self, show: ShowProgress) -> dict[str, Outcome]:
        """Reads whatever is missing."""
        with self.store.write(lock="feeds") as db:
            backlog = self.backlog(db)
            for feed in set(channels.statuses(db)) - {feed.name for feed in backlog}:
                channels.update_status(db, feed, backfill_problems=[])
        return self.backfill(backlog, show)

    def catch_up(self, start: datetime | None, end: datetime | None, show: ShowProgress) -> dict[str, Outcome]:
        """Outside the service: a period again, or with no `start` whatever is missing."""
        now = self.store.clock()
        undiscovered: dict[str, Outcome] = {}
        feeds = [feed for feed in self.feeds if isinstance(feed, ChannelFeed) and feed.has_history]
        for feed in feeds:
            with self._caught(feed, outcome := Outcome()):
                self.discover(feed, now)
            undiscovered |= {feed.name: outcome} if outcome.problems else {}
        if not start:
            return undiscovered | self.resume(show)
        with self.store.read() as db:
            backlog = {feed: feed.again(db, floor_hour(start), floor_hour(min(end or now, now))) for feed in feeds}
        return undiscovered | self.backfill({feed: reads for feed, reads in backlog.items() if reads}, show)

    def _poll(self, feed: Feed, now: datetime, after: threading.Event, discovered: threading.Event) -> None:
        with suppress(Interrupted), self._noted(feed, "problems") as outcome:
            try:
                # A feed builds on the stations that those before it find.
                after.wait(PATIENCE_SECONDS / 3)
                with self._caught(feed, outcome):  # the stations that are known can still be read
                    self._require_quota(feed)
                    self.discover(feed, now)
            finally:
                discovered.set()
            self._require_quota(feed)
            feed.poll(self.store, now, outcome)

    def _require_quota(self, feed: Feed) -> None:
        with self.store.read() as db:
            until = channels.status(db, feed.name).paused_until
        if until and until > self.store.clock():
            raise PlumecastError(f"Its quota is spent until {stamp(until)}.")

    @contextmanager
    def _caught(self, feed: Feed, outcome: Outcome) -> Iterator[None]:
        try:
            yield
        except (PlumecastError, *MISSHAPEN) as error:
            outcome.problems.insert(0, described(error))
            log.debug("Feed %s failed.", feed.name, exc_info=not isinstance(error, PlumecastError))
            if isinstance(error, QuotaSpent):
                with self.store.write(lock="feeds") as db:
                    channels.update_status(db, feed.name, paused_until=self.store.clock() + error.wait)

    @contextmanager
    def _noted(self, feed: Feed, field: str) -> Iterator[Outcome]:
        """Records how a poll or a backfill went, for health and metrics."""
        outcome = Outcome()
        with self._caught(feed, outcome):
            yield outcome
        problems, now = list(dict.fromkeys(outcome.problems)), self.store.clock()
        with self.store.write(lock="feeds") as db:
            before = channels.status(db, feed.name)
            changes = {
                field: problems[:PROBLEMS_KEPT],
                "refused": dict(Counter(before.refused) + outcome.refused),
                "empty": sorted(outcome.empty) if outcome.stored else before.empty,
            }
            times = {"polled_at": now, "succeeded_at": before.succeeded_at if problems else now}
            channels.update_status(db, feed.name, **changes, **(times if field == "problems" else {}))
        if problems:
            log.warning(
                "Feed %s: %s%s", feed.name, problems[0], f" (and {len(problems) - 1} more)" if problems[1:] else ""
            )
        if outcome.stored and (empty := outcome.empty - set(before.empty)):
            log.warning("Feed %s has no values of %s.", feed.name, ", ".join(sorted(empty)))
