"""Quantiles of a forecast, and the probability of passing any level."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from plumecast_core import uncertainty
from plumecast_core.forecast_reply import rounded, stamps
from plumecast_core.hours import HORIZON, stamp
from plumecast_core.replies import Concentration, ModelId, PollutantName, Reply, Stamp, Unit
from plumecast_core.results import HOURS_BEFORE, Forecast
from plumecast_core.store import issues, models
from plumecast_core.summaries import DAY_HOURS_NEEDED, local_days
from plumecast_core.variables import CONCENTRATION, Pollutant
from plumecast_service.context import IssuedAt, Service, StationId, json
from plumecast_service.problems import documented

Probability = Annotated[float, Field(ge=0, le=1, examples=[0.35])]
DEFAULT_QUANTILES = [0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95]


class AboutForecast(Reply):
    station: str
    issued_at: Stamp
    model: ModelId
    stale: bool
    replay: bool
    pollutant: PollutantName
    units: Unit
    time: list[Stamp]


class QuantilesReply(AboutForecast):
    quantiles: Annotated[dict[str, list[Concentration]], Field(examples=[{"0.95": [131.0]}])]


class DayChance(Reply):
    date: str
    """In the station's time zone. Measured hours of the first day count."""
    hours: int
    probability: Probability
    """That the event happens in some hour of this day."""
    daily_mean: Probability | None
    """That the day's mean is above the level. Null with fewer than 18 hours."""


class ProbabilityReply(AboutForecast):
    level: Concentration
    hours: int
    running: int
    probability: Probability
    """That the event happens at all in the 48 hours."""
    hourly: list[Probability]
    daily: list[DayChance]


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Forecasts"], responses=documented(404, 422, 503))
    store = service.deployment.store

    @lru_cache(maxsize=8)
    def trajectories(model: str) -> dict[str, np.ndarray]:
        with store.read() as db:
            return uncertainty.read_trajectories(models.files(db, model).weights)

    async def find(id: str, pollutant: str, issued_at: IssuedAt) -> tuple[Forecast, np.ndarray, AboutForecast]:
        overview = await service.overview()
        issue = overview.issue(overview.station(id), issued_at)

        def read() -> tuple[Forecast, np.ndarray]:
            with store.read() as db:
                forecast = issues.forecasts.get(db, id, issue)
            if not forecast:
                raise HTTPException(404, f"No forecast was issued for station {id} at {stamp(issue)}.")
            if pollutant not in forecast.pollutants:
                raise HTTPException(404, f"Station {id} has no {pollutant}; it has {', '.join(forecast.pollutants)}.")
            return forecast, trajectories(forecast.model)[pollutant]

        forecast, errors = await run_in_threadpool(read)
        about: AboutForecast = {
            "station": id,
            "issued_at": stamp(issue),
            "model": forecast.model,
            "stale": overview.is_old(issue) or bool(forecast.stale_reasons()) or forecast.is_silent(pollutant),
            "replay": bool(overview.replay),
            "pollutant": pollutant,
            "units": CONCENTRATION,
            "time": stamps(issue, HORIZON),
        }
        return forecast, errors, about

    @routes.get("/stations/{id}/quantiles", response_model=QuantilesReply)
    async def get_quantiles(
        id: StationId,
        pollutant: Pollutant,
        q: Annotated[list[Annotated[float, Field(ge=0.01, le=0.99)]], Query(max_length=99)] = DEFAULT_QUANTILES,
        issued_at: IssuedAt = None,
    ) -> Response:
        """Any quantiles of each hour. They never cross."""
        forecast, errors, about = await find(id, pollutant, issued_at)
        levels = sorted(set(q))
        values = rounded(uncertainty.quantiles(forecast, pollutant, errors, levels)).tolist()
        return json({**about, "quantiles": dict(zip(map(str, levels), values, strict=True))})

    @routes.get("/stations/{id}/probability", response_model=ProbabilityReply)
    async def get_probability(
        id: StationId,
        pollutant: Pollutant,
        level: Annotated[float, Query(ge=0, le=100_000, description="In µg/m³.", examples=[180])],
        hours: Annotated[int, Query(ge=1, le=24, description="Judge the running mean over this many hours.")] = 1,
        running: Annotated[int, Query(ge=1, le=8, description="It must be above for this many hours in a row.")] = 1,
        issued_at: IssuedAt = None,
    ) -> Response:
        """The chance of passing a level: in each hour, on each day, and at all."""
        forecast, errors, about = await find(id, pollutant, issued_at)
        paths = uncertainty.paths(forecast, pollutant, errors)
        held = uncertainty.Event(pollutant, level, hours, running).holds(paths)
        daily: list[DayChance] = []
        for date, day in local_days(forecast.issued_at, (await service.overview()).station(id).timezone):
            covered = int(np.isfinite(paths[0, day]).sum())
            above = np.nanmean(paths[:, day], 1) > level
            daily.append(
                {
                    "date": date,
                    "hours": covered,
                    "probability": _share(held[:, day].any(1)),
                    "daily_mean": _share(above) if covered >= DAY_HOURS_NEEDED else None,
                }
            )
        ahead = held[:, HOURS_BEFORE:]
        event = {"level": level, "hours": hours, "running": running, "probability": _share(ahead.any(1))}
        return json({**about, **event, "hourly": rounded(ahead.mean(0), 3).tolist(), "daily": daily})

    return routes


def _share(happens: np.ndarray | np.bool_) -> float:
    return round(float(happens.mean()), 3)
