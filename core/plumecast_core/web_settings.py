"""The `[web]` table of the settings."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from plumecast_core.feed_settings import Section


def _tile_template(url: str) -> str:
    if not all(part in url for part in ("{z}", "{x}", "{y}")):
        raise ValueError("must hold {z}, {x} and {y}")
    return url


# Its host goes into the content security policy, so it is held to the letters of a host name.
_TILES = r"^(https?://(\{s\}\.)?[A-Za-z0-9.-]+(:\d+)?)?/[^/\s]\S*$"


class Web(Section, frozen=True):
    title: str | None = Field(None, max_length=80)  # by default, the place's name
    language: str = Field("en-GB", pattern=r"^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|\d{3}))?$")  # of dates and numbers
    wording: Annotated[Path, AfterValidator(Path.expanduser)] | None = None  # a translated catalogue
    tiles: Annotated[str, Field(pattern=_TILES), AfterValidator(_tile_template)] | None = None
    tiles_credit: str | None = Field(None, max_length=200)
    workbench: bool = True
