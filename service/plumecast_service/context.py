"""What routes share: the service's parts, common parameters, and the way a reply is sent."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

import orjson
from fastapi import Path, Query, Request, Response
from pydantic import AfterValidator, StringConstraints

from plumecast_core.deployment import Deployment
from plumecast_service.metrics import Metrics
from plumecast_service.overview import Overview, Watch
from plumecast_service.results import Body, Results

LIVE_MAX_AGE = 60  # seconds


@dataclass(frozen=True)
class Service:
    deployment: Deployment
    overview: Watch
    results: Results
    metrics: Metrics


def _utc(time: datetime) -> datetime:
    if not 1900 <= time.year <= 2200:
        raise ValueError("must lie between the years 1900 and 2200")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _whole_hour(time: datetime) -> datetime:
    if time.minute or time.second or time.microsecond:
        raise ValueError("must be the start of an hour in UTC")
    return time


Time = Annotated[datetime, AfterValidator(_utc)]
Hour = Annotated[Time, AfterValidator(_whole_hour)]
IssuedAt = Annotated[Hour | None, Query(description="An earlier issue. By default, the newest.")]
Word = Annotated[str, StringConstraints(pattern=r"^[^\x00]+$", max_length=100)]  # that may reach a query
StationId = Annotated[str, Path(examples=["MY1"])]


def json(content: Any, media_type: str = "application/json", status: int = 200) -> Response:
    """The content is built to its reply type, which mypy and the tests check, so it is not validated again."""
    return Response(orjson.dumps(content), status, media_type=media_type)


def cacheable(request: Request, overview: Overview, body: Body) -> Response:
    headers = {
        "ETag": body.etag,
        "Cache-Control": f"public, max-age={0 if overview.replay else LIVE_MAX_AGE}",
    }
    if body.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body.content, headers=headers, media_type="application/json")
