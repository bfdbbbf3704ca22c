"""The European Environment Agency's download service: one Parquet file for each sampling point."""

import io
import threading
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from urllib.parse import unquote

import polars as pl
from cachetools import LRUCache

from plumecast_core import credits
from plumecast_core.files.stamps import to_utc
from plumecast_core.hours import DAY
from plumecast_core.settings import Settings
from plumecast_core.stations import Station, checked_station
from plumecast_core.store.channels import Channel
from plumecast_workers.feeds.feed import Site
from plumecast_workers.feeds.http import MAX_BYTES, FeedError, Http, Reply
from plumecast_workers.feeds.measurements import MeasurementFeed, require_place, within

COUNTRIES = [
    "AD",
    "AL",
    "AT",
    "BA",
    "BE",
    "BG",
    "CH",
    "CY",
    "CZ",
    "DE",
    "DK",
    "EE",
    "ES",
    "FI",
    "FR",
    "GI",
    "GR",
    "HR",
    "HU",
    "IE",
    "IS",
    "IT",
    "LI",
    "LT",
    "LU",
    "LV",
    "ME",
    "MK",
    "MT",
    "NL",
    "NO",
    "PL",
    "PT",
    "RO",
    "RS",
    "SE",
    "SI",
    "SK",
    "TR",
    "XK",
]
POLLUTANTS = {"pm10": 5, "pm25": 6001, "no": 38, "no2": 8, "o3": 7}
NOTATIONS = {"PM10": "pm10", "PM2.5": "pm25", "NO": "no", "NO2": "no2", "O3": "o3"}
PROVISIONAL, VERIFIED = 1, 2  # data sets
CLOCK = "+01:00"
OTHER_CLOCKS = {("IT", PROVISIONAL): "Europe/Rome", ("IE", VERIFIED): "UTC"}
_METADATA = {
    "Sampling Point Id": "point",
    "Air Quality Station EoI Code": "station",
    "Air Quality Station Name": "name",
    "Air Pollutant": "notation",
    "Latitude": "latitude",
    "Longitude": "longitude",
    "Operational Activity End": "closed",
}


class Eea(MeasurementFeed):
    """The up-to-date data set. A file is its point's whole series, so one call covers any period."""

    name = "eea"
    dataset = PROVISIONAL
    span = timedelta(days=20 * 365)
    revised_within = timedelta(days=2 * 365)  # countries resend whole quarters
    http: Http

    def __init__(self, settings: Settings, stopping: threading.Event) -> None:
        self._settings, self._place = settings.eea, require_place(settings.place, self.name)
        self._beside_uba = "uba" in settings.sources
        self._pollutants: list[str] = [*(settings.eea.pollutants or (["no"] if self._beside_uba else POLLUTANTS))]
        stated = settings.eea.provisional_timezone if self.dataset == PROVISIONAL else settings.eea.verified_timezone
        self._clock = stated or OTHER_CLOCKS.get((self._place.country, self.dataset), CLOCK)
        self._files: LRUCache[str, Reply] = LRUCache(256 * 2**20, lambda reply: len(reply.content))
        self.http = Http(stopping)

    def discover(self, network: Sequence[Station]) -> list[Site]:
        place = self._place
        points = self.http.call(self._settings.metadata_url, lambda reply: parse_metadata(reply.content), timeout=120)
        files = {variable: self._urls(variable) for variable in self._pollutants}
        known = {station.id for station in network}
        sites: dict[str, Site] = {}
        for point, code, name, variable, latitude, longitude, is_open in points.iter_rows():
            url = files.get(variable, {}).get(_file_name(point))
            # Beside the UBA it only adds to that agency's stations, which it knows by the same code.
            wanted = code in known or (is_open and not self._beside_uba and self.dataset == PROVISIONAL)
            if url and wanted and within(place, latitude, longitude):
                station = checked_station(
                    code, name or "", latitude, longitude, place.timezone, place.country, place.subdivision
                )
                site = sites.setdefault(code, Site(replace(station, credits=(credits.EEA,)), []))
                site.channels.append(Channel(self.name, code, point, {"variable": variable, "url": url}))
        return list(sites.values())

    def readings(self, channel: Channel, start: datetime, end: datetime) -> pl.DataFrame:
        url = channel.address["url"]
        held = self._files.get(url)

        def parse(reply: Reply) -> pl.DataFrame:
            reply = held if held and reply.status == 304 else reply
            readings = parse_file(reply.content, self._clock)
            if "etag" in reply.headers:
                self._files[url] = reply
            return readings

        readings = self.http.call(url, parse, headers={"If-None-Match": held.headers["etag"]} if held else {})
        readings = readings.filter(pl.col("time").is_between(start, end, "left"))
        return readings.with_columns(pl.col("verified") | (self.dataset == VERIFIED))

    def _urls(self, variable: str) -> dict[str, str]:
        body = {
            "countries": [self._place.country],
            "cities": [],
            "pollutants": [f"http://dd.eionet.europa.eu/vocabulary/aq/pollutant/{POLLUTANTS[variable]}"],
            "dataset": self.dataset,
            "source": "API",
            "aggregationType": "hour",
        }
        url = f"{self._settings.url.rstrip('/')}/ParquetFile/urls"
        return self.http.call(url, lambda reply: parse_urls(reply.content), "POST", json=body, timeout=120)


class EeaVerified(Eea):
    """Checked values, which arrive each autumn for the year before and then outrank the others."""

    name = "eea-verified"
    dataset = VERIFIED
    every = 7 * DAY
    revised_within = timedelta(days=3 * 365)


def parse_metadata(content: bytes) -> pl.DataFrame:
    """One row for each sampling point of our pollutants."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            with archive.open("DataExtract.csv") as packed:
                text = packed.read(MAX_BYTES + 1)
            if len(text) > MAX_BYTES:
                raise FeedError(f"The EEA's list of stations unpacks to over {MAX_BYTES >> 20} MB.")
    except zipfile.BadZipFile as error:
        raise ValueError from error
    table = pl.read_csv(text, columns=list(_METADATA), infer_schema=False, encoding="utf8-lossy").rename(_METADATA)
    points = (
        table.filter(pl.col("notation").is_in(NOTATIONS))
        .group_by("point", "station", maintain_order=True)
        .agg(
            pl.col("name").last(),
            pl.col("notation").last().replace(NOTATIONS),
            pl.col("latitude", "longitude").last().cast(pl.Float64, strict=False),
            is_open=(pl.col("closed").fill_null("") == "").any(),
        )
    )
    return points.drop_nulls(["point", "station", "latitude", "longitude"])


def parse_urls(content: bytes) -> dict[str, str]:
    """By the name of each file's sampling point."""
    header, *urls = content.decode("utf-8-sig").splitlines()
    if header.strip() != "ParquetFileUrl":
        raise ValueError(header)
    return {_file_name(unquote(PurePosixPath(url.strip()).stem)): url.strip() for url in urls if url.strip()}


def _file_name(point: str) -> str:
    """Ids can hold characters that file names do not."""
    return "".join(filter(str.isalnum, point)).casefold()


def parse_file(content: bytes, clock: str) -> pl.DataFrame:
    try:
        rows = pl.read_parquet(content).filter(pl.col("AggType") == "hour")
    except pl.exceptions.ComputeError as error:
        raise ValueError from error
    start = pl.col("Start").dt.replace_time_zone(None).dt.cast_time_unit("us")
    return rows.select(
        time=to_utc(start, clock, ~start.is_first_distinct()),
        # Through text, since a cast from decimal(38, 18) need not give the nearest float.
        value=pl.when(pl.col("Validity") >= 1).then(pl.col("Value").cast(pl.String).cast(pl.Float64)),
        unit="Unit",
        verified=pl.col("Verification").eq_missing(1),
    ).drop_nulls("time")
