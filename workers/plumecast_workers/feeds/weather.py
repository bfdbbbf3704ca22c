"""Weather and CAMS from Open-Meteo: forecasts as they are issued, and the archives that training needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import polars as pl
from sqlalchemy import Connection

from plumecast_core import credits
from plumecast_core.hours import DAY, HOUR, floor_hour
from plumecast_core.results import OutsideForecast
from plumecast_core.stations import Station
from plumecast_core.store import issues, weather_history
from plumecast_core.store.channels import Channel, Progress
from plumecast_core.store.weather_history import FORECAST_AGES
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.record import gridded
from plumecast_workers.feeds.channel_feed import ChannelFeed, Read
from plumecast_workers.feeds.feed import Outcome, Site
from plumecast_workers.feeds.http import FeedError
from plumecast_workers.feeds.open_meteo import WEATHER_NAMES, OpenMeteo, parse_hourly

HOURS_AHEAD = 73  # a day more than a forecast needs, to ride out an outage
HOURS_BEHIND = 240  # more than the reanalysis lags
CAMS_NAMES = {"pm10": "pm10", "pm2_5": "pm25", "nitrogen_monoxide": "no", "nitrogen_dioxide": "no2", "ozone": "o3"}


class _Gridded(ChannelFeed):
    measures = False
    span = timedelta(days=365)
    since: datetime | None = None

    def __init__(self, client: OpenMeteo) -> None:
        self._client, self.http = client, client.http

    def discover(self, network: Sequence[Station]) -> list[Site]:
        cells = self._client.cells(network)
        return [
            Site(
                replace(each, credits=(credits.OPEN_METEO,)),
                [Channel(self.name, each.id, "cell", {"cell": cells[each.id]}, self.since)],
            )
            for each in network
        ]


class _Issued(_Gridded):
    """Only the forecast of the moment can be asked for."""

    has_history = False

    def _recent(self, progress: Progress, hour: datetime) -> Iterator[Read]:
        if progress.read_until == progress.read_from or hour - progress.read_until >= self.every:
            yield Read(progress.channel, hour - HOUR, hour, {"read_until": hour, "read_from": hour - HOUR})

    def _forecast(
        self, channel: Channel, frame: pl.DataFrame, now: datetime, variables: Sequence[str]
    ) -> list[OutsideForecast]:
        hour, station = floor_hour(now), channel.station
        values = gridded(frame.with_columns(station=pl.lit(station)), [station], hour, HOURS_AHEAD - 1, variables)[0]
        return [
            OutsideForecast(
                station=station, issued_at=now.replace(microsecond=0), source=self.name, start=hour, values=values
            )
        ]

    def _ahead(self, frame: pl.DataFrame, hour: datetime) -> pl.DataFrame:
        """An empty forecast must not take the place of the last good one."""
        if not any(column.count() for column in frame.filter(pl.col("time") >= hour).drop("time")):
            raise FeedError("The forecast has no values.")
        return frame


class WeatherForecasts(_Issued):
    name = "weather"

    def read(self, channel: Channel, start: datetime, end: datetime, outcome: Outcome) -> pl.DataFrame:
        window = {"past_hours": HOURS_BEHIND, "forecast_hours": HOURS_AHEAD}
        reply = self._client.hourly("forecast", channel.address["cell"], list(WEATHER_NAMES), end, **window)
        return self._ahead(parse_hourly(reply, WEATHER_NAMES, outcome), end)

    def keep(self, db: Connection, channel: Channel, frame: pl.DataFrame, now: datetime, backfill: bool) -> int:
        weather_history.add(db, channel.station, 0, frame.filter(pl.col("time") < floor_hour(now)))
        return len(issues.weather.add(db, self._forecast(channel, frame, now, WEATHER)))


class Cams(_Issued):
    """The free forecast that a city would otherwise use. The source rewrites its past, so it is kept as issued."""

    name = "cams"
    every = 6 * HOUR  # it runs once or twice a day

    def read(self, channel: Channel, start: datetime, end: datetime, outcome: Outcome) -> pl.DataFrame:
        reply = self._client.hourly(
            "air_quality", channel.address["cell"], list(CAMS_NAMES), end, forecast_hours=HOURS_AHEAD
        )
        return self._ahead(parse_hourly(reply, CAMS_NAMES, outcome), end)

    def keep(self, db: Connection, channel: Channel, frame: pl.DataFrame, now: datetime, backfill: bool) -> int:
        return len(issues.cams.add(db, self._forecast(channel, frame, now, POLLUTANTS)))


class _Archive(_Gridded):
    every = overlap = DAY
    revised_within = 13 * DAY  # up to two weeks cost the same
    service: str
    ages: Sequence[int]
    lag = timedelta(0)

    def read(self, channel: Channel, start: datetime, end: datetime, outcome: Outcome) -> pl.DataFrame:
        names = {
            age: {f"{theirs}_previous_day{age}" if age else theirs: ours for theirs, ours in WEATHER_NAMES.items()}
            for age in self.ages
        }
        # The stamp at `end` closes the last hour's rain and sunshine.
        window = {"start_date": f"{start:%F}", "end_date": f"{end:%F}"} | ({} if any(self.ages) else {"models": "era5"})
        asked = [name for each in names.values() for name in each]
        reply = self._client.hourly(self.service, channel.address["cell"], asked, end, **window)
        # The reanalysis runs days behind, so nothing for the last days is no sign of a missing variable.
        noted = outcome if end - start > self.lag else Outcome()
        frames = [parse_hourly(reply, names[age], noted).with_columns(age=age) for age in self.ages]
        return pl.concat(frames, how="diagonal").filter(pl.col("time").is_between(start, end, "left"))

    def keep(self, db: Connection, channel: Channel, frame: pl.DataFrame, now: datetime, backfill: bool) -> int:
        return sum(weather_history.add(db, channel.station, age, frame.filter(age=age)) for age in self.ages)


class Reanalysis(_Archive):
    name = "weather-archive"
    service, ages = "archive", (0,)
    since = datetime(1940, 1, 1, tzinfo=UTC)
    lag = 7 * DAY
    overlap = lag + DAY


class PreviousRuns(_Archive):
    name = "weather-previous-runs"
    service, ages = "previous_runs", FORECAST_AGES
    since = datetime(2024, 1, 1, tzinfo=UTC)
