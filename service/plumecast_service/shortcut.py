"""Sends a station's newest forecast from memory. It is most of all requests, and routing took most of its time."""

import re
from types import SimpleNamespace

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from plumecast_service.context import Service, cacheable

_ROUTE = SimpleNamespace(path_format="/v1/stations/{id}/forecast")  # for the metrics
_PATH = re.compile(_ROUTE.path_format.format(id="([^/]+)"))


class Shortcut:
    """Anything else, such as a query or a forecast that is not in memory yet, goes on to the route."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and not scope["query_string"] and (asked := _PATH.fullmatch(scope["path"])):
            overview = await self._service.overview()
            issued_at = overview.latest.get(asked[1])
            if issued_at and (body := self._service.results.remembered(overview, (asked[1], issued_at))):
                scope["route"] = _ROUTE
                return await cacheable(Request(scope), overview, body)(scope, receive, send)
        return await self._app(scope, receive, send)
