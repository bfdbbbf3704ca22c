"""Alerts, the rules as they stood, and what duty officers did. Hold the "alerts" lock to write."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from plumecast_core.alerts.episodes import Alert
from plumecast_core.alerts.rules import RuleBook
from plumecast_core.store.alert_tables import actions, alerts, evidence, rule_books
from plumecast_core.store.sql import insert

LOCK = "alerts"


class Action(NamedTuple):
    at: datetime
    action: Literal["acknowledge", "cancel", "mute", "unmute"]
    target: str
    officer: str
    reason: str
    until: datetime | None = None


def save(db: Connection, alert: Alert, *, followed: bool) -> None:
    changing = {"ended_at": alert.ended_at, "followed": followed, "alert": alert.model_dump_json()}
    statement = insert(db, alerts).values(id=alert.id, raised_at=alert.raised_at, **changing)
    db.execute(statement.on_conflict_do_update(index_elements=["id"], set_=changing))


def keep_evidence(db: Connection, alert: Alert) -> None:
    issues = {(entry.station, entry.issued_at) for entry in alert.entries if entry.issued_at}
    if rows := [{"station": station, "issued_at": time, "alert": alert.id} for station, time in issues]:
        db.execute(insert(db, evidence).on_conflict_do_nothing(), rows)


def get(db: Connection, alert: str) -> Alert | None:
    return next(iter(_parsed(db.scalars(select(alerts.c.alert).where(alerts.c.id == alert)))), None)


def followed(db: Connection) -> list[Alert]:
    return _parsed(db.scalars(select(alerts.c.alert).where(alerts.c.followed).order_by(alerts.c.id)))


def during(db: Connection, start: datetime | None, end: datetime | None, limit: int | None = None) -> list[Alert]:
    """Those in force at some time from `start` to `end`, newest first. With no `start`, those in force now."""
    lasting = alerts.c.ended_at.is_(None)
    query = select(alerts.c.alert).where(lasting | (alerts.c.ended_at >= start) if start else lasting)
    if end:
        query = query.where(alerts.c.raised_at <= end)
    return _parsed(db.scalars(query.order_by(alerts.c.raised_at.desc(), alerts.c.id).limit(limit)))


def _parsed(texts: Iterable[str]) -> list[Alert]:
    return [Alert.model_validate_json(text) for text in texts]


def rule_book(db: Connection, at: datetime | None = None) -> RuleBook:
    query = select(rule_books.c.book).order_by(rule_books.c.number.desc()).limit(1)
    stored = db.scalar(query.where(rule_books.c.since <= at) if at else query)
    return RuleBook.model_validate_json(stored) if stored else RuleBook()


def numbered_book(db: Connection, number: int) -> RuleBook:
    stored = db.execute(select(rule_books.c.book).where(rule_books.c.number == number)).scalar_one()
    return RuleBook.model_validate_json(stored)


def adopt(db: Connection, book: RuleBook, now: datetime) -> int:
    """Returns its number."""
    last = db.execute(select(rule_books).order_by(rule_books.c.number.desc()).limit(1)).first()
    text = book.model_dump_json()
    if last and last.book == text:
        return int(last.number)
    return int(db.execute(rule_books.insert().values(since=now, book=text).returning(rule_books.c.number)).scalar_one())


def log(db: Connection, action: Action) -> None:
    db.execute(actions.insert().values(action._asdict()))


def action_log(db: Connection, limit: int, targets: Iterable[str] | None = None) -> list[Action]:
    """Newest first."""
    query = select(*actions.c[Action._fields]).order_by(actions.c.number.desc()).limit(limit)
    return [
        Action(*row) for row in db.execute(query if targets is None else query.where(actions.c.target.in_(targets)))
    ]


def action_count(db: Connection) -> int:
    return db.scalar(select(func.max(actions.c.number))) or 0


def muted(db: Connection, at: datetime) -> dict[str, datetime]:
    """Stations, and until when."""
    query = select(actions.c.target, actions.c.until).where(actions.c.action.in_(["mute", "unmute"]))
    last = dict(db.execute(query.where(actions.c.at <= at).order_by(actions.c.number)).all())
    return {station: until for station, until in last.items() if until and until > at}
