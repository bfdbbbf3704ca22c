"""Feeds that are read one series and one stretch of time at a call: polling, catching up and backfilling."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import polars as pl
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import DAY, HOUR, floor_hour
from plumecast_core.store import channels
from plumecast_core.store.channels import Channel, Progress
from plumecast_core.store.database import Store
from plumecast_workers.feeds.feed import Feed, Outcome, Site
from plumecast_workers.feeds.http import QuotaSpent, Refused, Throttled, Unreachable

SILENT_CHANNELS = 3  # in a row, before the whole service counts as down
# A reply that is whole, but not shaped as the service's documentation says.
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, pl.exceptions.PolarsError)


class Read(NamedTuple):
    channel: Channel
    start: datetime
    end: datetime
    marks: dict[str, datetime]  # the channel's progress once this is stored


class ChannelFeed(Feed):
    span: timedelta  # the most that one call covers
    every = HOUR
    overlap = timedelta(hours=72)  # read again at each poll, for late and revised hours
    revised_within = timedelta(days=45)  # read again once a day
    has_history = True

    @abstractmethod
    def read(self, channel: Channel, start: datetime, end: datetime, outcome: Outcome) -> pl.DataFrame:
        """The source's values for the hours from `start` until before `end`, in UTC and our units."""

    @abstractmethod
    def keep(self, db: Connection, channel: Channel, frame: pl.DataFrame, now: datetime, backfill: bool) -> int:
        """Stores what `read` gave, and counts what was new."""

    def poll(self, store: Store, now: datetime, outcome: Outcome) -> None:
        hour = floor_hour(now)
        with store.read() as db:
            known = channels.load(db, self.name)
        self._run(store, [read for each in known for read in self._recent(each, hour)], now, outcome, backfill=False)

    def backlog(self, db: Connection, target: datetime) -> list[Read]:
        """What is still to be read back to `target`: newest first, so that an interrupted backfill is of use."""
        reads = [
            Read(each.channel, start, end, {"read_from": start})
            for each in (channels.load(db, self.name) if self.has_history else ())
            for start, end in self._stretches(max(target, each.channel.since or target), each.read_from)
        ]
        return sorted(reads, key=lambda read: read.end, reverse=True)

    def backfill(self, store: Store, reads: list[Read], now: datetime, outcome: Outcome) -> None:
        self._run(store, reads, now, outcome, backfill=True)

    def again(self, db: Connection, start: datetime, end: datetime) -> list[Read]:
        """A period, whether or not it has been read before."""
        known = channels.load(db, self.name) if self.has_history else []
        return [Read(each.channel, *stretch, {}) for each in known for stretch in self._stretches(start, end)]

    def sample(self, sites: Sequence[Site], now: datetime, outcome: Outcome) -> pl.DataFrame:
        hour = floor_hour(now)
        channel = min((each for site in sites for each in site.channels), key=lambda each: each.until is not None)
        end = min(hour, channel.until or hour)
        return self.read(channel, end - max(self.overlap, DAY), end, outcome)

    def _recent(self, progress: Progress, hour: datetime) -> Iterator[Read]:
        reread = hour - progress.reread_at >= DAY
        if progress.read_until == progress.read_from or not HOUR <= hour - progress.read_until < self.every:
            start = min(progress.read_until - self.overlap, hour - self.revised_within if reread else hour)
            for first, end in reversed(list(self._stretches(start, hour))):
                marks = {"read_until": end} | ({"reread_at": hour} if reread and end == hour else {})
                yield Read(progress.channel, first, end, marks if end >= progress.read_until else {})

    def _stretches(self, start: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
        while start < end:
            yield max(start, end - self.span), end
            end -= self.span

    def _run(self, store: Store, reads: list[Read], now: datetime, outcome: Outcome, backfill: bool) -> None:
        failed: set[tuple[str, str]] = set()
        silent = 0
        for done, (channel, start, end, marks) in enumerate(reads):
            outcome.progress(done / len(reads))
            if (channel.station, channel.key) in failed:  # going on would mark the hole as read
                continue
            start, end = max(start, channel.since or start), min(end, channel.until or end)
            try:
                frame = self.read(channel, start, end, outcome) if start < end else None
            except (QuotaSpent, Refused, Throttled):
                raise
            except (PlumecastError, *MISSHAPEN) as error:
                silent += isinstance(error, Unreachable)
                if silent == SILENT_CHANNELS:
                    raise
                failed.add((channel.station, channel.key))
                outcome.problems.append(f"{channel.station} ({channel.key}): {described(error)}")
                continue
            silent = 0
            with store.write(lock="observations") as db:
                if frame is not None:
                    outcome.stored += self.keep(db, channel, frame, now, backfill)
                if marks:
                    channels.mark(db, channel, **marks)
        outcome.progress(1)


def described(error: Exception) -> str:
    if isinstance(error, PlumecastError):
        return str(error)
    return f"The reply has an unexpected shape ({type(error).__name__}). `plumecast feeds check` shows it."
