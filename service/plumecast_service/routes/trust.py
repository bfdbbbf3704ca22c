"""Drift tests and live skill: whether the data and the forecasts can still be trusted."""

from itertools import chain
from typing import Annotated

import numpy as np
from fastapi import APIRouter, HTTPException, Query, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core import skill
from plumecast_core.drift import Distributions, DistributionTest, DriftTest, Kind, TestName, YearPair, annual_size
from plumecast_core.hours import DAY, floor_hour, stamp, stamp_if
from plumecast_core.replies import Reply, Stamp, Unit
from plumecast_core.store import drift, scores
from plumecast_core.variables import CONCENTRATION, POLLUTANTS, VARIABLES
from plumecast_service.context import Service, Word, json
from plumecast_service.problems import documented


class VariableDrift(Reply):
    variable: str
    tested: int
    """Stations."""
    drifted: int
    alone: int
    """Those that moved by themselves, and need a technician."""
    network_since: Stamp | None
    """Since when the network as a whole has drifted."""


class DriftReply(Reply):
    at: Stamp | None
    """The end of the 14 days that were tested. Null before the first run."""
    replay: bool
    variables: list[VariableDrift]
    tests: list[DriftTest]
    """Smallest p-value first."""


class DistributionsReply(Distributions):
    station: str
    variable: str
    unit: str | None


class StationYears(Reply):
    station: str
    drift: float
    """The mean over its pairs of years; for Pearson, of 1 − r."""
    pairs: list[YearPair]


class AnnualReply(Reply):
    at: Stamp | None
    variable: str
    test: DistributionTest
    years: list[int]
    stations: list[StationYears]
    """Most drift first. Those without two years to compare are left out."""


class DayScore(skill.Score):
    date: str


class PollutantSkill(skill.Score):
    by_lead: list[skill.Score | None]
    by_day: list[DayScore]


class SkillReply(Reply):
    station: str | None
    replay: bool
    start: Stamp
    units: Unit
    pollutants: dict[str, PollutantSkill]
    """Those with any scored hour."""


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Trust"], responses=documented(422, 503))
    store, replay = service.deployment.store, bool(service.deployment.settings.data)

    @routes.get("/drift", response_model=DriftReply)
    def get_drift(
        station: Word | None = None,
        variable: Word | None = None,
        kind: Kind | None = None,
        test: TestName | None = None,
        drifted: bool | None = None,
        limit: Annotated[int, Query(ge=1, le=20_000)] = 5000,
        offset: Annotated[int, Query(ge=0, le=10**7)] = 0,
    ) -> Response:
        """The last 14 days against the same season in earlier years, against neighbours and against the weather."""
        with store.read() as db:
            status, counts = drift.status(db), drift.station_counts(db)
            tests = drift.tests(
                db, limit, offset, station=station, variable=variable, kind=kind, test=test, drifted=drifted
            )
        variables: list[VariableDrift] = [
            {
                "variable": name,
                "tested": tested,
                "drifted": moved,
                "alone": alone,
                "network_since": stamp_if(status.network_since.get(name)),
            }
            for name, tested, moved, alone in counts
        ]
        return json({"at": stamp_if(status.at), "replay": replay, "variables": variables, "tests": tests})

    @routes.get("/drift/distributions", response_model=DistributionsReply, responses=documented(404))
    def get_distributions(station: Word, variable: Word) -> Response:
        """The two distributions that the tests compared. An error is the logarithm of measured ÷ forecast."""
        with store.read() as db:
            found = drift.views(db, "distributions", variable, station)
        if not found:
            raise HTTPException(404, f"Station {station!r} has too little {variable!r} to compare.")
        unit = VARIABLES[variable].unit if variable in VARIABLES else None
        return json({"station": station, "variable": variable, "unit": unit, **found[station]})

    @routes.get("/drift/annual", response_model=AnnualReply)
    def get_annual_drift(
        variable: Word,
        test: DistributionTest = "jensen_shannon",
        station: Word | None = None,
        limit: Annotated[int, Query(ge=1, le=10_000)] = 200,
    ) -> Response:
        """Each year against each other, with the stations ranked."""
        with store.read() as db:
            at, found = drift.status(db).annual_at, drift.views(db, "annual", variable, station)
        ranked: list[StationYears] = [
            {"station": name, "drift": annual_size(annual[test], test), "pairs": annual[test]}
            for name, annual in found.items()
        ]
        ranked.sort(key=lambda each: (-each["drift"], each["station"]))
        years = sorted(set(chain.from_iterable(pair["years"] for each in ranked for pair in each["pairs"])))
        return json(
            {"at": stamp_if(at), "variable": variable, "test": test, "years": years, "stations": ranked[:limit]}
        )

    @routes.get("/skill", response_model=SkillReply, responses=documented(404))
    async def get_skill(
        station: Annotated[str | None, Query(description="By default, the whole network.")] = None,
        days: Annotated[int, Query(ge=1, le=scores.LONGEST_DAYS, description="Before today, in UTC.")] = 30,
    ) -> Response:
        """How the issued forecasts have fared, beside persistence and CAMS."""
        overview = await service.overview()
        chosen = overview.station(station).id if station is not None else scores.NETWORK
        start = floor_hour(overview.now).replace(hour=0) - days * DAY

        def read() -> dict[str, PollutantSkill]:
            with store.read() as db:
                daily = scores.daily_sums(db, chosen, start)
            total = sum(daily.values(), np.zeros(skill.SHAPE))
            return {
                name: {
                    **overall,
                    "by_lead": [skill.score(sums) for sums in total[..., column].T],
                    "by_day": [
                        {"date": day.date().isoformat(), **each}
                        for day, sums in daily.items()
                        if (each := skill.score(sums[..., column].sum(1)))
                    ],
                }
                for column, name in enumerate(POLLUTANTS)
                if (overall := skill.score(total[..., column].sum(1)))
            }

        about = {"station": station, "replay": replay, "start": stamp(start), "units": CONCENTRATION}
        return json({**about, "pollutants": await run_in_threadpool(read)})

    return routes
