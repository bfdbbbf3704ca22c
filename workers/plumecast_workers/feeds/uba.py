"""The Air Data API of the German Umweltbundesamt, version 4. It has no NO."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Any

import polars as pl

from plumecast_core import credits
from plumecast_core.hours import HOUR
from plumecast_core.settings import Settings
from plumecast_core.stations import Station, checked_station
from plumecast_core.store.channels import Channel
from plumecast_core.variables import CONCENTRATION
from plumecast_workers.feeds.feed import Site
from plumecast_workers.feeds.http import Http
from plumecast_workers.feeds.measurements import READINGS, MeasurementFeed, require_place, within

CLOCK = timezone(HOUR)  # all year, unlike the same agency's CSV export
COMPONENTS = {"pm10": 1, "o3": 3, "no2": 5, "pm25": 9}
HOURLY_MEAN = 2
FIRST_HOUR = datetime(2016, 1, 1, tzinfo=CLOCK)
STATIONS_TIMEOUT = 120  # seconds; that one call is known to take a minute


class Uba(MeasurementFeed):
    name = "uba"
    span = timedelta(days=365)
    http: Http

    def __init__(self, settings: Settings, stopping: threading.Event) -> None:
        self._url, self._place = settings.uba.url.rstrip("/"), require_place(settings.place, self.name)
        self.http = Http(stopping, per_minute=120)

    def discover(self, network: Sequence[Station]) -> list[Site]:
        place, sites = self._place, []
        reply = self.http.json(
            f"{self._url}/stations/json", {"use": "airquality", "lang": "en"}, timeout=STATIONS_TIMEOUT
        )
        for number, code, name, _, _, _, closed, longitude, latitude, *_ in reply["data"].values():
            if not closed and latitude and longitude and within(place, float(latitude), float(longitude)):
                region = place.subdivision if place.country == "DE" else None
                station = checked_station(
                    code, name or "", float(latitude), float(longitude), "Europe/Berlin", "DE", region
                )
                channels = [
                    Channel(self.name, code, variable, {"variable": variable, "id": number}, FIRST_HOUR)
                    for variable in COMPONENTS
                ]
                sites.append(Site(replace(station, credits=(credits.UBA,)), channels))
        return sites

    def readings(self, channel: Channel, start: datetime, end: datetime) -> pl.DataFrame:
        first, last = start.astimezone(CLOCK), (end - HOUR).astimezone(CLOCK)
        query = {
            "station": channel.address["id"],
            "component": COMPONENTS[channel.address["variable"]],
            "scope": HOURLY_MEAN,
            # A request names hours by their end, 1 to 24.
            "date_from": f"{first:%F}",
            "time_from": first.hour + 1,
            "date_to": f"{last:%F}",
            "time_to": last.hour + 1,
        }
        return parse_measures(self.http.json(f"{self._url}/measures/json", query))


def parse_measures(reply: Any) -> pl.DataFrame:
    """Each key is an hour's start. Its stated end can read 24:00:00, and is not needed."""
    hours = [hour for series in (reply["data"] or {}).values() for hour in (series or {}).items()]
    rows = [
        (datetime.fromisoformat(start).replace(tzinfo=CLOCK), None if row[2] is None else float(row[2]), CONCENTRATION)
        for start, row in hours
        if int(row[1]) == HOURLY_MEAN
    ]
    return pl.DataFrame(rows, READINGS, orient="row")
