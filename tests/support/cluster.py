"""A replay on real processes, PostgreSQL and Redis, and what must hold of it after any fault."""

import os
import signal
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import polars as pl
import psycopg
from sqlalchemy.exc import OperationalError

from plumecast_core.deployment import open_deployment
from plumecast_core.hours import HOUR, hours_from
from plumecast_core.settings import Settings
from plumecast_core.store import alerts, issues, observations, outbox, state
from tests.support import synthetic
from tests.support.driving import running
from tests.support.servers import Postgres, Redis, free_port, wait_until

RECOVERY_SECONDS = 60
START = synthetic.START + 1500 * HOUR
# Met for a few hours of most days, so that alerts come and go.
RULES = {"morning": {"pollutant": "no2", "level": 70, "leads": [1, 1]}}


class Cluster(ExitStack):
    def __init__(self, folder, tmp_path, receiver, **settings):
        super().__init__()
        self.receiver, self.port, self.roles = receiver, free_port(), {}
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis(tmp_path))
        self.settings = {
            "data": folder,
            "start": START.isoformat(),
            "steps": 5,
            "units": 8,
            "members": 1,
            "replay_seconds": 0.1,
            "database_url": self.postgres.new_database(),
            "redis_url": self.redis.url,
            "port": self.port,
            "alerts": receiver.settings(rules=RULES),
            "explanations_kept": 999,
            **settings,
        }
        self.store = open_deployment(Settings(**self.settings)).store
        self.callback(self.store.engine.dispose)

    def start(self, *names, **settings):
        for name in names:
            self.roles[name] = self.enter_context(running(name.rstrip("0123456789"), **self.settings | settings))

    def kill(self, name):
        os.killpg(self.roles[name].popen.pid, signal.SIGKILL)
        self.roles[name].popen.wait()

    def get(self, path):
        return httpx2.get(f"http://127.0.0.1:{self.port}{path}", timeout=20)

    def read(self, question):
        with suppress(OperationalError), self.store.read() as db:
            return question(db)

    def hours(self):
        """How many have been issued."""
        newest = self.read(lambda db: issues.forecasts.latest_times(db).get("001"))
        return (newest - START) // HOUR + 1 if newest else 0

    def goes_on(self, hours=2):
        before = wait_until(self.hours)
        wait_until(lambda: self.hours() >= before + hours, RECOVERY_SECONDS)

    @contextmanager
    def holding(self, statement):
        """Takes a lock, and waits until a process of the service is stopped at it."""
        with self.store.engine.begin() as db, psycopg.connect(self.settings["database_url"], autocommit=True) as other:
            db.exec_driver_sql(statement)
            blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            wait_until(lambda: other.execute(blocked).fetchone())
            yield db

    def check(self):
        """Stops the clock, lets the outbox empty, and checks everything."""
        with self.store.write(lock="replay") as db:
            replay = state.replay(db)
            state.put_replay(db, replay.model_copy(update={"end": replay.now}))
        hours = hours_from(START, (replay.now - START) // HOUR + 1)
        wait_until(
            lambda: self.read(lambda db: state.get(db, "decided")[:2] == [replay.now.isoformat(), True]),
            RECOVERY_SECONDS,
        )
        wait_until(lambda: self.read(lambda db: not outbox.oldest_pending(db)), RECOVERY_SECONDS)
        with self.store.read() as db:
            stored = observations.read(db, ["001"], variables=["no2"])
            forecasts, explanations, risks = (
                list(shelf.between(db, hours[0], hours[-1] + HOUR))
                for shelf in (issues.forecasts, issues.explanations, issues.risks)
            )
            raised = alerts.during(db, START, None)
            messages = [message for alert in raised for message in outbox.of_episode(db, alert.id)]
        assert stored["no2"].equals(synthetic.observations().filter(pl.col("time") < replay.now, station="001")["no2"])
        expected = Counter((station.id, hour) for station in synthetic.STATIONS for hour in hours)
        for shelf in (forecasts, explanations, risks):
            assert Counter((each.station, each.issued_at) for each in shelf) == expected
        explained = {(each.station, each.issued_at): each for each in explanations}
        for forecast in forecasts:
            own = explained[forecast.station, forecast.issued_at]
            assert own.model == forecast.model and (own.value == forecast.value).all()
        self.receiver.verified()
        received = {
            each.id: each.body.decode() for each in self.receiver.received if each.json["type"].startswith("alert.")
        }
        assert messages and received == {each.id: each.body for each in messages}
        for alert in raised:
            own = [each for each in messages if each.episode == alert.id]
            assert [each for each in received if each in {message.id for message in own}] == [each.id for each in own]
            assert [each.type for each in own].count("alert.raised") == 1
        starts = Counter((alert.pollutant, alert.raised_at) for alert in raised)
        assert set(starts.values()) == {1}
