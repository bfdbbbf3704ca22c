"""Stations and what they have measured."""

from datetime import timedelta
from typing import Annotated, Literal

import polars as pl
from fastapi import APIRouter, HTTPException, Query, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core.hours import HOUR, floor_hour
from plumecast_core.replies import Reply, Stamp, StationReply
from plumecast_core.stations import Station, distance_km
from plumecast_core.store import observations
from plumecast_core.variables import CONCENTRATION, VARIABLES
from plumecast_service.context import Service, StationId, Time, json
from plumecast_service.problems import documented

DEFAULT_RANGE = timedelta(hours=72)
MAX_RANGE = timedelta(days=366)
GEOJSON = "application/geo+json"


class ObservationsReply(Reply):
    station: str
    replay: bool
    units: dict[str, str]
    time: list[Stamp]
    """Every hour of the range."""
    values: dict[str, list[float | None]]
    """Null is missing or impossible. A concentration just below zero is sent as zero."""


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Stations"])

    @routes.get(
        "/stations",
        response_model=list[StationReply],
        responses={200: {"content": {GEOJSON: {}}}, **documented(422)},
    )
    async def list_stations(
        near: Annotated[
            str | None, Query(description="Sort by distance from LAT,LON.", examples=["51.52,-0.15"])
        ] = None,
        limit: Annotated[int | None, Query(ge=1, description="With `near`, 1 gives the nearest.")] = None,
        format: Literal["json", "geojson"] = "json",
    ) -> Response:
        """All stations, by id or by distance from a point."""
        found = [_described(station) for station in (await service.overview()).stations.values()]
        if near is not None:
            km = distance_km(*_point(near), [each["latitude"] for each in found], [each["longitude"] for each in found])
            for station, distance in zip(found, km.round(3).tolist(), strict=True):
                station["distance_km"] = distance
            found.sort(key=lambda station: station["distance_km"])
        if format == "json":
            return json(found[:limit])
        features = [
            {
                "type": "Feature",
                "id": station["id"],
                "geometry": {"type": "Point", "coordinates": [station["longitude"], station["latitude"]]},
                "properties": station,
            }
            for station in found[:limit]
        ]
        return json({"type": "FeatureCollection", "features": features}, GEOJSON)

    @routes.get("/stations/{id}", response_model=StationReply, responses=documented(404, 422, 503))
    async def get_station(id: StationId) -> Response:
        return json(_described((await service.overview()).station(id)))

    @routes.get("/stations/{id}/observations", response_model=ObservationsReply, responses=documented(404, 422, 503))
    async def get_observations(
        id: StationId,
        start: Annotated[Time | None, Query(description="By default, 72 hours before `end`.")] = None,
        end: Annotated[Time | None, Query(description="Not included. By default, now.")] = None,
    ) -> Response:
        """Hourly measurements, for up to 366 days at once."""
        overview = await service.overview()
        station = overview.station(id)
        last = floor_hour(end or overview.now)
        first = floor_hour(start) if start else last - DEFAULT_RANGE
        if not HOUR <= last - first <= MAX_RANGE:
            raise HTTPException(422, f"start: must be from 1 hour to {MAX_RANGE.days} days before end.")

        def read() -> ObservationsReply:
            with service.deployment.store.read() as db:
                frame = observations.read(db, [station.id], first, last)
            hours = pl.datetime_range(first, last, "1h", closed="left", eager=True).to_frame("time")
            frame = hours.join(frame, "time", "left", maintain_order="left")
            names = [name for name in VARIABLES if name in station.pollutants or frame[name].count()]
            return {
                "station": station.id,
                "replay": bool(overview.replay),
                "units": {name: VARIABLES[name].unit for name in names},
                "time": frame["time"].dt.strftime("%Y-%m-%dT%H:%M:%SZ").to_list(),
                "values": frame.select(_sendable(name) for name in names).to_dict(as_series=False),
            }

        return json(await run_in_threadpool(read))

    return routes


def _described(station: Station) -> StationReply:
    return {
        "id": station.id,
        "name": station.name,
        "latitude": station.latitude,
        "longitude": station.longitude,
        "timezone": station.timezone,
        "country": station.country,
        "pollutants": list(station.pollutants),
    }


def _point(text: str) -> tuple[float, float]:
    try:
        latitude, longitude = map(float, text.split(","))
    except ValueError:
        raise HTTPException(422, "near: must be LAT,LON in degrees, such as 51.52,-0.15.") from None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise HTTPException(422, "near: the latitude must be within ±90 and the longitude within ±180.")
    return latitude, longitude


def _sendable(name: str) -> pl.Expr:
    variable, column = VARIABLES[name], pl.col(name)
    floored = column.clip(0) if variable.unit == CONCENTRATION else column
    return pl.when(column.is_between(variable.lowest, variable.highest)).then(floored)
