"""The workbench. Anyone may read what the workers have found; only an admin key gives them work."""

from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, HTTPException, Path, Query, Response
from sqlalchemy import Connection

from plumecast_core.errors import Conflict, NotFound
from plumecast_core.hours import HORIZON, floor_hour, stamp
from plumecast_core.replies import Reply, Stamp
from plumecast_core.store import experiments, models
from plumecast_core.variables import Pollutant
from plumecast_core.workbench import Exploration, Frames, Plan, RunReport, RunSummary, Status
from plumecast_service.access import documented_body, json_body, needs_key
from plumecast_service.context import Service, json
from plumecast_service.problems import documented
from plumecast_service.run_maps import MapsReply, maps

RunId = Annotated[int, Path(ge=1, lt=2**31)]


class ExplorationReply(Reply):
    status: Status | None
    """Of the newest. Null until the first model has been trained."""
    error: str | None
    found: Exploration | None
    """The newest that is done."""


class RunReply(Reply):
    id: int
    plan: Plan
    as_of: Stamp
    """The record is read as it stood then. Runs that share this time are tested on the same hours."""
    status: Status
    progress: float
    error: str | None
    summary: RunSummary | None
    serving: bool


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1/workbench", tags=["Workbench"], responses=documented(404, 422, 503))
    store = service.deployment.store

    def switched_on() -> None:
        if not service.deployment.settings.web.workbench:
            raise Conflict("The workbench is switched off by the setting web.workbench.")

    checks = [Depends(needs_key(store, "admin")), Depends(switched_on)]
    writes = APIRouter(dependencies=checks, responses=documented(401, 403, 409))

    def stored(number: int, name: str, pollutant: str) -> bytes:
        with store.read() as db:
            status, content = experiments.run(db, number).status, experiments.part(db, number, name)
        if content is None:
            raise NotFound(f"Run {number} is {status}, and has no such result for {pollutant}.")
        return content

    @lru_cache(maxsize=8)
    def frames(number: int, pollutant: str, forecast: int) -> Frames:
        found: Frames = orjson.loads(stored(number, f"frames/{pollutant}/{forecast}", pollutant))
        return found

    @routes.get("/exploration", response_model=ExplorationReply)
    def get_exploration() -> Response:
        """The record's distributions and correlations, and what a run can be built from."""
        with store.read() as db:
            return json(_exploration(db))

    @routes.get("/runs", response_model=list[RunReply])
    def list_runs() -> Response:
        """Newest first."""
        with store.read() as db:
            serving = models.serving(db).current
            return json([_described(each, serving) for each in experiments.runs(db)])

    @routes.get("/runs/{id}/report", response_model=RunReport)
    def get_run_report(id: RunId, pollutant: Pollutant) -> Response:
        """A finished run's errors, and what its model looks at."""
        return Response(stored(id, f"report/{pollutant}", pollutant), media_type="application/json")

    @routes.get("/runs/{id}/maps", response_model=MapsReply)
    def get_run_maps(
        id: RunId,
        pollutant: Pollutant,
        forecast: Annotated[int, Query(ge=0, le=99, description="Its place among the report's `forecasts`.")] = 0,
        lead: Annotated[int, Query(ge=1, le=HORIZON)] = 1,
    ) -> Response:
        """One hour of one tested forecast, at the stations and on a grid."""
        with store.read() as db:
            plan = experiments.run(db, id).plan
        assert plan
        return json(maps(frames(id, pollutant, forecast), lead, plan.interpolation))

    @writes.post("/exploration", response_model=ExplorationReply, status_code=202)
    def renew_exploration() -> Response:
        """Explores the record as it stands now. Later runs are trained and tested on that."""
        with store.write(lock="workbench") as db:
            experiments.enqueue(db, None, floor_hour(store.now(db)))
            return json(_exploration(db), status=202)

    @writes.post(
        "/runs",
        response_model=RunReply,
        status_code=202,
        openapi_extra=documented_body(Plan),
        responses=documented(413, 415),
    )
    def start_run(plan: Annotated[Plan, Depends(json_body(Plan))]) -> Response:
        """Queues a run. If the same plan is waiting or done on the same record, that run is the answer."""
        with store.write(lock="workbench") as db:
            if not (done := _explored(db)):
                raise Conflict("The record has not been explored yet, so there is nothing to build on.")
            _check(plan, done[1])
            queued = experiments.enqueue(db, plan, done[0].as_of)
            return json(_described(queued, models.serving(db).current), status=202)

    @writes.post("/runs/{id}/cancel", response_model=RunReply)
    def cancel_run(id: RunId) -> Response:
        with store.write(lock="workbench") as db:
            experiments.cancel(db, id)
            return json(_described(experiments.run(db, id), None))

    @writes.post("/runs/{id}/promote", response_model=RunReply)
    def promote_run(id: RunId) -> Response:
        """Its model is pinned, and serves from the next issue on. `plumecast models rollback` undoes this."""
        with store.write(lock="serving") as db:
            experiments.promote(db, id, store.clock())
            return json(_described(experiments.run(db, id), models.serving(db).current))

    routes.include_router(writes)
    return routes


def _explored(db: Connection) -> tuple[experiments.Experiment, Exploration] | None:
    for each in experiments.explorations(db):
        if content := experiments.part(db, each.id, "exploration"):
            return each, orjson.loads(content)
    return None


def _exploration(db: Connection) -> ExplorationReply:
    newest, done = next(iter(experiments.explorations(db)), None), _explored(db)
    return {
        "status": newest.status if newest else None,
        "error": newest.error if newest else None,
        "found": done[1] if done else None,
    }


def _check(plan: Plan, found: Exploration) -> None:
    names = [each["name"] for each in found["models"]]
    if plan.model not in names:
        raise HTTPException(422, f"model: choose from {', '.join(names)}.")
    if lacking := [name for name in plan.inputs if name not in found["inputs"]]:
        raise HTTPException(422, f"inputs: the record has no {lacking[0]}; it has {', '.join(found['inputs'])}.")


def _described(run: experiments.Experiment, serving: str | None) -> dict[str, object]:
    return run.model_dump(include=set(RunReply.__annotations__)) | {
        "as_of": stamp(run.as_of),
        "serving": bool(run.summary and run.summary["model"] == serving),
    }
