"""When a new model is wanted."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from plumecast_core.hours import DAY
from plumecast_core.settings import Settings
from plumecast_core.store import drift, models, state
from plumecast_core.variables import POLLUTANTS

Cause = Literal["record", "damage", "schedule", "drift"]
SUSTAINED = 7 * DAY  # of drift across the network
AFTER_DRIFT = 14 * DAY  # at least, between two trainings that drift starts


def want(db: Connection, cause: Cause | None) -> None:
    """It stays wanted, through restarts too, until this is called with None."""
    state.put(db, "training_wanted", cause)


def note_trained(db: Connection, now: datetime) -> None:
    state.put(db, "trained_at", now.isoformat())


def trained_since(db: Connection, time: datetime | None) -> bool:
    """A training follows each backfill, so this also tells that the record may have grown."""
    noted = state.get(db, "trained_at")
    return not time or (bool(noted) and datetime.fromisoformat(noted) > time)


def cause(db: Connection, settings: Settings, now: datetime) -> Cause | None:
    wanted = state.get(db, "training_wanted")
    if wanted or not models.serving(db).current:
        return "damage" if wanted == "damage" else "record"
    noted = state.get(db, "trained_at")
    age = now - datetime.fromisoformat(noted or models.listing(db)[0]["created_at"])
    since = [time for name, time in drift.status(db).network_since.items() if name in POLLUTANTS]
    if settings.retrain_on_drift and age >= AFTER_DRIFT and since and now - min(since) >= SUSTAINED:
        return "drift"
    return "schedule" if settings.retrain_days and age >= settings.retrain_days * DAY else None
