"""Measurements that a city's own sensors push."""

import csv
import io
import re
import tempfile
from pathlib import Path
from typing import Annotated, Literal

import orjson
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plumecast_core.errors import PlumecastError
from plumecast_core.files.options import FileOptions
from plumecast_core.files.report import Report
from plumecast_core.files.table import Table
from plumecast_core.importing import store_table
from plumecast_core.replies import Reply
from plumecast_core.store import stations
from plumecast_service.access import limited_body, needs_key
from plumecast_service.context import Service, json
from plumecast_service.problems import documented

MAX_FIELDS = 100
_EXAMPLE = {"station": "MY1", "time": "2027-01-02T09:00:00Z", "no2": 61.5, "o3": 12}
_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": {"type": "array", "items": {"type": "object"}}, "example": [_EXAMPLE]},
        "text/csv": {
            "schema": {"type": "string"},
            "example": "station,time,no2,o3\nMY1,2027-01-02T09:00:00Z,61.5,12\n",
        },
    },
}


class PushReply(Reply):
    rows: int
    stored: int
    """Hourly values that were new or changed."""
    impossible: int
    """Stored, but flagged and kept from the model."""
    units: dict[str, str]
    skipped: dict[str, int]
    """By cause."""
    skipped_columns: dict[str, str]


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Stations"])
    store = service.deployment.store

    def stored(content: bytes, options: FileOptions, verified: bool) -> Report:
        with tempfile.TemporaryDirectory(prefix="plumecast-") as folder:
            file = Path(folder) / "body.csv"
            file.write_bytes(_as_csv(content) if content.lstrip().startswith((b"[", b"{")) else content)
            with Table(file, options, "The body") as table, store.write(lock="observations") as db:
                if unknown := sorted(set(table.report.stations) - {station.id for station in stations.load(db)}):
                    raise PlumecastError(f"There is no station {unknown[0]!r}. `plumecast stations add` adds one.")
                return store_table(db, table, "push", store.clock(), verified=verified, piecemeal=True)

    @routes.post(
        "/observations",
        response_model=PushReply,
        responses=documented(401, 403, 409, 413, 415, 422, 503),
        dependencies=[Depends(needs_key(store, "ingest"))],
        openapi_extra={"requestBody": _BODY},
    )
    async def push_observations(
        request: Request,
        station: Annotated[str | None, Query(description="For a body with no station column.")] = None,
        timezone: Annotated[str | None, Query(description="For times that carry no zone.")] = None,
        stamps: Literal["start", "end"] | None = None,
        dates: Literal["dmy", "mdy"] | None = None,
        decimal: Literal["point", "comma"] | None = None,
        verified: bool = False,
    ) -> Response:
        """Rows as JSON or CSV, wide or long. All are stored or none; sending twice changes nothing."""
        if service.deployment.settings.data:
            raise HTTPException(409, "A replay takes its measurements from its data folder alone.")
        options = FileOptions(station=station, timezone=timezone, stamps=stamps, dates=dates, decimal=decimal)
        try:
            report = await run_in_threadpool(stored, await limited_body(request), options, verified)
        except PlumecastError as error:
            raise HTTPException(422, re.sub(r"--(\w+) ", r"?\1=", str(error))) from None
        return json({name: getattr(report, name) for name in PushReply.__annotations__})

    return routes


def _as_csv(content: bytes) -> bytes:
    """So that JSON rows follow the very rules of a file."""
    try:
        parsed = orjson.loads(content)
    except orjson.JSONDecodeError as error:
        raise PlumecastError(f"The body is not valid JSON: {error}.") from None
    rows = parsed.get("observations", [parsed]) if isinstance(parsed, dict) else parsed
    if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
        raise PlumecastError("The body must be a list of objects, one for each row.")
    names = list(dict.fromkeys(name for row in rows for name in row))
    if len(names) > MAX_FIELDS:
        raise PlumecastError(f"The rows may have {MAX_FIELDS} different fields at most.")
    text = io.StringIO()
    writer = csv.DictWriter(text, names)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()
