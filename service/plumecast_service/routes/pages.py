"""The web pages: their files, and the settings and wording that they start from."""

import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import orjson
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from plumecast_core.errors import PlumecastError
from plumecast_core.indices import EUROPEAN_LIMITS
from plumecast_core.replies import Reply
from plumecast_core.web_settings import Web
from plumecast_service.context import Service
from plumecast_service.packing import Packed, revalidated

WEB = Path(__file__).parents[1] / "web"
# The system's own table is wrong on some machines, and a browser refuses a module of the wrong type.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
PLURAL = re.compile(r"\.(zero|one|two|few|many)$")


class WebReply(Reply):
    title: str | None
    language: Annotated[str, Field(examples=["en-GB"])]
    tiles: str | None
    """The map's tile source. Null by default, so that the pages contact no other host."""
    tiles_credit: str | None
    index_limits: Annotated[dict[str, list[float]], Field(examples=[{"no2": [10, 25, 60, 100, 150]}])]
    """The upper limits of the European index's levels 1 to 5, in µg/m³."""
    workbench: bool
    wording: dict[str, str]


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["Pages"])
    settings = service.deployment.settings
    web = settings.web
    files = {file.relative_to(WEB).as_posix(): file for file in WEB.rglob("*") if file.is_file()}
    reply: WebReply = {
        "title": web.title or (settings.place.name if settings.place and not settings.data else None),
        "language": web.language,
        "tiles": web.tiles,
        "tiles_credit": web.tiles_credit,
        "index_limits": {name: list(limits) for name, limits in EUROPEAN_LIMITS.items()},
        "workbench": web.workbench,
        "wording": wording(web.wording),
    }
    configuration = Packed.of(orjson.dumps(reply))

    def send(request: Request, name: str, framed_by: str = "'self'") -> Response:
        file = files[name]
        media_type = MEDIA_TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
        response = revalidated(request, _packed(file, file.stat().st_mtime_ns), media_type)
        response.headers["Content-Security-Policy"] = policy(web, framed_by)
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @routes.get("/", include_in_schema=False)
    def get_dashboard(request: Request) -> Response:
        return send(request, "index.html")

    @routes.get("/card", include_in_schema=False)
    def get_card(request: Request) -> Response:
        return send(request, "card.html", framed_by="*")

    @routes.get("/assets/{name:path}", include_in_schema=False)
    def get_asset(request: Request, name: str) -> Response:
        if name not in files:
            raise HTTPException(404, "The pages have no such file.")
        return send(request, name)

    @routes.get("/v1/web", response_model=WebReply)
    async def get_web_settings(request: Request) -> Response:
        """The pages' settings and wording."""
        return revalidated(request, configuration)

    return routes


def policy(web: Web, framed_by: str) -> str:
    tiles = urlsplit(web.tiles or "")
    host = f" {tiles.scheme}://{tiles.netloc.replace('{s}', '*')}" if tiles.netloc else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        f"img-src 'self' data:{host}; base-uri 'none'; form-action 'none'; frame-ancestors {framed_by}"
    )


def wording(translation: Path | None) -> dict[str, str]:
    """The catalogue, with whatever a translation replaces."""
    english: dict[str, str] = orjson.loads((WEB / "wording.json").read_bytes())
    try:
        translated = orjson.loads(translation.read_bytes()) if translation else {}
    except (OSError, orjson.JSONDecodeError) as error:
        raise PlumecastError(f"Setting web.wording: {error}") from None
    if not isinstance(translated, dict) or not all(isinstance(text, str) for text in translated.values()):
        raise PlumecastError(f"{translation}: the wording must be one JSON object of texts.")
    if unknown := [key for key in translated if not {key, PLURAL.sub("", key)} & english.keys()]:
        raise PlumecastError(f"{translation}: the catalogue has no entry {unknown[0]!r}.")
    return english | translated


@cache
def _packed(file: Path, modified: int) -> Packed:
    return Packed.of(file.read_bytes())
