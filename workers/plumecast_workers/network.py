"""The feeds that the settings name, and the stations that those find."""

import threading
from collections.abc import Callable, Sequence
from datetime import datetime

from plumecast_core.hours import floor_hour
from plumecast_core.settings import Settings
from plumecast_core.store import channels, stations
from plumecast_core.store.database import Store
from plumecast_workers.feeds.csv_drop import CsvDrop
from plumecast_workers.feeds.eea import Eea, EeaVerified
from plumecast_workers.feeds.feed import Feed, Site
from plumecast_workers.feeds.open_meteo import OpenMeteo
from plumecast_workers.feeds.openaq import OpenAq
from plumecast_workers.feeds.sensorthings import SensorThings
from plumecast_workers.feeds.uba import Uba
from plumecast_workers.feeds.weather import Cams, PreviousRuns, Reanalysis, WeatherForecasts
from plumecast_workers.replay import ReplayFeed

# In the order of discovery: a later one may add to the stations of an earlier one.
SOURCES: dict[str, Sequence[Callable[[Settings, threading.Event], Feed]]] = {
    "uba": [Uba],
    "eea": [Eea, EeaVerified],
    "openaq": [OpenAq],
    "sensorthings": [SensorThings],
    "csv": [CsvDrop],
}


def configured_feeds(settings: Settings, stopping: threading.Event) -> list[Feed]:
    if settings.data:
        return [ReplayFeed(settings.data)]
    feeds = [
        make(settings, stopping) for source, kinds in SOURCES.items() if source in settings.sources for make in kinds
    ]
    if settings.open_meteo.enabled:
        client = OpenMeteo(settings.open_meteo, stopping)
        feeds += [WeatherForecasts(client), Reanalysis(client), PreviousRuns(client)]
        feeds += [Cams(client)] if settings.open_meteo.cams else []
    return feeds


def find_sites(store: Store, feed: Feed) -> list[Site]:
    with store.read() as db:
        network = stations.active(db)
    return feed.discover(network)


def adopt(store: Store, sites: Sequence[Site], now: datetime) -> None:
    """What an operator has said of a station stands."""
    with store.write(lock="observations") as db:
        stations.save(db, (site.station for site in sites), replace=False)
        channels.add(db, (channel for site in sites for channel in site.channels), floor_hour(now))
