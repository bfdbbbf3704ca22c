"""Empties the outbox. Every scheduler and worker does, and each subscriber has a thread to itself."""

import logging
import random
import threading
import time
from contextlib import suppress
from datetime import timedelta

from sqlalchemy.exc import OperationalError

from plumecast_core.alerts.desk import open_desk
from plumecast_core.alerts.settings import Channel, Webhook
from plumecast_core.deployment import Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.store import alerts, outbox, subscriptions
from plumecast_workers.alerts import watchdog
from plumecast_workers.alerts.senders import Outcome, WebhookSender, send_to_channel

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
WATCH_SECONDS = 5.0
LEASE = timedelta(seconds=30)  # then an attempt is taken to have died with its process
# After each failure. A warning is of use only while it is new, so the waits stay short.
BACK_OFF_SECONDS = (5, 20, 60, 300, 900, 1800, 3600)
LONGEST_PAUSE_SECONDS = 86_400


class Courier:
    def __init__(self, deployment: Deployment, sender: WebhookSender | None = None) -> None:
        self._deployment, self._store = deployment, deployment.store
        settings = deployment.settings
        self._sender = sender or WebhookSender(settings.alerts.allow_networks)
        self._configured = subscriptions.in_settings(settings.alerts, bool(settings.data))
        self._threads: dict[str, threading.Thread] = {}

    def run(self, stopping: threading.Event) -> None:
        watched = 0.0
        while not stopping.wait(POLL_SECONDS):
            try:
                if time.monotonic() - watched >= WATCH_SECONDS:
                    watched = time.monotonic()
                    if file := self._deployment.settings.heartbeat_file:  # for a container's health check
                        file.touch()
                    watchdog.watch(self._deployment)
                self.dispatch()
            except OperationalError:  # the scheduler reports it
                continue
            except Exception:
                log.exception("Looking at the outbox failed.")

    def dispatch(self) -> None:
        with self._store.read() as db:
            waiting = outbox.waiting_subscriptions(db, self._store.clock())
        self._threads = {name: thread for name, thread in self._threads.items() if thread.is_alive()}
        for name in set(waiting) - self._threads.keys():
            self._threads[name] = threading.Thread(target=self.deliver, args=(name,), name="delivery", daemon=True)
            self._threads[name].start()

    def join(self, timeout: float | None = None) -> None:
        deadline = None if timeout is None else time.monotonic() + timeout
        for thread in list(self._threads.values()):
            thread.join(deadline and max(deadline - time.monotonic(), 0))

    def test(self, subscription: str) -> outbox.Delivery:
        """Sends a test message, and waits for its first attempt, which a running service may make."""
        with open_desk(self._deployment) as desk:
            message = desk.send_test(subscription)
        deadline = time.monotonic() + LEASE.total_seconds()
        while True:
            self.deliver(subscription)
            with self._store.read() as db:
                [delivery] = outbox.delivery_log(db, 1, episodes=[message.episode])
            if delivery["attempts"] or time.monotonic() > deadline:
                return delivery
            time.sleep(POLL_SECONDS)

    def deliver(self, subscription: str) -> None:
        """Sends one subscriber all that is due."""
        with suppress(OperationalError):  # the lease runs out, and it is sent again
            while True:
                with self._store.write() as db:
                    if not (claim := outbox.claim(db, subscription, self._store.clock(), LEASE)):
                        return
                    target = self._configured.get(subscription) or subscriptions.webhook(db, subscription)
                self._settle(claim, self._attempt(claim, target))

    def _attempt(self, claim: outbox.Claim, target: Webhook | Channel | None) -> Outcome:
        try:
            if isinstance(target, Channel):
                return send_to_channel(claim.subscription, target, claim.message)
            return (
                self._sender.send(target, claim.message) if target else Outcome("It is not in this process's settings.")
            )
        except PlumecastError as error:
            return Outcome(str(error))
        except Exception as error:  # its text could hold the URL
            return Outcome(f"Sending failed: {type(error).__name__}.")

    def _settle(self, claim: outbox.Claim, outcome: Outcome) -> None:
        now, retry_at = self._store.clock(), None
        if not outcome.delivered:
            wait = BACK_OFF_SECONDS[min(len(claim.attempts), len(BACK_OFF_SECONDS) - 1)] * random.uniform(1, 1.2)
            # Stored times are whole seconds; rounding must not shorten what the receiver asked for.
            retry_at = now + timedelta(seconds=min(outcome.pause + 1 if outcome.pause else wait, LONGEST_PAUSE_SECONDS))
            log.warning("Message %s did not reach %s: %s", claim.message.id, claim.subscription, outcome.text)
        with self._store.write(lock=alerts.LOCK if outcome.gone else None) as db:
            outbox.settle(db, claim, outcome.text, now, retry_at, pause=outcome.pause is not None)
            if outcome.gone:
                subscriptions.end(db, claim.subscription, "The receiver answered 410 Gone.", now)
