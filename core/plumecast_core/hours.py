"""A time is UTC and marks the start of its hour."""

from datetime import UTC, datetime, timedelta

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
HORIZON = 48  # hours in a forecast
OLD_ISSUE = 2 * HOUR  # by then a whole cycle has been missed
LONGEST_HORIZON = 64  # that a model may look ahead


def floor_hour(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(minute=0, second=0, microsecond=0)


def hours_from(start: datetime, count: int) -> list[datetime]:
    return [start + step * HOUR for step in range(count)]


def stamp(time: datetime) -> str:
    """The form in which replies and messages give a time: 2026-07-01T12:00:00Z."""
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def stamp_if(time: datetime | None) -> str | None:
    return stamp(time) if time else None
