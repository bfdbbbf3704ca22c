"""What a user can say about a file that the file does not say itself."""

from typing import Literal

from pydantic import BaseModel

from plumecast_core.hourly import Stamps


class FileOptions(BaseModel, frozen=True, extra="forbid"):
    station: str | None = None  # for a file of one station
    timezone: str | None = None  # of stamps that carry none: UTC, +01:00 or Europe/Berlin
    stamps: Stamps | None = None
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    units: dict[str, str] = {}  # by variable, for columns that name none
    sheet: str | None = None
