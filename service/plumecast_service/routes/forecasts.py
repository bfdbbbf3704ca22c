"""Forecasts and their explanations."""

from datetime import datetime
from typing import Annotated

import orjson
from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core.explanation_reply import explanation_reply
from plumecast_core.hours import HORIZON, stamp
from plumecast_core.replies import ExplanationReply, ForecastReply
from plumecast_core.variables import Pollutant
from plumecast_service.context import Hour, Service, StationId, cacheable
from plumecast_service.overview import Overview
from plumecast_service.problems import documented
from plumecast_service.results import Body

IssuedAt = Annotated[Hour | None, Query(description="An earlier issue. By default, the newest.")]


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Forecasts"], responses=documented(404, 422, 503))

    async def forecast_body(overview: Overview, station: str, issued_at: datetime) -> Body:
        if bodies := await service.results.forecasts(overview, [(station, issued_at)]):
            return bodies[0]
        raise HTTPException(404, f"No forecast was issued for station {station} at {stamp(issued_at)}.")

    @routes.get("/stations/{id}/forecast", response_model=ForecastReply)
    async def get_forecast(request: Request, id: StationId, issued_at: IssuedAt = None) -> Response:
        """The next 48 hours at one station, with 80 % intervals, indices and daily summaries."""
        overview = await service.overview()
        issue = overview.issue(overview.station(id), issued_at)
        return cacheable(request, overview, await forecast_body(overview, id, issue))

    @routes.get("/forecasts", response_model=list[ForecastReply])
    async def list_forecasts(request: Request, issued_at: IssuedAt = None) -> Response:
        """Every station's forecast."""
        overview = await service.overview()
        if not overview.latest:
            raise overview.not_ready()
        wanted = [(station, issued_at or latest) for station, latest in sorted(overview.latest.items())]
        bodies = await service.results.forecasts(overview, wanted)
        if issued_at and not bodies:
            raise HTTPException(404, f"No forecast was issued at {stamp(issued_at)}.")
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
        explanation = await run_in_threadpool(service.results.explanation, (id, issue))
        if not explanation:
            await forecast_body(overview, id, issue)
            raise HTTPException(410, f"The explanation of {stamp(issue)} is no longer kept; its forecast is.")
        if pollutant not in explanation.pollutants:
            raise HTTPException(404, f"The issue of {stamp(issue)} has no {pollutant} for station {id}.")
        reply = explanation_reply(explanation, pollutant, lead, bool(overview.replay))
        return cacheable(request, overview, Body.of(orjson.dumps(reply)))

    return routes
