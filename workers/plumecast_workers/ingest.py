"""The hourly job that brings new measurements and weather forecasts into the database."""

from datetime import datetime
from typing import Protocol

from plumecast_core.settings import Settings
from plumecast_core.store.database import Store
from plumecast_workers.replay import ReplayFeed


class Feed(Protocol):
    name: str

    def poll(self, store: Store, now: datetime) -> None:
        """Stores whatever is new as of `now`. Doing so twice changes nothing."""


def configured_feeds(settings: Settings) -> list[Feed]:
    return [ReplayFeed(settings.data)] if settings.data else []


def ingest(store: Store, feeds: list[Feed]) -> None:
    with store.read() as db:
        now = store.now(db)
    for feed in feeds:
        feed.poll(store, now)
