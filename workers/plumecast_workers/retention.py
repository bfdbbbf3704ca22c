"""Drops what is past its time. Measurements and models stay, and so does whatever a kept alert rests on."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Connection, select

from plumecast_core.deployment import Deployment
from plumecast_core.hours import DAY
from plumecast_core.store import alerts as alert_store
from plumecast_core.store import issues, runs, scores, stations, tables
from plumecast_core.store.alert_tables import actions, alerts, deliveries, evidence, messages
from plumecast_models.drift.network import ERROR_DAYS

RUN_DAYS = 7
SCORE_DAYS = max(ERROR_DAYS, scores.LONGEST_DAYS) + 2
STATIONS_AT_ONCE = 50  # so that no write holds the database for long


def prune(deployment: Deployment, progress: Callable[[float], None]) -> None:
    store, settings = deployment.store, deployment.settings
    with store.write(lock=alert_store.LOCK) as db:
        now, ids = store.now(db), stations.ids(db)
        _drop_alerts(db, now - 366 * settings.alert_years_kept * DAY)
        runs.drop_before(db, now - RUN_DAYS * DAY)
        db.execute(tables.scores.delete().where(tables.scores.c.day < now - SCORE_DAYS * DAY))
    for first in range(0, len(ids), STATIONS_AT_ONCE):
        progress(first / len(ids))
        with store.write() as db:
            for shelf in (issues.forecasts, issues.risks, issues.weather, issues.cams):
                shelf.drop_before(db, now - settings.forecast_days_kept * DAY, ids[first : first + STATIONS_AT_ONCE])


def _drop_alerts(db: Connection, time: datetime) -> None:
    old = alerts.c.ended_at < time, ~alerts.c.followed
    db.execute(evidence.delete().where(evidence.c.alert.in_(select(alerts.c.id).where(*old))))
    db.execute(alerts.delete().where(*old))
    orphaned = messages.c.at < time, messages.c.episode.not_in(select(alerts.c.id))
    db.execute(deliveries.delete().where(deliveries.c.message.in_(select(messages.c.number).where(*orphaned))))
    db.execute(messages.delete().where(*orphaned))
    db.execute(actions.delete().where(actions.c.at < time, actions.c.target.not_in(select(alerts.c.id))))
