"""Stations and what they have measured."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

import numpy as np
import polars as pl
from fastapi import APIRouter, HTTPException, Query, Response
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from plumecast_core.errors import PlumecastError
from plumecast_core.forecast_reply import listed
from plumecast_core.hours import HOUR, floor_hour
from plumecast_core.replies import CreditReply, Reply, Stamp, StationReply
from plumecast_core.screening import LOW_STUCK_HOURS, stuck
from plumecast_core.stations import Station, distance_km, parse_point
from plumecast_core.store import exclusions, observations
from plumecast_core.variables import CONCENTRATION, POLLUTANTS, VARIABLES
from plumecast_service.context import Service, StationId, Time, json
from plumecast_service.problems import documented

DEFAULT_RANGE = timedelta(hours=72)
MAX_RANGE = timedelta(days=366)
GEOJSON = "application/geo+json"


class Flagged(Reply):
    time: Stamp
    variable: str
    value: float
    flag: str
    """`stuck`, `impossible` or `excluded`."""


class ObservationsReply(Reply):
    station: str
    replay: bool
    units: dict[str, str]
    time: list[Stamp]
    """Every hour of the range."""
    values: dict[str, list[float | None]]
    """Null is missing or flagged. A concentration below zero is sent as zero."""
    flagged: list[Flagged]
    """Readings that are stored, but kept from the model."""
    credits: list[CreditReply]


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
            found = [station for station in found if not station["retired"]]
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
                return _observations(db, station, first, last, bool(overview.replay))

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
        "retired": station.retired_at is not None,
        "credits": [credit.reply() for credit in station.credits],
    }


def _point(near: str) -> tuple[float, float]:
    try:
        return parse_point(near)
    except PlumecastError as error:
        raise HTTPException(422, f"near: {error}") from None


def _observations(db: Connection, station: Station, start: datetime, end: datetime, replay: bool) -> ObservationsReply:
    margin = LOW_STUCK_HOURS * HOUR  # a stuck run may reach outside the range
    hours = pl.datetime_range(start - margin, end + margin, "1h", closed="left", eager=True).to_frame("time")
    stored = observations.read(db, [station.id], start - margin, end + margin)
    frame = hours.join(stored, "time", "left", maintain_order="left")
    trusted = exclusions.without(frame, [entry for entry in exclusions.load(db) if entry.kind == "period"])
    asked = slice(LOW_STUCK_HOURS, -LOW_STUCK_HOURS)
    times = frame["time"][asked].dt.strftime("%FT%TZ").to_list()
    values: dict[str, list[float | None]] = {}
    flagged: list[Flagged] = []
    for name, variable in VARIABLES.items():
        if name in station.pollutants or frame[name][asked].count():
            readings = frame[name].to_numpy()
            causes = {
                "excluded": (frame[name].is_not_null() & trusted[name].is_null()).to_numpy(),
                "impossible": (readings < variable.lowest) | (readings > variable.highest),
                "stuck": stuck(readings[None])[0] & (name in POLLUTANTS),
            }
            flags, readings = np.select(list(causes.values()), list(causes), "")[asked], readings[asked]
            if variable.unit == CONCENTRATION:
                readings = np.maximum(readings, 0)
            values[name] = listed(np.where(flags == "", readings, np.nan))
            flagged += [
                {"time": times[hour], "variable": name, "value": float(readings[hour]), "flag": str(flags[hour])}
                for hour in np.flatnonzero(flags != "")
            ]
    return {
        "station": station.id,
        "replay": replay,
        "units": {name: VARIABLES[name].unit for name in values},
        "time": times,
        "values": values,
        "flagged": flagged,
        "credits": [credit.reply() for credit in station.credits],
    }
