"""The workbench's queue and results. An experiment is a run of a plan, or with no plan an exploration."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    select,
)

from plumecast_core.errors import Conflict, NotFound
from plumecast_core.store import models
from plumecast_core.store.tables import Time, metadata
from plumecast_core.workbench import Plan, RunSummary, Status

LEASE = timedelta(minutes=3)  # of silence, after which a worker counts as dead
ATTEMPTS = 2  # a run that has twice killed its worker is not tried again
MOST_WAITING, RUNS_KEPT = 8, 30
UNFINISHED = ("queued", "running")

table = Table(
    "experiments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("plan", JSON(none_as_null=True)),
    Column("as_of", Time, nullable=False),  # the record is read as it stood then
    Column("status", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("progress", Double, nullable=False),
    Column("seen_at", Time),
    Column("error", Text),
    Column("summary", JSON(none_as_null=True)),
    Column("listing", JSON(none_as_null=True)),  # its bundle's entry among the models, once it is promoted
)

parts = Table(
    "experiment_parts",
    metadata,
    Column("experiment", Integer, ForeignKey("experiments.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

_IS_RUN = table.c.plan.is_not(None)


class Experiment(BaseModel, frozen=True):
    id: int
    plan: Plan | None
    as_of: datetime
    status: Status
    attempt: int
    progress: float
    error: str | None
    summary: RunSummary | None
    listing: dict[str, Any] | None


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Experiment]:
    """Newest first."""
    rows = db.execute(select(table).where(*conditions).order_by(table.c.id.desc())).mappings()
    return [Experiment.model_validate(dict(row)) for row in rows]


def runs(db: Connection) -> list[Experiment]:
    return _where(db, _IS_RUN)


def run(db: Connection, number: int) -> Experiment:
    if not (found := _where(db, _IS_RUN, table.c.id == number)):
        raise NotFound(f"There is no run {number}. GET /v1/workbench/runs lists them.")
    return found[0]


def explorations(db: Connection) -> list[Experiment]:
    return _where(db, ~_IS_RUN)


def part(db: Connection, number: int, name: str) -> bytes | None:
    content: bytes | None = db.scalar(select(parts.c.content).where(parts.c.experiment == number, parts.c.name == name))
    return content


def enqueue(db: Connection, plan: Plan | None, as_of: datetime) -> Experiment:
    """The same work is never done twice. Hold the "workbench" lock, here and for every other change."""
    everything = _where(db)
    for each in everything:
        same = each.plan == plan and (each.as_of == as_of or (not plan and each.status in UNFINISHED))
        if same and each.status not in ("failed", "cancelled"):
            return each
    if plan and sum(each.status in UNFINISHED for each in everything) >= MOST_WAITING:
        raise Conflict(f"{MOST_WAITING} runs are waiting already. Cancel one, or let one finish.")
    row = {"plan": plan and plan.model_dump(), "as_of": as_of, "status": "queued", "attempt": 0, "progress": 0}
    return _where(db, table.c.id == db.scalar(table.insert().values(row).returning(table.c.id)))[0]


def next_due(db: Connection, now: datetime) -> Experiment | None:
    """The oldest that is unfinished, unless a worker has one in hand: they run one at a time."""
    if _where(db, table.c.status == "running", table.c.seen_at > now - LEASE):
        return None
    return next(reversed(_where(db, table.c.status.in_(UNFINISHED))), None)


def claim(db: Connection, now: datetime) -> Experiment | None:
    if not (due := next_due(db, now)):
        return None
    if due.attempt >= ATTEMPTS:
        _change(db, due.id, status="failed", error="Its worker died each time; it may need more memory.")
        return claim(db, now)
    _change(db, due.id, status="running", attempt=due.attempt + 1, progress=0, seen_at=now)
    return _where(db, table.c.id == due.id)[0]


def update(db: Connection, claimed: Experiment, **changes: Any) -> bool:
    """False if it has been cancelled, or taken over by another worker."""
    held = table.c.id == claimed.id, table.c.status == "running", table.c.attempt == claimed.attempt
    return db.execute(table.update().where(*held).values(changes)).rowcount > 0


def finish(db: Connection, claimed: Experiment, results: Mapping[str, bytes], **changes: Any) -> None:
    if update(db, claimed, status="done", progress=1, **changes):
        db.execute(
            parts.insert(), [{"experiment": claimed.id, "name": name, "content": results[name]} for name in results]
        )
        old = [each.id for each in runs(db)[RUNS_KEPT:] if each.status not in UNFINISHED]
        old += [each.id for each in explorations(db) if not claimed.plan and each.id < claimed.id]
        db.execute(parts.delete().where(parts.c.experiment.in_(old)))
        db.execute(table.delete().where(table.c.id.in_(old)))


def cancel(db: Connection, number: int) -> None:
    if (status := run(db, number).status) in ("done", "failed"):
        raise Conflict(f"Run {number} has ended already, as {status}.")
    _change(db, number, status="cancelled")


def bundle_parts(files: models.Files) -> dict[str, bytes]:
    return {"manifest": files.manifest.encode(), "weights": files.weights} | (
        {"onnx": files.onnx} if files.onnx else {}
    )


def promote(db: Connection, number: int, now: datetime) -> None:
    """Only now does its bundle join the models. Hold the "serving" lock."""
    found = run(db, number)
    manifest, weights, onnx = (part(db, number, name) for name in models.Files._fields)
    if not (found.summary and found.listing and manifest and weights):
        cause = "is a baseline, which cannot be served" if found.summary else f"is {found.status}, and has no model"
        raise Conflict(f"Run {number} {cause}.")
    models.add(db, found.summary["model"], models.Files(manifest.decode(), weights, onnx), found.listing, now)
    models.promote(db, found.summary["model"], pin=True)


def _change(db: Connection, number: int, **changes: Any) -> None:
    db.execute(table.update().where(table.c.id == number).values(changes))
