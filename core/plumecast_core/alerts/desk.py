"""Telling subscribers, and what a duty officer can do. Every change and its messages share one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from plumecast_core.alerts.addresses import refuse_if_plainly_forbidden
from plumecast_core.alerts.episodes import Alert
from plumecast_core.alerts.replies import alert_reply
from plumecast_core.alerts.rules import SEVERITIES
from plumecast_core.alerts.settings import Alerts, NewWebhook
from plumecast_core.deployment import Deployment
from plumecast_core.errors import Conflict, NotFound, PlumecastError
from plumecast_core.hours import DAY, stamp
from plumecast_core.store import alerts, outbox, stations, subscriptions
from plumecast_core.store.alerts import Action

MAX_REASON = 500  # characters
LONGEST_MUTE = 30 * DAY
Change = Literal["raised", "updated", "cleared", "expired", "cancelled"]


@dataclass(frozen=True)
class Desk:
    db: Connection
    now: datetime  # the service's time
    clock: datetime  # the wall's
    test: bool

    def announce(self, alert: Alert, change: Change) -> Alert:
        """Stores the alert and tells of it. Whoever has heard of an episode hears the rest of it."""
        told = alert.summary()
        if alert.told:
            ever = {
                name: sorted({*getattr(told, name), *getattr(alert.told, name)}) for name in ("stations", "observed")
            }
            told = told.model_copy(update=ever)
        ending = {} if change in ("raised", "updated") else {"status": change, "ended_at": self.now}
        alert = alert.model_copy(update={"updated_at": self.now, "told": told, **ending})
        alerts.save(self.db, alert, followed=alert.status in ("active", "cancelled"))
        alerts.keep_evidence(self.db, alert)
        heard, zones = outbox.told_of(self.db, alert.id), alerts.rule_book(self.db).zones
        to = [
            each.name
            for each in subscriptions.listing(self.db)
            if each.name in heard
            or (not ending and each.interest.covers(alert.pollutant, alert.zone, SEVERITIES[told.rank[0]], zones))
        ]
        outbox.post(self.db, alert.id, f"alert.{change}", alert_reply(alert, self.test), self.now, to, self.clock)
        return alert

    def announce_service(self, problems: list[str]) -> None:
        """With no problems, that it has recovered."""
        data = {
            "test": self.test,
            "problems": problems,
            "headline": "Air-quality warnings may be missed" if problems else "Air-quality warnings work again",
            "description": " ".join([*problems, "No alert does not mean clean air."]) if problems else "All is well.",
        }
        to = [each.name for each in subscriptions.listing(self.db) if each.interest.service]
        change = "degraded" if problems else "recovered"
        outbox.post(self.db, "service", f"service.{change}", data, self.now, to, self.clock)

    def subscribe(self, wanted: NewWebhook, settings: Alerts) -> tuple[subscriptions.Subscription, str]:
        """Also returns its signing secret."""
        url = wanted.url.get_secret_value()
        refuse_if_plainly_forbidden(url, settings.allow_networks)
        known = {*alerts.rule_book(self.db).zones, *settings.zones}
        if known and (unknown := set(wanted.zones) - known):
            raise Conflict(f"There is no zone {min(unknown)!r}. The zones are {', '.join(sorted(known))}.")
        return subscriptions.add(self.db, wanted.id, url, wanted, self.clock)

    def send_test(self, subscription: str) -> outbox.Message:
        data = {"test": True, "headline": "Plumecast can reach you", "description": "Nothing is wrong with the air."}
        to = [subscriptions.require(self.db, subscription).name]
        # An episode of its own, so that an earlier test that is still waiting does not hold it up.
        return outbox.post(self.db, f"test-{self.clock:%Y%m%dT%H%M%S%f}", "test", data, self.now, to, self.clock)

    def acknowledge(self, alert_id: str, officer: str, reason: str) -> Alert:
        alert = self._active(alert_id).model_copy(update={"acknowledged_at": self.now})
        alerts.save(self.db, alert, followed=True)
        alerts.log(self.db, Action(self.now, "acknowledge", alert.id, officer, reason))
        return alert

    def cancel(self, alert_id: str, officer: str, reason: str) -> Alert:
        alert = self.announce(self._active(alert_id), "cancelled")
        alerts.log(self.db, Action(self.now, "cancel", alert.id, officer, reason))
        return alert

    def mute(self, station: str, until: datetime | None, officer: str, reason: str) -> Action:
        """With no `until`, ends the mute."""
        if until and not self.now < until <= self.now + LONGEST_MUTE:
            raise PlumecastError(f"A mute ends after now, {stamp(self.now)}, and within {LONGEST_MUTE.days} days.")
        known = stations.require(self.db, station).id
        action = Action(self.now, "mute" if until else "unmute", known, officer, reason, until)
        alerts.log(self.db, action)
        return action

    def _active(self, alert_id: str) -> Alert:
        alert = require_alert(self.db, alert_id)
        if alert.status != "active":
            raise Conflict(f"Alert {alert.id} has ended: it is {alert.status}.")
        return alert


def require_alert(db: Connection, alert_id: str) -> Alert:
    if alert := alerts.get(db, alert_id) if alert_id.isprintable() else None:
        return alert
    raise NotFound(f"There is no alert {alert_id[:80]!r}.")


@contextmanager
def open_desk(deployment: Deployment) -> Iterator[Desk]:
    store = deployment.store
    with store.write(lock=alerts.LOCK) as db:
        yield Desk(db, store.now(db), store.clock(), bool(deployment.settings.data))
