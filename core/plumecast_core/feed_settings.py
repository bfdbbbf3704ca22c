"""The settings of a live network: where it is, and each source's table in `plumecast.toml`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, SecretStr, StringConstraints

from plumecast_core.files.options import FileOptions
from plumecast_core.variables import Pollutant

Url = Annotated[str, StringConstraints(pattern=r"^https?://[^\s/]+")]
Source = Literal["uba", "eea", "openaq", "sensorthings", "csv"]


class Section(BaseModel, frozen=True, extra="forbid"):
    pass


class Place(Section, frozen=True):
    name: str
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    radius_km: float = Field(15, gt=0, le=1500)
    timezone: str
    country: str
    subdivision: str | None = None


class Uba(Section, frozen=True):
    url: Url = "https://luftdaten.umweltbundesamt.de/api/air-data/v4"


class Eea(Section, frozen=True):
    url: Url = "https://eeadmz1-downloads-api-appservice.azurewebsites.net"
    metadata_url: Url = (
        "https://discomap.eea.europa.eu/App/AQViewer/download?fqn=Airquality_Dissem.b2g.measurements&f=csv"
    )
    pollutants: list[Pollutant] | None = None  # by default all, or only NO beside the UBA
    # The files' clocks, for a country that departs from the EEA's UTC+1.
    provisional_timezone: str | None = None
    verified_timezone: str | None = None


class OpenAq(Section, frozen=True):
    url: Url = "https://api.openaq.org/v3"
    key: SecretStr | None = None
    monitors_only: bool = True  # reference instruments, not low-cost sensors


class SensorThings(Section, frozen=True):
    url: Url | None = None  # ends in /v1.1
    token: SecretStr | None = None
    stamps: Literal["start", "end"] = "start"  # what a lone instant marks
    timezone: str | None = None  # by default, the place's
    country: str | None = None
    credit: str | None = None


class Csv(FileOptions, frozen=True):
    location: SecretStr | None = None  # a URL, which may hold a token; or a file or folder
    credit: str | None = None


class OpenMeteo(Section, frozen=True):
    enabled: bool = True
    cams: bool = True
    key: SecretStr | None = None
    url: Url | None = None  # a server of your own, for all but geocoding
    forecast_url: Url | None = None
    archive_url: Url | None = None
    previous_runs_url: Url | None = None
    air_quality_url: Url | None = None
    geocoding_url: Url | None = None
