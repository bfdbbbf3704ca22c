import threading

import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.settings import Settings
from plumecast_core.store import channels, observations, stations
from plumecast_service.app import create_app
from plumecast_workers.ingest import Ingest
from plumecast_workers.jobs import Jobs
from tests.support.stand_ins import KEY, World

PLACE = {"name": "Stuttgart", "latitude": 48.78, "longitude": 9.18, "timezone": "Europe/Berlin", "country": "DE"}


@pytest.fixture
def world(clock, monkeypatch):
    with World(clock) as server:
        for name, value in server.variables().items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("PLUMECAST_OPENAQ__KEY", KEY)
        yield server
        server.shutdown()


class Live:
    def __init__(self, settings, clock):
        self.deployment = open_live(settings, clock)
        self.store, self.jobs = self.deployment.store, Jobs(self.deployment)
        self.ingest = Ingest(self.deployment, threading.Event())
        self.api = TestClient(create_app(self.deployment))

    def values(self, station, variable, **options):
        with self.store.read() as db:
            return dict(observations.read(db, [station], **options).select("time", variable).drop_nulls().iter_rows())

    def status(self, feed):
        with self.store.read() as db:
            return channels.status(db, feed)

    def stations(self):
        with self.store.read() as db:
            return {station.id: station for station in stations.load(db)}


@pytest.fixture
def live(world, clock):
    def start(*sources, weather=False, **settings):
        small = {
            "backfill_years": 0.1,
            "steps": 5,
            "units": 8,
            "members": 1,
            "place": PLACE,
            "open_meteo": {"enabled": weather},
        }
        return Live(Settings(sources=sources, **small | settings), clock)

    return start
