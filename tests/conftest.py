import os
from datetime import UTC, datetime

import hypothesis
import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_deployment, open_live
from plumecast_core.settings import Settings
from plumecast_models.recipes import RECIPES
from plumecast_models.record import Record
from plumecast_models.training import train
from plumecast_service.app import create_app
from plumecast_workers import replay
from plumecast_workers.jobs import Jobs
from tests.support import servers, synthetic
from tests.support.driving import Clock, run_due
from tests.support.receiver import Receiver

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
hypothesis.settings.load_profile("seeded")

for variable in [name for name in os.environ if name.startswith("PLUMECAST_")]:
    del os.environ[variable]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's settings, and no feed's default address can be reached."""
    monkeypatch.setenv("PLUMECAST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PLUMECAST_WEB__WORKBENCH", "false")  # its first exploration takes seconds
    monkeypatch.chdir(tmp_path)
    for name in (
        "UBA__URL",
        "EEA__URL",
        "EEA__METADATA_URL",
        "OPENAQ__URL",
        "OPEN_METEO__URL",
        "OPEN_METEO__GEOCODING_URL",
    ):
        monkeypatch.setenv(f"PLUMECAST_{name}", "http://127.0.0.1:9")
    monkeypatch.setattr("plumecast_workers.feeds.http.BACK_OFF_SECONDS", 0.001)
    monkeypatch.setattr("plumecast_service.overview.FRESH_SECONDS", 0)
    monkeypatch.setattr("plumecast_service.overview.IDLE_FACTOR", 0)


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with servers.Postgres() as server:
        yield server


@pytest.fixture
def redis_server(tmp_path):
    with servers.Redis(tmp_path) as server:
        yield server


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture
def clock():
    return Clock(datetime(2026, 7, 10, 12, 20, tzinfo=UTC))


@pytest.fixture
def store(database_url, clock):
    opened = open_live(Settings(database_url=database_url), clock).store
    yield opened
    opened.engine.dispose()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return synthetic.write_folder(tmp_path_factory.mktemp("data") / "riverton")


@pytest.fixture(scope="session")
def record():
    return Record.from_frame(synthetic.STATIONS, synthetic.observations())


@pytest.fixture(scope="session")
def bundles(record):
    """A small trained model of each kind."""
    sizes = {"gru": (150, 16, 2), "gru-decoder": (100, 16, 1), "gru-paper": (4, 8, 1)}
    return {name: train(record, RECIPES[name].sized(*size)).bundle for name, size in sizes.items()}


@pytest.fixture
def start_replay(folder):
    """Gives the jobs of a replay that has issued its first forecast, and a client of its API."""

    def start(**settings):
        deployment = open_deployment(Settings(**{"data": folder, "steps": 5, "units": 8, "members": 1} | settings))
        replay.begin(deployment)
        jobs = Jobs(deployment)
        run_due(jobs)
        return jobs, TestClient(create_app(deployment))

    return start
