"""Who is to be told. Hold the "alerts" lock to write."""

import base64
import hashlib
import secrets
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, select

from plumecast_core.alerts.addresses import origin
from plumecast_core.alerts.settings import Alerts, Channel, Interest, Webhook
from plumecast_core.errors import Conflict, NotFound
from plumecast_core.store.alert_tables import deliveries
from plumecast_core.store.alert_tables import subscriptions as table
from plumecast_core.store.sql import insert

MAX_SUBSCRIPTIONS = 500
SETTINGS = "settings."  # before the name of one that the settings hold


class Subscription(NamedTuple):
    name: str
    kind: Literal["webhook", "channel"]
    address: str
    interest: Interest
    created_at: datetime
    ended_at: datetime | None
    ended_because: str | None


def listing(db: Connection, *, ended: bool = False) -> list[Subscription]:
    query = select(*table.c[Subscription._fields]).order_by(table.c.created_at, table.c.name)
    rows = db.execute(query if ended else query.where(table.c.ended_at.is_(None)))
    return [Subscription(**{**row._asdict(), "interest": Interest(**row.interest)}) for row in rows]


def require(db: Connection, name: str, *, ended: bool = False) -> Subscription:
    for each in listing(db, ended=ended):
        if each.name == name:
            return each
    raise NotFound(f"There is no subscription called {name[:80]!r}{'' if ended else ' in use'}.")


def add(db: Connection, name: str | None, url: str, interest: Interest, now: datetime) -> tuple[Subscription, str]:
    """Also returns its signing secret. The name of one that has ended can be used again."""
    name = name or f"wh-{secrets.token_hex(4)}"
    names = [each.name for each in listing(db)]
    if name in names:
        raise Conflict(f"The name {name!r} is taken.")
    if len(names) >= MAX_SUBSCRIPTIONS:
        raise Conflict(f"There can be {MAX_SUBSCRIPTIONS} subscriptions at most.")
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    _save(db, name, interest, now, kind="webhook", address=origin(url), url=url, secret=secret)
    return require(db, name), secret


def remove(db: Connection, name: str, now: datetime) -> None:
    if require(db, name).name.startswith(SETTINGS):
        raise Conflict(f"{name} is in the settings file; remove it there.")
    end(db, name, "It was removed.", now)


def end(db: Connection, name: str, because: str, now: datetime) -> None:
    ended = {"ended_at": now, "ended_because": because, "url": None, "secret": None}
    db.execute(table.update().where(table.c.name == name).values(ended))
    waiting = deliveries.c.subscription == name, deliveries.c.status == "pending"
    db.execute(deliveries.update().where(*waiting).values(status="dropped"))


def in_settings(settings: Alerts, replay: bool) -> dict[str, Webhook | Channel]:
    targets: dict[str, Webhook | Channel] = {**settings.webhooks, **settings.channels}
    return {SETTINGS + name: each for name, each in targets.items() if settings.notify_in_replay or not replay}


def follow_settings(db: Connection, settings: Alerts, replay: bool, now: datetime, only_add: bool = False) -> None:
    """One that its receiver has ended stays so until its settings change."""
    wanted = in_settings(settings, replay)
    known = dict(db.execute(select(table.c.name, table.c.fingerprint).where(table.c.fingerprint.is_not(None))).all())
    if only_add:  # for a shell, whose settings may not be the service's
        wanted = {name: target for name, target in wanted.items() if name not in known}
    for name in () if only_add else known.keys() - wanted.keys():
        end(db, name, "It is no longer in the settings.", now)
        db.execute(table.update().where(table.c.name == name).values(fingerprint=None))
    for name, target in wanted.items():
        url, kind = target.url.get_secret_value(), "webhook" if isinstance(target, Webhook) else "channel"
        # A chat URL has its token where the host would be, and a hash of a short password can be reversed.
        address = origin(url) if kind == "webhook" else f"{url.partition('://')[0][:20]}://"
        seen = f"{url if kind == 'webhook' else address} {target.model_dump_json()}"
        if known.get(name) != (fingerprint := hashlib.sha256(seen.encode()).hexdigest()):
            _save(db, name, target, now, kind=kind, address=address, fingerprint=fingerprint)


def webhook(db: Connection, name: str) -> Webhook | None:
    row = db.execute(select(table.c.url, table.c.secret).where(table.c.name == name)).one()
    return Webhook(url=row.url, secret=row.secret) if row.url else None


def _save(db: Connection, name: str, interest: Interest, now: datetime, **columns: Any) -> None:
    columns |= {"interest": interest.model_dump(include=set(Interest.model_fields)), "created_at": now}
    columns |= dict.fromkeys(("ended_at", "ended_because", "busy_until"))
    statement = insert(db, table).values(name=name, **columns)
    db.execute(statement.on_conflict_do_update(index_elements=["name"], set_=columns))
