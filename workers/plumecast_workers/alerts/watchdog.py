"""Tells subscribers when warnings may be missed, so that silence does not pass for clean air."""

import logging
from datetime import datetime

from sqlalchemy import Connection

from plumecast_core.alerts.desk import open_desk
from plumecast_core.deployment import Deployment
from plumecast_core.hours import OLD_ISSUE, stamp
from plumecast_core.store import state

log = logging.getLogger(__name__)


def watch(deployment: Deployment) -> None:
    """One message when it becomes degraded, and one when it has recovered."""
    store = deployment.store
    with store.read() as db:
        if bool(problems(db, store.now(db))) == bool(state.get(db, "degraded")):
            return
    with open_desk(deployment) as desk:
        found = problems(desk.db, desk.now)
        if bool(found) != bool(state.get(desk.db, "degraded")):
            state.put(desk.db, "degraded", found)
            desk.announce_service(found)
            log.warning("%s", f"Warnings may be missed. {' '.join(found)}" if found else "Warnings work again.")


def problems(db: Connection, now: datetime) -> list[str]:
    if not (watched := state.watched(db)):
        return []
    if now - watched.hour >= OLD_ISSUE:
        return [f"Alerts were last decided at {stamp(watched.hour)}."]
    found = []
    if now - watched.forecast_at >= OLD_ISSUE:
        found.append(f"Most stations have had no sound forecast since {stamp(watched.forecast_at)}.")
    if 2 * watched.reporting < watched.stations:
        found.append(f"Only {watched.reporting} of {watched.stations} stations have sent recent measurements.")
    return found
