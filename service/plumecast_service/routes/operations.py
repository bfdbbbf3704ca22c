"""Models, health and metrics."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from plumecast_core.hours import stamp, stamp_if
from plumecast_core.replies import ModelId, ModelReply, Reply, Stamp
from plumecast_core.store import models
from plumecast_service.context import Service, json
from plumecast_service.overview import Overview
from plumecast_service.problems import documented


class ReplayReply(Reply):
    name: str
    start: Stamp
    end: Stamp


class JobReply(Reply):
    hour: Stamp
    status: Literal["running", "done", "failed", "interrupted"]
    progress: float | None
    error: str | None


class FeedReply(Reply):
    succeeded_at: Stamp | None
    """The last poll without any problem."""
    problems: list[str]
    empty: list[str]
    """Variables that the source has no values of."""


class HealthReply(Reply):
    status: Literal["ok", "starting", "degraded"]
    problems: list[str]
    now: Stamp
    """In a replay, the replay's time."""
    replay: ReplayReply | None
    model: ModelId | None
    backend: Annotated[str | None, Field(examples=["onnx-cpu"])]
    """The one that made the newest forecasts."""
    issued_at: Stamp | None
    database: Literal["up", "down"]
    redis: Literal["up", "down", "off"]
    jobs: dict[str, JobReply]
    feeds: dict[str, FeedReply]


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["Operations"])
    deployment = service.deployment

    async def health(overview: Overview) -> HealthReply:
        redis = await run_in_threadpool(deployment.cache.status)
        newest, replay = max(overview.latest.values(), default=None), overview.replay
        problems = [
            f"The {run.job} job failed. {run.error}" for run in overview.runs.values() if run.status == "failed"
        ]
        feeds: dict[str, FeedReply] = {
            name: {
                "succeeded_at": stamp_if(feed.succeeded_at),
                "problems": feed.problems + feed.backfill_problems,
                "empty": feed.empty,
            }
            for name, feed in overview.feeds.items()
        }
        problems += [f"Feed {name}: {feed['problems'][0]}" for name, feed in feeds.items() if feed["problems"]]
        if not overview.database_up:
            problems.append("The database is not answering.")
        elif overview.scheduler_up is False:
            problems.append("No scheduler is running, or the database takes no writes.")
        if overview.damaged:
            problems.append(f"Model {overview.damaged} is damaged, and has been taken out of service.")
        problems += overview.degraded
        if redis == "down":
            problems.append("Redis is not answering.")
        if newest and overview.is_old(newest):
            problems.append(f"The newest forecast is from {stamp(newest)}.")
        return {
            "status": "degraded" if problems else "ok" if newest else "starting",
            "problems": problems,
            "now": stamp(overview.now),
            "replay": {"name": replay.name, "start": stamp(replay.start), "end": stamp(replay.end)} if replay else None,
            "model": overview.model,
            "backend": overview.backend,
            "issued_at": stamp_if(newest),
            "database": "up" if overview.database_up else "down",
            "redis": redis,
            "feeds": feeds,
            "jobs": {
                job: {
                    "hour": stamp(run.hour),
                    "status": run.status,
                    "progress": run.progress,
                    "error": run.error,
                }
                for job, run in overview.runs.items()
            },
        }

    @routes.get("/v1/models", response_model=list[ModelReply], responses=documented(503))
    def list_models() -> Response:
        """Stored models, newest first."""
        with deployment.store.read() as db:
            return json(models.listing(db))

    @routes.get("/healthz", response_model=HealthReply)
    async def get_health() -> Response:
        """200 while the process is alive. The body says how the service is."""
        return json(await health(await service.overview()))

    @routes.get("/readyz", response_model=HealthReply, responses=documented(503))
    async def get_readiness() -> Response:
        """200 once there is a forecast to serve."""
        overview = await service.overview()
        if not overview.latest:
            raise overview.not_ready()
        return json(await health(overview))

    @routes.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def get_metrics() -> Response:
        """For Prometheus."""
        text = await run_in_threadpool(service.metrics.exposition, deployment, await service.overview())
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return routes
