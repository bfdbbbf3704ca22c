"""The interface that every source has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import polars as pl

from plumecast_core.stations import Station
from plumecast_core.store.channels import Channel
from plumecast_core.store.database import Store
from plumecast_workers.feeds.http import Http


class Site(NamedTuple):
    station: Station
    channels: list[Channel]


@dataclass
class Outcome:
    """Of one poll or backfill. A feed adds to it as it goes, so it holds what happened before a failure."""

    stored: int = 0
    problems: list[str] = field(default_factory=list)
    refused: Counter[str] = field(default_factory=Counter)  # values in an unknown unit, by variable
    empty: set[str] = field(default_factory=set)  # variables that came back with no values
    progress: Callable[[float], None] = lambda share: None


class Feed(ABC):
    name: str
    http: Http | None = None
    measures = True  # False for models of weather or air, which follow the stations that others find

    def discover(self, network: Sequence[Station]) -> list[Site]:
        """The stations that it can serve. One that only delivers what it is given finds none."""
        return []

    @abstractmethod
    def poll(self, store: Store, now: datetime, outcome: Outcome) -> None:
        """Stores whatever is new as of `now`. Doing so twice changes nothing."""

    @abstractmethod
    def sample(self, sites: Sequence[Site], now: datetime, outcome: Outcome) -> pl.DataFrame:
        """Something recent, as it would be stored."""
