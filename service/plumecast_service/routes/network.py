"""Forecasts cut for drawing: the whole network on one time axis, and one station's past issues at one lead."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Annotated

import numpy as np
import orjson
from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core.forecast_reply import listed, rounded, stamps
from plumecast_core.hours import HORIZON, HOUR, OLD_ISSUE, floor_hour, stamp
from plumecast_core.indices import EUROPEAN_LIMITS, european_level, european_position
from plumecast_core.replies import PollutantName, Reply, Stamp, Unit
from plumecast_core.results import Forecast
from plumecast_core.stations import Station
from plumecast_core.store import issues
from plumecast_core.variables import CONCENTRATION, POLLUTANTS, Pollutant
from plumecast_service.context import Service, StationId, json
from plumecast_service.map_grid import GridReply, map_grid
from plumecast_service.packing import Packed, revalidated
from plumecast_service.problems import documented

MAX_DAYS = 31
SHADING_CELLS = 72  # a side
Worst = Annotated[Pollutant | None, Query(description="By default, the worst on the index.")]
Latest = tuple[tuple[str, datetime], ...]  # each station's newest issue


class StationHours(Reply):
    station: str
    issued_at: Stamp
    stale: bool
    pollutant: list[PollutantName | None]
    """The one asked for, or else the one that sets the index. Null past the end of an old forecast."""
    value: list[float | None]
    """Its median."""
    level: list[int | None]
    """Its level on the European index, 1 to 6. NO has none."""
    severity: list[float | None]
    """For ranking: runs from level − 1 to level through each level, and on past 6."""


class NetworkReply(Reply):
    issued_at: Stamp
    """The newest issue."""
    replay: bool
    units: Unit
    time: list[Stamp]
    stations: list[StationHours]
    """Those that have a forecast of the pollutant, or of any in the index."""


class ShadingReply(GridReply):
    issued_at: Stamp
    time: Stamp
    values: list[list[float | None]]
    """`severity`, or for NO µg/m³, in a row for each latitude. Null over 20 km from any station."""


class PastForecastsReply(Reply):
    station: str
    pollutant: PollutantName
    lead: int
    units: Unit
    time: list[Stamp]
    """The hours that were forecast, up to the last that has ended."""
    value: list[float | None]
    """Null where no forecast was issued."""
    lower: list[float | None]
    upper: list[float | None]


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Forecasts"], responses=documented(422, 503))
    store = service.deployment.store

    @lru_cache(maxsize=1)
    def stored(latest: Latest) -> list[Forecast]:
        forecasts: list[Forecast] = []
        with store.read() as db:
            for time in {time for _, time in latest}:
                forecasts += issues.forecasts.between(db, time, time, [name for name, at in latest if at == time])
        return sorted(forecasts, key=lambda each: each.station)

    @lru_cache(maxsize=len(POLLUTANTS) + 1)
    def packed(latest: Latest, pollutant: str | None, now: datetime, replay: bool) -> Packed:
        newest = max((time for _, time in latest), default=now)
        reply: NetworkReply = {
            "issued_at": stamp(newest),
            "replay": replay,
            "units": CONCENTRATION,
            "time": stamps(newest, HORIZON),
            "stations": station_hours(stored(latest), pollutant, newest, now),
        }
        return Packed.of(orjson.dumps(reply))

    @routes.get("/network", response_model=NetworkReply)
    async def get_network(request: Request, pollutant: Worst = None) -> Response:
        """One value for each station and hour, for a map. A small part of what `/v1/forecasts` sends."""
        overview = await service.overview()
        if not overview.latest:
            raise overview.not_ready()
        asked = tuple(overview.active.items()), pollutant, floor_hour(overview.now), bool(overview.replay)
        return revalidated(request, await run_in_threadpool(packed, *asked))

    @routes.get("/network/shading", response_model=ShadingReply)
    async def get_shading(pollutant: Worst = None, lead: Annotated[int, Query(ge=1, le=HORIZON)] = 1) -> Response:
        """The newest issue's index between the stations. Each pollutant is interpolated by inverse distance."""
        overview = await service.overview()
        if not overview.active:
            raise overview.not_ready()
        forecasts = await run_in_threadpool(stored, tuple(overview.active.items()))
        return json(await run_in_threadpool(shading, forecasts, overview.stations, pollutant, lead))

    @routes.get("/stations/{id}/past-forecasts", response_model=PastForecastsReply, responses=documented(404))
    async def get_past_forecasts(
        id: StationId,
        pollutant: Pollutant,
        lead: Annotated[int, Query(ge=1, le=HORIZON)] = 24,
        days: Annotated[int, Query(ge=1, le=MAX_DAYS)] = 7,
    ) -> Response:
        """What was forecast for each of the last hours, `lead` hours ahead."""
        overview = await service.overview()
        station, end, ahead = overview.station(id), floor_hour(overview.now), (lead - 1) * HOUR
        start = end - timedelta(days)

        def read() -> np.ndarray:
            found = np.full((days * 24, 3), np.nan)
            with store.read() as db:
                for each in issues.forecasts.between(db, start - ahead, end - ahead - HOUR, [station.id]):
                    if pollutant in each.pollutants:
                        cell = lead - 1, each.pollutants.index(pollutant)
                        hour = (each.issued_at + ahead - start) // HOUR
                        found[hour] = each.value[cell], each.lower[cell], each.upper[cell]
            return found

        value, lower, upper = map(listed, rounded(await run_in_threadpool(read)).T)
        about = {"station": id, "pollutant": pollutant, "lead": lead, "units": CONCENTRATION}
        return json(about | {"time": stamps(start, days * 24), "value": value, "lower": lower, "upper": upper})

    return routes


def shading(forecasts: list[Forecast], stations: dict[str, Station], pollutant: str | None, lead: int) -> ShadingReply:
    newest = max(each.issued_at for each in forecasts)
    forecasts = [each for each in forecasts if each.issued_at == newest]
    places = np.array([(stations[each.station].latitude, stations[each.station].longitude) for each in forecasts])
    grid, described = map_grid(places, SHADING_CELLS)
    worst = np.full((SHADING_CELLS, SHADING_CELLS), np.nan)
    for name in [pollutant] if pollutant else EUROPEAN_LIMITS:
        if rows := [row for row, each in enumerate(forecasts) if name in each.pollutants]:
            values = np.array([forecasts[row].value[lead - 1, forecasts[row].pollutants.index(name)] for row in rows])
            field = rounded(grid.filled("idw", places[rows], values))
            worst = np.fmax(worst, european_position(name, field) if name in EUROPEAN_LIMITS else field)
    time = stamps(newest, HORIZON)[lead - 1]
    return {**described, "issued_at": stamp(newest), "time": time, "values": [*map(listed, worst.round(2))]}


def station_hours(
    forecasts: list[Forecast], pollutant: str | None, start: datetime, now: datetime
) -> list[StationHours]:
    names = [pollutant] if pollutant else list(EUROPEAN_LIMITS)
    forecasts = [each for each in forecasts if set(names) & set(each.pollutants)]
    values = np.full((len(names), len(forecasts), HORIZON), np.nan)
    for row, each in enumerate(forecasts):
        left = each.value[(start - each.issued_at) // HOUR :]
        for column, name in enumerate(each.pollutants):
            if name in names:
                values[names.index(name), row, : len(left)] = left[:, column]
    values = rounded(values)
    levels, severities = np.full((2, *values.shape), np.nan)
    for index, name in enumerate(names):
        if name in EUROPEAN_LIMITS:
            levels[index], severities[index] = (
                european_level(name, values[index]),
                european_position(name, values[index]),
            )
    worst = np.fmax(severities, -1).argmax(0)
    value, level, severity = (np.take_along_axis(each, worst[None], 0)[0] for each in (values, levels, severities))
    named = np.array([*names, None])[np.where(np.isnan(value), -1, worst)]
    whole = np.array([None, *range(1, 7)])[np.nan_to_num(level).astype(int)]
    return [
        {
            "station": each.station,
            "issued_at": stamp(each.issued_at),
            "stale": now - each.issued_at >= OLD_ISSUE
            or bool(each.stale_reasons())
            or any(each.is_silent(name) for name in each.pollutants if name in named[row]),
            "pollutant": named[row].tolist(),
            "value": listed(value[row]),
            "level": whole[row].tolist(),
            "severity": listed(severity[row].round(3)),
        }
        for row, each in enumerate(forecasts)
    ]
