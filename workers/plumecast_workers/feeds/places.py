"""From a name or a point to a place, and the sources that cover it."""

import re
import unicodedata
from importlib.resources import files
from typing import Any

import holidays

from plumecast_core.errors import PlumecastError
from plumecast_core.feed_settings import Place, Source
from plumecast_workers.feeds import eea
from plumecast_workers.feeds.open_meteo import OpenMeteo

CLEAR_LEAD = 10  # times the next candidate's population, to be taken without asking
LARGE_CITY = 2_000_000
RADIUS_KM, LARGE_RADIUS_KM = 15, 25


def place_named(client: OpenMeteo, name: str, radius_km: float | None) -> Place:
    results = client.get("geocoding", {"name": name, "count": 20, "language": "en"}).get("results", [])
    towns = [each for each in results if each.get("feature_code", "PPL").startswith("PPL") and "country_code" in each]
    if not towns:
        raise PlumecastError(f"No town called {name!r} was found. Check the spelling, or pass --near LAT,LON.")
    asked = _plain(name.partition(",")[0])
    # The service also matches prefixes, and names in other languages.
    towns = [each for each in towns if re.match(rf"{re.escape(asked)}\b", _plain(each["name"])) or each is towns[0]]
    best, *others = sorted(towns, key=lambda each: -each.get("population", 0))
    if others and best.get("population", 0) <= CLEAR_LEAD * others[0].get("population", 0):
        choices = "".join(
            f"\n  {_label(each)}: --near {each['latitude']},{each['longitude']}" for each in [best, *others][:10]
        )
        example = f"{best['name']}, {best.get('country', best['country_code'])}"
        raise PlumecastError(f'{name!r} could be several places. Name the country ("{example}"), or choose:{choices}')
    return Place(
        name=_label(best),
        latitude=best["latitude"],
        longitude=best["longitude"],
        radius_km=radius_km or (LARGE_RADIUS_KM if best.get("population", 0) > LARGE_CITY else RADIUS_KM),
        timezone=best["timezone"],
        country=best["country_code"],
        subdivision=_subdivision(best["country_code"], best.get("admin1", "")),
    )


def place_at(
    client: OpenMeteo, latitude: float, longitude: float, radius_km: float | None, country: str | None
) -> Place:
    # The one call that is not in GMT: it asks for no values, only for the name of the zone.
    timezone = client.get("forecast", {"latitude": latitude, "longitude": longitude, "timezone": "auto"})["timezone"]
    zones = (line.split("\t") for line in files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines())
    country = country or next((row[0] for row in zones if row[2:3] == [timezone]), None)
    if not country:
        raise PlumecastError(f"The country at {latitude},{longitude} is not known. Pass --country, such as DE.")
    return Place(
        name=f"{latitude},{longitude}",
        latitude=latitude,
        longitude=longitude,
        radius_km=radius_km or RADIUS_KM,
        timezone=timezone,
        country=country.upper(),
    )


def default_sources(country: str) -> list[Source]:
    return ["uba", "eea"] if country == "DE" else ["eea"] if country in eea.COUNTRIES else ["openaq"]


def _plain(name: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", name.strip()) if not unicodedata.combining(letter)
    ).casefold()


def _label(town: Any) -> str:
    return ", ".join(dict.fromkeys(town[part] for part in ("name", "admin1", "country") if part in town))


def _subdivision(country: str, region: str) -> str | None:
    if country not in holidays.list_supported_countries():
        return None
    codes = {_plain(name): code for name, code in holidays.country_holidays(country).subdivisions_aliases.items()}
    return codes.get(_plain(region).removeprefix("land "))
