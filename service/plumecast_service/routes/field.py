"""Forecasts between the stations: at a point, and as a grid."""

import threading
from datetime import datetime
from statistics import multimode
from typing import Annotated, NamedTuple

import numpy as np
import orjson
from cachetools import LRUCache, cached
from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core.forecast_reply import listed, rounded, stamps
from plumecast_core.hours import HORIZON, stamp
from plumecast_core.interpolation import REACH_KM, Floats, Grid, Method, interpolate, leave_one_out_error
from plumecast_core.replies import Reply, Stamp, Unit
from plumecast_core.stations import distance_km
from plumecast_core.variables import CONCENTRATION, Pollutant
from plumecast_service.context import IssuedAt, Service, cacheable
from plumecast_service.overview import Overview
from plumecast_service.problems import documented
from plumecast_service.results import Body
from plumecast_service.routes.forecasts import network_bodies

LARGEST_GRID = 128  # cells a side
MethodName = Annotated[Method, Query(description="idw is inverse distance; rbf is radial basis functions.")]


class Interpolated(Reply):
    issued_at: Stamp
    stale: bool
    """The issue is old, or no station's forecast is fresh."""
    replay: bool
    units: Unit
    method: str


class PointSeries(Reply):
    value: list[float | None]
    nearest_station_km: float
    leave_one_out_mae: float | None
    """How far this method misses a station's own forecast from the others'. It adds to the forecast's error."""


class PointReply(Interpolated):
    latitude: float
    longitude: float
    time: list[Stamp]
    pollutants: dict[str, PointSeries]
    """Those that a station within 20 km measures."""


class FieldReply(Interpolated):
    pollutant: str
    lead: int
    time: Stamp
    latitudes: list[float]
    """Of the cells' centres, south to north."""
    longitudes: list[float]
    values: list[list[float | None]]
    """A row for each latitude. Null over 20 km from any station that measures the pollutant."""
    leave_one_out_mae: float | None
    """How far this method misses a station's own forecast from the others', over all 48 hours."""


class Layer(NamedTuple):
    stations: Floats  # [station, (latitude, longitude)]
    values: Floats  # [station, lead]


class Issue:
    """Every station's medians of one issue, by pollutant."""

    def __init__(self, overview: Overview, issued_at: datetime, bodies: list[Body]) -> None:
        replies = [orjson.loads(body.content) for body in bodies]
        self.issued_at, self._replay = issued_at, bool(overview.replay)
        self._stale = all(reply["stale"] for reply in replies)
        self.layers: dict[str, Layer] = {}
        for name in dict.fromkeys(name for reply in replies for name in reply["pollutants"]):
            having = [reply for reply in replies if name in reply["pollutants"]]
            stations = (overview.stations[reply["station"]] for reply in having)
            self.layers[name] = Layer(
                np.array([(each.latitude, each.longitude) for each in stations]),
                np.array([reply["pollutants"][name]["value"] for reply in having]),
            )
        self._errors: dict[tuple[str, Method], float | None] = {}

    def error(self, pollutant: str, method: Method) -> float | None:
        if (pollutant, method) not in self._errors:
            self._errors[pollutant, method] = leave_one_out_error(method, *self.layers[pollutant])
        return self._errors[pollutant, method]

    def heading(self, method: Method) -> Interpolated:
        return {
            "issued_at": stamp(self.issued_at),
            "stale": self._stale,
            "replay": self._replay,
            "units": CONCENTRATION,
            "method": method,
        }


def point_reply(issue: Issue, latitude: float, longitude: float, method: Method) -> PointReply:
    km = {
        name: float(distance_km(latitude, longitude, *layer.stations.T).min()) for name, layer in issue.layers.items()
    }
    if min(km.values()) > REACH_KM:
        raise HTTPException(
            404, f"The nearest station is {min(km.values()):.1f} km away; forecasts reach {REACH_KM} km from one."
        )
    return {
        **issue.heading(method),
        "latitude": latitude,
        "longitude": longitude,
        "time": stamps(issue.issued_at, HORIZON),
        "pollutants": {
            name: {
                "value": listed(rounded(interpolate(method, *layer, np.array([[latitude, longitude]]))[0])),
                "nearest_station_km": round(km[name], 1),
                "leave_one_out_mae": issue.error(name, method),
            }
            for name, layer in issue.layers.items()
            if km[name] <= REACH_KM
        },
    }


def field_reply(issue: Issue, pollutant: str, lead: int, method: Method, size: int) -> FieldReply:
    if not (layer := issue.layers.get(pollutant)):
        raise HTTPException(404, f"No station has a forecast of {pollutant}; there is {', '.join(issue.layers)}.")
    grid = Grid.around(layer.stations, size)
    return {
        **issue.heading(method),
        "pollutant": pollutant,
        "lead": lead,
        "time": stamps(issue.issued_at, HORIZON)[lead - 1],
        "latitudes": grid.latitudes.tolist(),
        "longitudes": grid.longitudes.tolist(),
        "values": [listed(row) for row in rounded(grid.filled(method, layer.stations, layer.values[:, lead - 1]))],
        "leave_one_out_mae": issue.error(pollutant, method),
    }


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Forecasts"], responses=documented(404, 422, 503))

    @cached(LRUCache(8), lambda _, __, bodies: "".join(body.etag for body in bodies), threading.Lock())
    def parsed(overview: Overview, issued_at: datetime, bodies: list[Body]) -> Issue:
        return Issue(overview, issued_at, bodies)

    @cached(LRUCache(16 * 2**20, lambda body: len(body.content)), lock=threading.Lock())
    def field_body(issue: Issue, pollutant: str, lead: int, method: Method, size: int) -> Body:
        return Body.of(orjson.dumps(field_reply(issue, pollutant, lead, method, size)))

    async def issue_at(overview: Overview, asked: datetime | None) -> Issue:
        # While an hour is being issued, the one before it still has the most stations.
        issued_at = asked or max(multimode(overview.active.values()), default=overview.now)
        return await run_in_threadpool(parsed, overview, issued_at, await network_bodies(service, overview, issued_at))

    @routes.get("/point", response_model=PointReply)
    async def get_point(
        request: Request,
        latitude: Annotated[float, Query(ge=-90, le=90, examples=[51.52])],
        longitude: Annotated[float, Query(ge=-180, le=180, examples=[-0.15])],
        method: MethodName = "idw",
        issued_at: IssuedAt = None,
    ) -> Response:
        """The next 48 hours at any point within 20 km of a station, interpolated from the stations' forecasts."""
        overview = await service.overview()
        reply = await run_in_threadpool(point_reply, await issue_at(overview, issued_at), latitude, longitude, method)
        return cacheable(request, overview, Body.of(orjson.dumps(reply)))

    @routes.get("/field", response_model=FieldReply)
    async def get_field(
        request: Request,
        pollutant: Pollutant,
        lead: Annotated[int, Query(ge=1, le=HORIZON)] = 1,
        method: MethodName = "idw",
        size: Annotated[int, Query(ge=2, le=LARGEST_GRID, description="Cells a side.")] = 48,
        issued_at: IssuedAt = None,
    ) -> Response:
        """One hour's forecast on a grid over the network."""
        overview = await service.overview()
        issue = await issue_at(overview, issued_at)
        return cacheable(request, overview, await run_in_threadpool(field_body, issue, pollutant, lead, method, size))

    return routes
