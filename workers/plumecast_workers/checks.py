"""Trying feeds without storing anything, for an operator who wants to see what comes back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.stations import Station
from plumecast_core.store import stations
from plumecast_core.store.database import Store
from plumecast_workers.feeds.channel_feed import MISSHAPEN, ChannelFeed
from plumecast_workers.feeds.feed import Feed, Outcome
from plumecast_workers.feeds.http import Reply

EXCERPT = 400  # characters
ROWS = 3


@dataclass
class Call:
    url: str
    status: int
    excerpt: str


@dataclass
class Check:
    feed: str
    stations: int = 0
    calls: list[Call] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)  # the last that were read
    problems: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)

    def hear(self, reply: Reply) -> None:
        text = " ".join(reply.content.decode().split())[:EXCERPT]
        self.calls.append(Call(reply.url, reply.status, text if text.isprintable() else "(not text)"))


def check_feeds(store: Store, feeds: Sequence[Feed]) -> Iterator[Check]:
    with store.read() as db:
        network: dict[str, Station] = {each.id: each for each in stations.active(db)}
    if not network and not any(feed.measures for feed in feeds):
        raise PlumecastError("No feed is configured and there is no station. Start with `plumecast up --city NAME`.")
    for feed in feeds:
        check = Check(feed.name)
        outcome = Outcome(problems=check.problems)
        if feed.http:
            feed.http.heard = check.hear
        try:
            sites = feed.discover(list(network.values()))
            network |= {site.station.id: site.station for site in sites}
            check.stations = len(sites)
            if sites or not isinstance(feed, ChannelFeed):
                rows = feed.sample(sites, store.clock(), outcome).tail(ROWS)
                check.rows = rows.with_columns(pl.col("time").dt.strftime("%FT%TZ")).to_dicts()
        except PlumecastError as error:
            check.problems.append(str(error))
        except MISSHAPEN as error:
            check.problems.append(f"The last reply has an unexpected shape: {type(error).__name__}: {error}")
        check.empty = sorted(outcome.empty)
        yield check
