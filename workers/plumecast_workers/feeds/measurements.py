"""What the feeds of measurements share: units, withdrawn values, and which stations are near."""

from abc import abstractmethod
from datetime import datetime

import polars as pl
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.feed_settings import Place
from plumecast_core.hourly import Stamps, to_hours
from plumecast_core.stations import distance_km
from plumecast_core.store import observations
from plumecast_core.store.channels import Channel
from plumecast_core.units import conversion
from plumecast_workers.feeds.channel_feed import ChannelFeed
from plumecast_workers.feeds.feed import Outcome

READINGS = pl.Schema({"time": pl.Datetime("us", "UTC"), "value": pl.Float64(), "unit": pl.String()})


class MeasurementFeed(ChannelFeed):
    """A channel's address names its `variable`."""

    stamps: Stamps = "start"

    @abstractmethod
    def readings(self, channel: Channel, start: datetime, end: datetime) -> pl.DataFrame:
        """READINGS as the source has them, in any order, and perhaps `verified`. Null is invalid or missing."""

    def read(self, channel: Channel, start: datetime, end: datetime, outcome: Outcome) -> pl.DataFrame:
        variable = channel.address["variable"]
        readings = self.readings(channel, start, end).with_columns(pl.col("unit").fill_null(""))
        value = pl.lit(None, pl.Float64)
        for unit, count in readings.drop_nulls("value")["unit"].value_counts().iter_rows():
            if convert := conversion(variable, unit):
                value = pl.when(pl.col("unit") == unit).then(convert(pl.col("value"))).otherwise(value)
            else:
                readings = readings.filter(pl.col("unit") != unit)
                outcome.refused[variable] += count
                outcome.problems.append(f"{channel.station}: {variable} came in an unknown unit, {unit[:30]!r}.")
        values = readings.select("time", value.alias(variable), station=pl.lit(channel.station))
        hours, _ = to_hours(
            values.group_by("station", "time").agg(pl.col(variable).last(ignore_nulls=True)), self.stamps
        )
        checked = readings.filter("verified")["time"] if "verified" in readings.columns else readings["time"].clear()
        hours = hours.with_columns(verified=pl.col("time").is_in(checked.implode()))
        return hours.filter(pl.col("time").is_between(start, end, "left")).sort("time")

    def keep(self, db: Connection, channel: Channel, frame: pl.DataFrame, now: datetime, backfill: bool) -> int:
        variable, source = channel.address["variable"], f"{self.name}:{channel.key}"
        valid = frame.drop_nulls(variable)
        if valid.is_empty():  # an outage at the source, not a withdrawal of everything
            return 0
        stored = 0
        for (verified,), rows in valid.group_by("verified"):
            stored += observations.append(
                db, rows, source, now, "verified" if verified else "provisional", backfill=backfill
            )
        # An hour that the source now gives as invalid, or leaves out between two that it has, is withdrawn.
        inside = pl.datetime_range(valid["time"][0], valid["time"][-1], "1h", eager=True).to_frame("time")
        gone = pl.concat([inside, frame.select("time")]).unique().join(valid, "time", "anti")
        gone = gone.with_columns(pl.lit(0.0).alias(variable), station=pl.lit(channel.station))
        return stored + observations.append(db, gone, source, now, "withdrawn")


def require_place(place: Place | None, feed: str) -> Place:
    if not place:
        raise PlumecastError(
            f"The {feed} feed needs a [place] in plumecast.toml. `plumecast up --city NAME` writes one."
        )
    return place


def within(place: Place, latitude: float, longitude: float) -> bool:
    return bool(distance_km(place.latitude, place.longitude, latitude, longitude) <= place.radius_km)


def bounding_box(place: Place) -> tuple[float, float, float, float]:
    """West, south, east, north."""
    north = place.radius_km / 111
    east = place.radius_km / max(float(distance_km(place.latitude, 0, place.latitude, 1)), 1)
    corners = place.longitude - east, place.latitude - north, place.longitude + east, place.latitude + north
    west, south, east, north = (
        round(min(max(at, -limit), limit), 4) for at, limit in zip(corners, (180, 90) * 2, strict=True)
    )
    return west, south, east, north
