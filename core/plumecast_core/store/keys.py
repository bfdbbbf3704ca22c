"""API keys. Only a hash is stored, so a copy of the database grants nothing."""

import hashlib
import secrets
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from plumecast_core.errors import PlumecastError
from plumecast_core.store import tables
from plumecast_core.store.sql import insert

Scope = Literal["ingest", "alerts", "admin"]
table = tables.api_keys


class Key(NamedTuple):
    name: str
    scope: Scope
    created_at: datetime
    revoked_at: datetime | None


def create(db: Connection, name: str, scope: Scope, now: datetime) -> str:
    secret = f"pc_{secrets.token_urlsafe(32)}"
    row = {"name": name, "scope": scope, "sha256": _hashed(secret), "created_at": now}
    if not db.scalar(insert(db, table).values(row).on_conflict_do_nothing().returning(table.c.name)):
        raise PlumecastError(f"The name {name!r} is taken. `plumecast keys list` shows the keys.")
    return secret


def find(db: Connection, secret: str) -> Key | None:
    query = select(*table.c[Key._fields]).where(table.c.sha256 == _hashed(secret), table.c.revoked_at.is_(None))
    return Key(*row) if (row := db.execute(query).first()) else None


def listing(db: Connection) -> list[Key]:
    return [Key(*row) for row in db.execute(select(*table.c[Key._fields]).order_by(table.c.created_at))]


def revoke(db: Connection, name: str, now: datetime) -> None:
    if not db.execute(
        table.update().where(table.c.name == name, table.c.revoked_at.is_(None)).values(revoked_at=now)
    ).rowcount:
        raise PlumecastError(f"No key called {name!r} is in use. `plumecast keys list` shows them.")


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()  # 256 random bits need no slow hash
