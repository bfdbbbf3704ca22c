"""OpenAQ, version 3. It needs a free key."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any

import polars as pl

from plumecast_core import credits
from plumecast_core.credits import Credit
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HOUR, floor_hour, stamp
from plumecast_core.settings import Settings
from plumecast_core.stations import Station, checked_station
from plumecast_core.store.channels import Channel
from plumecast_core.variables import POLLUTANTS
from plumecast_workers.feeds.feed import Site
from plumecast_workers.feeds.http import FeedError, Http
from plumecast_workers.feeds.measurements import READINGS, MeasurementFeed, bounding_box, require_place, within

PAGE = 1000
MAX_PAGES = 100
DEAD_AFTER = timedelta(days=60)  # behind the newest sensor in the area


class OpenAq(MeasurementFeed):
    name = "openaq"
    span = timedelta(days=40)  # fits one page; longer queries time out
    revised_within = span
    http: Http

    def __init__(self, settings: Settings, stopping: threading.Event) -> None:
        self._settings, self._place = settings.openaq, require_place(settings.place, self.name)
        if not (key := settings.openaq.key):
            raise PlumecastError("OpenAQ needs a key, which is free at explore.openaq.org. Set PLUMECAST_OPENAQ__KEY.")
        self.http = Http(stopping, {"X-API-Key": key.get_secret_value()}, key, per_minute=60)

    def discover(self, network: Sequence[Station]) -> list[Site]:
        place = self._place
        query = {"bbox": ",".join(map(str, bounding_box(place))), "mobile": "false"}
        locations = [
            location
            for location in self._pages(
                "locations", query | ({"monitor": "true"} if self._settings.monitors_only else {})
            )
            if _time(location["datetimeLast"]) and within(place, **location["coordinates"])
        ]
        ends = {location["id"]: _time(location["datetimeLast"]) for location in locations}
        alive = max(filter(None, ends.values()), default=None)
        sites = []
        for location in locations:
            if alive and (ends[location["id"]] or alive) >= alive - DEAD_AFTER:
                station = parse_location(location, place.timezone, place.country, place.subdivision)
                sensors = self.http.json(self._url(f"locations/{location['id']}/sensors"))["results"]
                if channels := parse_sensors(sensors, station.id, alive - DEAD_AFTER):
                    sites.append(Site(station, channels))
        return sites

    def readings(self, channel: Channel, start: datetime, end: datetime) -> pl.DataFrame:
        # The filter acts on each hour's end, which in India is half an hour past ours.
        query = {"datetime_from": stamp(start), "datetime_to": stamp(end + HOUR / 2)}
        return parse_hours(list(self._pages(f"sensors/{channel.key}/hours", query)))

    def _url(self, path: str) -> str:
        return f"{self._settings.url.rstrip('/')}/{path}"

    def _pages(self, path: str, query: dict[str, str]) -> Iterator[Any]:
        """`meta.found` is no total, so only a short page marks the end."""
        for page in count(1):
            results = self.http.json(self._url(path), query | {"limit": PAGE, "page": page})["results"]
            yield from results
            if len(results) < PAGE:
                return
            if page == MAX_PAGES:
                raise FeedError(f"OpenAQ has over {MAX_PAGES} pages of {path}.")


def parse_location(location: Any, timezone: str, country: str, subdivision: str | None) -> Station:
    own_country = (location.get("country") or {}).get("code") or country
    station = checked_station(
        f"openaq-{location['id']}",
        location.get("name") or "",
        location["coordinates"]["latitude"],
        location["coordinates"]["longitude"],
        location.get("timezone") or timezone,
        own_country,
        subdivision if own_country == country else None,
    )
    origins = [
        Credit(each["attribution"]["name"], each["attribution"].get("url"), each.get("name"))
        for each in location.get("licenses") or ()
        if (each.get("attribution") or {}).get("name")
    ]
    provider = (location.get("provider") or {}).get("name") or ""
    return replace(station, credits=(*(origins or [Credit(provider)] * bool(provider)), credits.OPENAQ))


def parse_sensors(sensors: Any, station: str, dead_before: datetime) -> list[Channel]:
    channels = []
    for sensor in sensors:
        first, last, variable = (
            _time(sensor.get("datetimeFirst")),
            _time(sensor.get("datetimeLast")),
            sensor["parameter"]["name"],
        )
        if variable in POLLUTANTS and first and last:
            until = floor_hour(last) + HOUR if last < dead_before else None
            channels.append(
                Channel("openaq", station, str(sensor["id"]), {"variable": variable}, floor_hour(first) - HOUR, until)
            )
    return channels


def parse_hours(results: Any) -> pl.DataFrame:
    rows = [(_time(row["period"]["datetimeFrom"]), row["value"], row["parameter"]["units"]) for row in results]
    return pl.DataFrame(rows, READINGS, orient="row")


def _time(field: Any) -> datetime | None:
    return datetime.fromisoformat(field["utc"]) if field and field.get("utc") else None
