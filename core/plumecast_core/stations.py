"""Monitoring stations and the distances between them."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

import numpy as np
from numpy.typing import ArrayLike, NDArray

from plumecast_core.credits import Credit
from plumecast_core.errors import PlumecastError

EARTH_RADIUS_KM = 6371.0
# An id stands in URLs and spreadsheet cells, so it has no slash and cannot open a formula.
_ID = re.compile(r"\w[^/\\\x00-\x1f\x7f]{0,99}")


@dataclass(frozen=True)
class Station:
    id: str
    name: str
    latitude: float
    longitude: float
    timezone: str  # IANA name
    country: str  # ISO 3166-1 alpha-2
    subdivision: str | None = None  # ISO 3166-2 suffix, such as BW, for regional holidays
    pollutants: tuple[str, ...] = ()  # those that it has ever measured
    credits: tuple[Credit, ...] = ()
    moved_at: datetime | None = None
    retired_at: datetime | None = None

    @property
    def site(self) -> str:
        """What a model knows it by. A station that has moved is a new site."""
        return f"{self.id}/{self.moved_at:%Y-%m-%d}" if self.moved_at else self.id


def checked_id(station: str) -> str:
    if not _ID.fullmatch(station):
        raise PlumecastError(
            f"station id {station[:40]!r} must begin with a letter or digit, have no slash, and be at most 100 long."
        )
    return station


def as_id(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name).strip("_-")[:100]


def parse_point(text: str) -> tuple[float, float]:
    try:
        latitude, longitude = map(float, text.split(","))
    except ValueError:
        raise PlumecastError(f"{text[:40]!r} is not LAT,LON in degrees, such as 51.52,-0.15.") from None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise PlumecastError("A latitude lies within ±90, and a longitude within ±180.")
    return latitude, longitude


def checked_station(
    station: str, name: str, latitude: float, longitude: float, timezone: str, country: str, subdivision: str | None
) -> Station:
    """A station from what a user or a feed says of it."""
    import holidays

    checked_id(station)
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise PlumecastError(f"station {station} lies at {latitude}, {longitude}, which is not on Earth.")
    if not (zone := zone_named(timezone)):
        raise PlumecastError(f"station {station} has time zone {timezone[:40]!r}; use a name such as Europe/Berlin.")
    country = {"UK": "GB"}.get(country.upper(), country.upper())
    if not re.fullmatch("[A-Z]{2}", country):
        raise PlumecastError(f"station {station} has country {country[:40]!r}; use a two-letter code such as DE.")
    if subdivision:
        known = holidays.list_supported_countries().get(country, [])
        subdivision = subdivision.upper().removeprefix(f"{country}-")
        if subdivision not in known:
            raise PlumecastError(f"station {station} has subdivision {subdivision[:40]!r}; {country} has {known}.")
    name = " ".join(re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f]", "", name).split())[:200] or station
    return Station(station, name, latitude, longitude, zone, country, subdivision or None)


def zone_named(name: str) -> str | None:
    """The IANA name, from one in any letter case."""
    return _zones().get(name.casefold())


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


def distance_km(lat1: ArrayLike, lon1: ArrayLike, lat2: ArrayLike, lon2: ArrayLike) -> NDArray[np.float64]:
    """Great-circle distance between points in degrees; the arguments broadcast."""
    phi1, phi2, turn = np.radians(lat1), np.radians(lat2), np.radians(np.subtract(lon2, lon1))
    haversine = np.sin((phi2 - phi1) / 2) ** 2 + np.cos(phi1) * np.cos(phi2) * np.sin(turn / 2) ** 2
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1))))
