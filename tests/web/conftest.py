import secrets
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx2
import pytest
from playwright.sync_api import expect

from plumecast_core.deployment import open_deployment
from plumecast_core.settings import Settings
from plumecast_core.store import keys
from plumecast_service.app import create_app
from plumecast_workers import replay, workbench
from plumecast_workers.jobs import Jobs
from tests.support.driving import next_hour, run_due
from tests.web.town import chromium, find_chromium, served, write_town

HOSTILE = "<img src=x onerror=alert(1)>"
NAMES = [HOSTILE, "Mühlacker", "Harbour", "Old town", "Airport", "Zoo", "Station", "School", "Bridge", "Park"]
QUICK = {"steps": 20, "units": 8, "members": 1, "backend": "torch-cpu"}

expect.set_options(timeout=30_000)


class Site(NamedTuple):
    url: str
    jobs: Jobs

    def key(self, scope="admin"):
        with self.jobs.store.write() as db:
            return keys.create(db, secrets.token_hex(4), scope, self.jobs.store.clock())

    def post(self, path, key, body=None):
        return httpx2.post(self.url + path, json=body, headers={"X-API-Key": key} if key else {}, timeout=60)

    def work(self, progress=lambda share: None):
        """Does what the workbench has waiting."""
        for _ in range(10):
            workbench.run_next(self.jobs.deployment, progress)

    def get(self, path, **query):
        return httpx2.get(self.url + path, params=query, timeout=60).raise_for_status().json()


def start_site(stack, issued=True, **settings):
    web = {"workbench": True} | settings.pop("web", {})
    deployment = open_deployment(Settings(**QUICK | settings, web=web))
    replay.begin(deployment)
    site = Site(stack.enter_context(served(create_app(deployment))), Jobs(deployment))
    if issued:
        run_due(site.jobs)
        site.work()
    return site


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Install chromium to run this test.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def town(tmp_path_factory):
    """Ten stations, a few hours into their replay. Tests do not move its clock."""
    home = tmp_path_factory.mktemp("town")
    with ExitStack() as stack:
        site = start_site(stack, home=home, data=write_town(home / "data", NAMES, 90))
        for _ in range(3):
            next_hour(site.jobs)
        yield site


@pytest.fixture
def new_site(tmp_path):
    """A replay of the test's own, of one station unless it names more."""
    with ExitStack() as stack:
        yield lambda names=("Market",), **settings: start_site(
            stack, **{"data": write_town(tmp_path / "data", names, 42)} | settings
        )


@pytest.fixture
def visit(browser):
    """Opens a page in a browser whose own zone is far from the stations'. Any error or dialog fails the test."""
    faults, contexts = [], []

    def open_page(url, expected=(), **options):
        def note(text):
            faults.extend([text] * (not any(part in text for part in expected)))

        contexts.append(browser.new_context(timezone_id="Pacific/Auckland", **options))
        page = contexts[-1].new_page()
        page.clock.install()
        page.on("console", lambda entry: entry.type in ("error", "warning") and note(f"{entry.text} {entry.location}"))
        page.on("pageerror", lambda error: note(f"{error} {error.stack}"))
        page.on("dialog", lambda dialog: (note(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.on("request", lambda sent: urlsplit(sent.url).hostname in ("127.0.0.1", None) or note(sent.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
