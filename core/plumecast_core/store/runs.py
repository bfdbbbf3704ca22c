"""Which job has run for which hour. Claiming a run here is what keeps two processes from both doing it."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, and_, or_, select, type_coerce

from plumecast_core.store import tables
from plumecast_core.store.sql import insert

HEARTBEAT = timedelta(seconds=2)
LEASE = timedelta(seconds=12)  # a run that is silent for this long has died
RETRY_SECONDS = 30  # after a failure, times the attempts so far

table = tables.job_runs
Outcome = Literal["done", "failed", "interrupted"]


class Run(NamedTuple):
    job: str
    hour: datetime
    status: Literal["running"] | Outcome
    attempt: int
    seen_at: datetime
    progress: float | None
    error: str | None


def _free(now: datetime) -> ColumnElement[bool]:
    return or_(
        table.c.status == "interrupted",
        and_(table.c.status == "running", table.c.seen_at < now - LEASE),
        and_(
            table.c.status == "failed",
            type_coerce(table.c.seen_at, BigInteger) + table.c.attempt * RETRY_SECONDS < int(now.timestamp()),
        ),
    )


def _this(job: str, hour: datetime) -> ColumnElement[bool]:
    return and_(table.c.job == job, table.c.hour == hour)


def taken(db: Connection, hour: datetime, now: datetime) -> dict[str, str]:
    """The status of each job that cannot be claimed for this hour. A long one may have begun in an earlier hour."""
    query = select(table.c.job, table.c.status).where(~_free(now)).order_by(table.c.hour)
    return dict(db.execute(query.where((table.c.hour == hour) | (table.c.status == "running"))).all())


def reopen(db: Connection, job: str, hour: datetime) -> None:
    """Lets a job that is done for this hour run again."""
    db.execute(table.update().where(_this(job, hour), table.c.status == "done").values(status="interrupted", attempt=0))


def claim(db: Connection, job: str, hour: datetime, now: datetime) -> bool:
    started = {"status": "running", "seen_at": now, "progress": None}
    statement = insert(db, table).values(job=job, hour=hour, attempt=1, **started)
    retaken = statement.on_conflict_do_update(
        index_elements=["job", "hour"], set_=started | {"attempt": table.c.attempt + 1}, where=_free(now)
    )
    return db.scalar(retaken.returning(table.c.attempt)) is not None


def beat(db: Connection, job: str, hour: datetime, now: datetime, progress: float | None) -> None:
    db.execute(
        table.update().where(_this(job, hour), table.c.status == "running").values(seen_at=now, progress=progress)
    )


def finish(
    db: Connection,
    job: str,
    hour: datetime,
    now: datetime,
    status: Outcome,
    seconds: float,
    error: str | None,
) -> None:
    db.execute(table.update().where(_this(job, hour)).values(status=status, seen_at=now, error=error))
    totals = tables.job_totals
    first = insert(db, totals).values(job=job.partition("/")[0], status=status, runs=1, seconds=seconds)
    added = {"runs": totals.c.runs + 1, "seconds": totals.c.seconds + seconds}
    db.execute(first.on_conflict_do_update(index_elements=["job", "status"], set_=added))


def last(db: Connection, job: str) -> Run | None:
    row = db.execute(select(table).where(table.c.job == job).order_by(table.c.hour.desc()).limit(1)).first()
    return Run(*row) if row else None


def drop_before(db: Connection, hour: datetime) -> None:
    db.execute(table.delete().where(table.c.hour < hour, table.c.status != "running"))


def is_done(db: Connection, job: str, hour: datetime) -> bool:
    return db.scalar(select(table.c.job).where(_this(job, hour), table.c.status == "done")) is not None


def totals(db: Connection) -> list[tuple[str, str, int, float]]:
    """Job, outcome, runs and seconds."""
    return [(job, status, runs, seconds) for job, status, runs, seconds in db.execute(select(tables.job_totals))]
