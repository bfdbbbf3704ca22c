"""Messages and their deliveries. A message is written in the transaction of the change that it tells of."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple, get_args

import orjson
from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from plumecast_core.hours import HORIZON, HOUR, stamp, stamp_if
from plumecast_core.replies import Reply, Stamp
from plumecast_core.store.alert_tables import deliveries, messages, subscriptions

LIFETIME = HORIZON * HOUR  # by then the forecast behind a message has run out
DeliveryStatus = Literal["pending", "delivered", "expired", "dropped"]


class Message(NamedTuple):
    number: int
    id: str
    episode: str
    type: str
    at: datetime
    public: bool
    body: str


class Attempt(Reply):
    at: Stamp
    outcome: str
    """Such as "HTTP 200", or why no answer came."""


class Delivery(Reply):
    subscription: str
    message: str
    """The `webhook-id`, which every attempt repeats."""
    type: str
    episode: str
    status: DeliveryStatus
    """`dropped`: its subscription ended first."""
    created_at: Stamp
    next_attempt_at: Stamp | None
    attempts: list[Attempt]


class Claim(NamedTuple):
    subscription: str
    message: Message
    attempts: list[Attempt]


def post(
    db: Connection, episode: str, type: str, data: Any, at: datetime, to: Iterable[str], clock: datetime
) -> Message:
    """`at` is the service's time, and `clock` the wall's."""
    body = orjson.dumps({"type": type, "timestamp": stamp(at), "data": data}).decode()
    row = {"id": f"msg_{secrets.token_hex(12)}", "episode": episode, "type": type, "at": at, "body": body}
    statement = messages.insert().values(**row, public=data.get("public", False)).returning(messages)
    message = Message._make(db.execute(statement).one())
    waiting = {"message": message.number, "episode": episode, "status": "pending", "attempts": []}
    if rows := [{"subscription": name, "created_at": clock, "due_at": clock, **waiting} for name in to]:
        db.execute(deliveries.insert(), rows)
    return message


def told_of(db: Connection, episode: str) -> set[str]:
    query = select(deliveries.c.subscription).join(messages).where(messages.c.episode == episode)
    return set(db.scalars(query.distinct()))


def of_episode(db: Connection, episode: str) -> list[Message]:
    return _messages(db, messages.c.episode == episode)


def public_since(db: Connection, since: datetime) -> list[Message]:
    return _messages(db, messages.c.public & (messages.c.at > since))


def public_history(db: Connection, message: str) -> list[Message]:
    """A public message, after the earlier ones of its episode."""
    found = _messages(db, messages.c.public & (messages.c.id == message))
    return [each for last in found for each in of_episode(db, last.episode) if each.number <= last.number]


def _messages(db: Connection, condition: ColumnElement[bool]) -> list[Message]:
    return [Message(*row) for row in db.execute(select(messages).where(condition).order_by(messages.c.number))]


def _next_in_line(now: datetime) -> ColumnElement[bool]:
    """Each subscriber gets an episode's messages in order."""
    earlier = deliveries.alias()
    waits = select(1).where(
        earlier.c.status == "pending",
        earlier.c.subscription == deliveries.c.subscription,
        earlier.c.episode == deliveries.c.episode,
        earlier.c.message < deliveries.c.message,
    )
    return and_(deliveries.c.status == "pending", deliveries.c.due_at <= now, ~waits.exists())


def _free(now: datetime) -> ColumnElement[bool]:
    return or_(subscriptions.c.busy_until.is_(None), subscriptions.c.busy_until <= now)


def waiting_subscriptions(db: Connection, now: datetime) -> list[str]:
    query = select(deliveries.c.subscription).join(subscriptions).where(_next_in_line(now), _free(now))
    return list(db.scalars(query.distinct()))


def claim(db: Connection, subscription: str, now: datetime, lease: timedelta) -> Claim | None:
    """Takes a subscriber's next message. Nobody else sends to it until `settle`, or until the lease ends."""
    own, this = deliveries.c.subscription == subscription, subscriptions.c.name == subscription
    if not db.execute(subscriptions.update().where(this, _free(now)).values(busy_until=now + lease)).rowcount:
        return None
    outlived = deliveries.c.status == "pending", deliveries.c.created_at <= now - LIFETIME
    db.execute(deliveries.update().where(own, *outlived).values(status="expired"))
    query = select(messages, deliveries.c.attempts).join(deliveries).where(own, _next_in_line(now))
    if row := db.execute(query.order_by(messages.c.number).limit(1)).first():
        return Claim(subscription, Message(*row[:-1]), row.attempts)
    db.execute(subscriptions.update().where(this).values(busy_until=None))
    return None


def settle(
    db: Connection, claim: Claim, outcome: str, now: datetime, retry_at: datetime | None, pause: bool = False
) -> None:
    """With no `retry_at`, it was delivered. A `pause` holds back the subscriber's other messages too."""
    free = subscriptions.update().where(subscriptions.c.name == claim.subscription)
    db.execute(free.values(busy_until=retry_at if pause else None))
    this = deliveries.c.subscription == claim.subscription, deliveries.c.message == claim.message.number
    result: dict[str, object] = {"due_at": retry_at} if retry_at else {"status": "delivered"}
    if retry_at and claim.message.type == "test":  # whoever asked is waiting for the answer
        result = {"status": "expired"}
    attempts = [*claim.attempts, {"at": stamp(now), "outcome": outcome}]
    db.execute(deliveries.update().where(*this).values(**result, attempts=attempts))


def delivery_log(
    db: Connection, limit: int, subscription: str | None = None, episodes: Iterable[str] | None = None
) -> list[Delivery]:
    """Newest first."""
    query = select(deliveries, messages.c.id, messages.c.type).join(messages)
    if subscription:
        query = query.where(deliveries.c.subscription == subscription)
    if episodes is not None:
        query = query.where(messages.c.episode.in_(episodes))
    return [
        {
            "subscription": row.subscription,
            "message": row.id,
            "type": row.type,
            "episode": row.episode,
            "status": row.status,
            "created_at": stamp(row.created_at),
            "next_attempt_at": stamp_if(row.due_at if row.status == "pending" else None),
            "attempts": row.attempts,
        }
        for row in db.execute(query.order_by(deliveries.c.message.desc(), deliveries.c.subscription).limit(limit))
    ]


def totals(db: Connection) -> dict[DeliveryStatus, int]:
    counts = db.execute(select(deliveries.c.status, func.count()).group_by(deliveries.c.status)).all()
    return dict.fromkeys(get_args(DeliveryStatus), 0) | dict(counts)


def oldest_pending(db: Connection) -> datetime | None:
    oldest: datetime | None = db.scalar(select(func.min(deliveries.c.created_at)).filter_by(status="pending"))
    return oldest
