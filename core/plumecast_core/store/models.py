"""Stored model bundles, and which one serves."""

from datetime import datetime
from typing import Any, NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, select

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import stamp
from plumecast_core.replies import ModelReply
from plumecast_core.store import state, tables
from plumecast_core.store.sql import insert

table = tables.models


class Files(NamedTuple):
    manifest: str
    weights: bytes
    onnx: bytes | None


class Serving(BaseModel, frozen=True):
    lineage: list[str] = []  # promoted models, oldest first; a rollback takes the last one off
    pinned: bool = False  # by an operator, so that training does not replace it
    damaged: str | None = None  # why this one serves, until the next promotion

    @property
    def current(self) -> str | None:
        return self.lineage[-1] if self.lineage else None


def add(db: Connection, model: str, files: Files, summary: dict[str, Any], now: datetime) -> None:
    row = {"id": model, "created_at": now, "summary": summary, **files._asdict()}
    # The id is a hash of the weights, so this changes nothing unless what is stored is damaged.
    db.execute(insert(db, table).values(row).on_conflict_do_update(index_elements=["id"], set_=files._asdict()))


def files(db: Connection, model: str) -> Files:
    row = db.execute(select(table.c.manifest, table.c.weights, table.c.onnx).where(table.c.id == model)).first()
    if not row:
        raise PlumecastError(f"There is no model {model!r}. `plumecast models list` shows them.")
    return Files(*row)


def listing(db: Connection) -> list[ModelReply]:
    """Newest first."""
    now = serving(db)
    rows = db.execute(select(table.c.id, table.c.created_at, table.c.summary).order_by(table.c.number.desc()))
    return [
        {
            "id": model,
            "current": model == now.current,
            "pinned": model == now.current and now.pinned,
            "created_at": stamp(created_at),
            **summary,
        }  # type: ignore[typeddict-item]
        for model, created_at, summary in rows
    ]


def serving(db: Connection) -> Serving:
    return Serving.model_validate(state.get(db, "serving") or {})


def promote(db: Connection, model: str, *, pin: bool) -> None:
    """Hold the "serving" lock, here and below."""
    before = serving(db)
    lineage = before.lineage if before.current == model else [*before.lineage, model]
    state.put(db, "serving", Serving(lineage=lineage, pinned=pin).model_dump())


def withdraw(db: Connection, model: str) -> None:
    """Takes a damaged model out of service."""
    before = serving(db)
    if model in before.lineage:
        state.put(
            db,
            "serving",
            Serving(lineage=[each for each in before.lineage if each != model], damaged=model).model_dump(),
        )


def roll_back(db: Connection) -> str:
    lineage = serving(db).lineage[:-1]
    if not lineage:
        raise PlumecastError("No model served before this one, so there is nothing to roll back to.")
    state.put(db, "serving", Serving(lineage=lineage, pinned=True).model_dump())
    return lineage[-1]
