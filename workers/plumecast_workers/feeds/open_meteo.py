"""Open-Meteo's hosts, its quota, and its hourly replies."""

import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl
from cachetools import TTLCache

from plumecast_core.feed_settings import OpenMeteo as OpenMeteoSettings
from plumecast_core.hours import HOUR
from plumecast_core.stations import Station
from plumecast_core.units import conversion
from plumecast_workers.feeds.feed import Outcome
from plumecast_workers.feeds.http import Http, Reply, stated_wait

WEATHER_NAMES = {
    "temperature_2m": "temperature",
    "relative_humidity_2m": "humidity",
    "wind_speed_10m": "wind_speed",
    "wind_direction_10m": "wind_direction",
    "precipitation": "precipitation",
    "shortwave_radiation": "radiation",
    "pressure_msl": "pressure",
}
OF_THE_HOUR_BEFORE = ("precipitation", "radiation")  # the others are instants
_HOSTS = {
    "forecast": ("api", "forecast"),
    "archive": ("archive-api", "archive"),
    "previous_runs": ("previous-runs-api", "forecast"),
    "air_quality": ("air-quality-api", "air-quality"),
    "geocoding": ("geocoding-api", "search"),
}
CELL_DEGREES = (0.1, 0.25, 0.5, 1, 2, 5)
# A cell's first backfill costs up to some 320 of the free tier's 5,000 calls an hour and 10,000 a day.
FREE_CELLS = 14
_PERIODS = {b"Minutely": 60, b"Hourly": 3600, b"Daily": 86400}

Cell = tuple[float, float]


class OpenMeteo:
    def __init__(self, settings: OpenMeteoSettings, stopping: threading.Event) -> None:
        self._settings = settings
        self.http = Http(stopping, secret=settings.key, wait_of=_quota_wait)
        self._replies: TTLCache[str, Any] = TTLCache(256, 900)  # stations in one cell share a call
        self._lock = threading.Lock()

    def url(self, service: str) -> str:
        settings, (host, path) = self._settings, _HOSTS[service]
        own = getattr(settings, f"{service}_url") or (service != "geocoding" and settings.url)
        base = own or f"https://{'customer-' if settings.key else ''}{host}.open-meteo.com"
        return f"{base.rstrip('/')}/v1/{path}"

    def get(self, service: str, query: Mapping[str, Any]) -> Any:
        key = {"apikey": self._settings.key.get_secret_value()} if self._settings.key else {}
        return self.http.json(self.url(service), {**query, **key}, timeout=60)

    def hourly(self, service: str, cell: Sequence[float], names: Sequence[str], issue: object, **window: Any) -> Any:
        """Asks once for each `issue`, however many stations lie in the cell."""
        query = {"latitude": cell[0], "longitude": cell[1], "hourly": ",".join(names), "timezone": "GMT", **window}
        if service != "air_quality":
            query["wind_speed_unit"] = "ms"
        key = repr((service, query, issue))
        with self._lock:
            reply = self._replies.get(key)
        if reply is None:
            reply = self.get(service, query)
            with self._lock:
                self._replies[key] = reply
        return reply

    def cells(self, network: Sequence[Station]) -> dict[str, Cell]:
        """On the free tier, the finest grid whose backfill fits the quota."""
        for size in CELL_DEGREES:
            cells = {
                each.id: (round(round(each.latitude / size) * size, 2), round(round(each.longitude / size) * size, 2))
                for each in network
            }
            if self._settings.key or self._settings.url or len(set(cells.values())) <= FREE_CELLS:
                break
        return cells


def parse_hourly(reply: Any, names: Mapping[str, str], outcome: Outcome) -> pl.DataFrame:
    """`time`, and a column for each of `names` (theirs to ours) that has a value. Others are reported."""
    # A named zone's offset is that of the day of asking, for the whole series.
    time = pl.Series(reply["hourly"]["time"], dtype=pl.String).str.to_datetime(
        "%Y-%m-%dT%H:%M", time_unit="us", time_zone="UTC"
    )
    frame: pl.DataFrame = (time - reply.get("utc_offset_seconds", 0) * HOUR / 3600).to_frame("time")
    for theirs, ours in names.items():
        values = pl.Series(ours, reply["hourly"].get(theirs, ()), pl.Float64)
        if not values.count():
            outcome.empty.add(theirs)
        elif convert := conversion(ours, reply["hourly_units"][theirs]):
            column = convert(pl.lit(values))
            frame = frame.with_columns((column.shift(-1) if ours in OF_THE_HOUR_BEFORE else column).alias(ours))
        else:
            outcome.refused[ours] += values.count()
            outcome.problems.append(f"{theirs} came in an unknown unit, {reply['hourly_units'][theirs][:30]!r}.")
    return frame


def _quota_wait(reply: Reply) -> float | None:
    """The server sends no Retry-After. Its counters start again on the UTC minute, hour and day."""
    period = next((seconds for word, seconds in _PERIODS.items() if word in reply.content), None)
    stated = stated_wait(reply)
    return stated if stated is not None or not period else period - time.time() % period + 1
