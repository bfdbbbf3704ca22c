"""A city's own OGC SensorThings server."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import httpx2
import polars as pl

from plumecast_core.credits import Credit
from plumecast_core.errors import PlumecastError
from plumecast_core.files.headings import heading
from plumecast_core.hours import HOUR, stamp
from plumecast_core.settings import Settings
from plumecast_core.stations import Station, as_id, checked_station
from plumecast_core.store.channels import Channel
from plumecast_core.variables import POLLUTANTS
from plumecast_workers.feeds.feed import Site
from plumecast_workers.feeds.http import FeedError, Http
from plumecast_workers.feeds.measurements import READINGS, MeasurementFeed, bounding_box, within

PAGE = 1000
MAX_PAGES = 10_000


class SensorThings(MeasurementFeed):
    name = "sensorthings"
    span = timedelta(days=60)
    http: Http

    def __init__(self, settings: Settings, stopping: threading.Event) -> None:
        own, place = settings.sensorthings, settings.place
        timezone, country = own.timezone or (place and place.timezone), own.country or (place and place.country)
        if not (own.url and timezone and country):
            raise PlumecastError("[sensorthings] needs a url, and without a [place] also a timezone and a country.")
        self._root, self._place, self.stamps = httpx2.URL(own.url.rstrip("/") + "/"), place, own.stamps
        self._region = timezone, country, place.subdivision if place and place.country == country else None
        self._credit = Credit(own.credit or f"SensorThings server {self._root.host}")
        headers = {"Authorization": f"Bearer {own.token.get_secret_value()}"} if own.token else None
        self.http = Http(stopping, headers, own.token)

    def discover(self, network: Sequence[Station]) -> list[Site]:
        query = {"$expand": "Locations,Datastreams($expand=ObservedProperty)"}
        if self._place:
            west, south, east, north = bounding_box(self._place)
            ring = f"{west} {south},{east} {south},{east} {north},{west} {north},{west} {south}"
            query["$filter"] = f"st_within(Locations/location,geography'POLYGON(({ring}))')"
        sites = []
        for thing in self._all(self._root.join("Things").copy_with(params=query)):
            shapes = [each["location"].get("geometry", each["location"]) for each in thing.get("Locations", ())]
            point = next((shape["coordinates"] for shape in shapes if shape.get("type") == "Point"), None)
            if not point or (self._place and not within(self._place, point[1], point[0])):
                continue
            station = checked_station(
                as_id(f"thing-{thing['@iot.id']}"), thing["name"], point[1], point[0], *self._region
            )
            more = thing.get("Datastreams@iot.nextLink")
            streams = [*thing.get("Datastreams", ()), *(self._all(self._root.join(more)) if more else ())]
            if channels := [channel for stream in streams if (channel := self._channel(station, stream))]:
                sites.append(Site(replace(station, credits=(self._credit,)), channels))
        return sites

    def readings(self, channel: Channel, start: datetime, end: datetime) -> pl.DataFrame:
        query = {
            "$filter": f"phenomenonTime ge {stamp(start)} and phenomenonTime le {stamp(end + HOUR)}",
            "$orderby": "phenomenonTime asc",
            "$select": "phenomenonTime,result",
            "$top": PAGE,
        }
        rows = []
        for each in self._all(
            self._root.join(f"Datastreams({channel.address['id']})/Observations").copy_with(params=query)
        ):
            times = [datetime.fromisoformat(time) for time in each["phenomenonTime"].split("/")]
            if any(time.tzinfo is None for time in times) or times[-1] - times[0] > HOUR:
                raise FeedError(f"{each['phenomenonTime'][:60]!r} has no zone, or is longer than an hour.")
            rows.append((times[-1 if self.stamps == "end" else 0], str(each["result"]), channel.address["unit"]))
        # A result may be of any JSON type.
        table = pl.DataFrame(rows, READINGS | {"value": pl.String()}, orient="row")
        return table.with_columns(pl.col("value").cast(pl.Float64, strict=False))

    def _channel(self, station: Station, stream: Any) -> Channel | None:
        named = heading(stream["ObservedProperty"]["name"])
        if (
            named.role != "measured"
            or named.variable not in POLLUTANTS
            or heading(stream.get("name", "")).role == "mean"
        ):
            return None
        number, unit = stream["@iot.id"], stream.get("unitOfMeasurement") or {}
        quoted = "'{}'".format(number.replace("'", "''")) if isinstance(number, str) else number
        address = {"variable": named.variable, "id": quoted, "unit": unit.get("symbol") or unit.get("name")}
        return Channel(self.name, station.id, str(number), address)

    def _all(self, url: httpx2.URL) -> Iterator[Any]:
        """Servers cap a page as they like, so only a missing link marks the end."""
        for _ in range(MAX_PAGES):
            if (url.scheme, url.netloc) != (self._root.scheme, self._root.netloc):
                raise FeedError(
                    f"The server's next page is on {url.scheme}://{url.host}, which is not the configured url."
                )
            page = self.http.json(str(url))
            yield from page["value"]
            if not page.get("@iot.nextLink"):
                return
            url = url.join(page["@iot.nextLink"])
        raise FeedError(f"The server's pages had not ended after {MAX_PAGES}.")
