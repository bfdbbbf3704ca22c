"""Forecasts and their explanations."""

from datetime import datetime, timedelta
from typing import Annotated

import orjson
from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core import credits
from plumecast_core.explanation_reply import explanation_reply
from plumecast_core.forecast_reply import listed, rounded, stamps
from plumecast_core.hours import HORIZON, HOUR, floor_hour, stamp
from plumecast_core.replies import CreditReply, ExplanationReply, ForecastReply, Reply, Stamp, Unit
from plumecast_core.results import Explanation, OutsideForecast
from plumecast_core.store import issues
from plumecast_core.variables import CONCENTRATION, POLLUTANTS, Pollutant
from plumecast_service.context import IssuedAt, Service, StationId, cacheable, json
from plumecast_service.overview import Overview
from plumecast_service.problems import documented
from plumecast_service.results import Body


class CamsReply(Reply):
    station: str
    fetched_at: Stamp
    units: Unit
    time: list[Stamp]
    pollutants: dict[str, list[float | None]]
    credits: list[CreditReply]


async def forecast_body(service: Service, overview: Overview, station: str, issued_at: datetime) -> Body:
    if bodies := await service.results.forecasts(overview, [(station, issued_at)]):
        return bodies[0]
    raise HTTPException(404, f"No forecast was issued for station {station} at {stamp(issued_at)}.")


async def network_bodies(service: Service, overview: Overview, issued_at: datetime | None) -> list[Body]:
    """Every station's forecast of one issue, or else each one's newest."""
    if not overview.latest:
        raise overview.not_ready()
    wanted = (
        [(each, issued_at) for each in overview.stations if each in overview.latest]
        if issued_at
        else list(overview.active.items())
    )
    bodies = await service.results.forecasts(overview, wanted)
    if issued_at and not bodies:
        raise HTTPException(404, f"No forecast was issued at {stamp(issued_at)}.")
    return bodies


async def kept_explanation(service: Service, overview: Overview, station: str, asked: datetime | None) -> Explanation:
    issue = overview.issue(overview.station(station), asked)
    if explanation := await run_in_threadpool(service.results.explanation, (station, issue)):
        return explanation
    await forecast_body(service, overview, station, issue)
    raise HTTPException(410, f"The explanation of {stamp(issue)} is no longer kept; its forecast is.")


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Forecasts"], responses=documented(404, 422, 503))

    @routes.get("/stations/{id}/forecast", response_model=ForecastReply)
    async def get_forecast(request: Request, id: StationId, issued_at: IssuedAt = None) -> Response:
        """The next 48 hours at one station, with 80 % intervals, indices and daily summaries."""
        overview = await service.overview()
        issue = overview.issue(overview.station(id), issued_at)
        return cacheable(request, overview, await forecast_body(service, overview, id, issue))

    @routes.get("/forecasts", response_model=list[ForecastReply])
    async def list_forecasts(request: Request, issued_at: IssuedAt = None) -> Response:
        """Every station's forecast."""
        overview = await service.overview()
        bodies = await network_bodies(service, overview, issued_at)
        etag = Body.of("".join(body.etag for body in bodies).encode()).etag
        return cacheable(request, overview, Body(b"[%b]" % b",".join(body.content for body in bodies), etag))

    @routes.get("/stations/{id}/explanation", response_model=ExplanationReply, responses=documented(410))
    async def get_explanation(
        request: Request,
        id: StationId,
        pollutant: Pollutant,
        lead: Annotated[int | None, Query(ge=1, le=HORIZON, description="By default, the peak.")] = None,
        issued_at: IssuedAt = None,
    ) -> Response:
        """Why one hour's forecast is what it is, in µg/m³."""
        overview = await service.overview()
        station = overview.station(id)
        issue = overview.issue(station, issued_at)
        if pollutant not in station.pollutants:
            raise HTTPException(
                404, f"Station {id} does not measure {pollutant}; it has {', '.join(station.pollutants)}."
            )
        explanation = await kept_explanation(service, overview, id, issue)
        if pollutant not in explanation.pollutants:
            raise HTTPException(404, f"The issue of {stamp(issue)} has no {pollutant} for station {id}.")
        reply = explanation_reply(explanation, pollutant, lead, bool(overview.replay))
        return cacheable(request, overview, Body.of(orjson.dumps(reply)))

    @routes.get("/stations/{id}/cams", response_model=CamsReply)
    async def get_cams(id: StationId, issued_at: IssuedAt = None) -> Response:
        """For comparison: the CAMS forecast for the station's grid cell, as it stood at an issue."""
        overview = await service.overview()
        station, until = overview.station(id), (issued_at or floor_hour(overview.now)) + HOUR - timedelta(seconds=1)

        def read() -> list[OutsideForecast]:
            with service.deployment.store.read() as db:
                return list(issues.cams.between(db, until - HORIZON * HOUR, until, [station.id]))

        if not (stored := await run_in_threadpool(read)):
            raise HTTPException(404, f"No CAMS forecast is stored for station {id} in the 48 hours before that time.")
        cams = stored[-1]
        reply: CamsReply = {
            "station": id,
            "fetched_at": stamp(cams.issued_at),
            "units": CONCENTRATION,
            "time": stamps(cams.start, len(cams.values)),
            "pollutants": dict(zip(POLLUTANTS, map(listed, rounded(cams.values.clip(0)).T), strict=True)),
            "credits": [credits.CAMS.reply()],
        }
        return json(reply)

    return routes
