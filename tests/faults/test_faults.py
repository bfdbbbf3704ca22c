"""Real processes and servers, killed, frozen and starved."""

import random
import signal
import threading

import pytest

from plumecast_core.store import models, runs
from tests.support.cluster import RECOVERY_SECONDS, Cluster
from tests.support.servers import wait_until


@pytest.fixture
def cluster(folder, tmp_path, receiver):
    with Cluster(folder, tmp_path, receiver) as made:
        yield made


def test_200_hours_with_faults_at_random(cluster):
    def restart(name):
        cluster.kill(name)
        cluster.start(name)

    def for_a_while(stop, start):
        stop()
        threading.Event().wait(chance.uniform(0.5, 3))
        start()

    def send(number):
        return lambda: cluster.redis.process.send_signal(number)

    faults = [
        *(lambda name=name: restart(name) for name in ("worker1", "worker2", "scheduler1", "scheduler2", "api")),
        lambda: cluster.redis.client.flushall(),
        lambda: for_a_while(cluster.redis.stop, cluster.redis.start),
        lambda: for_a_while(send(signal.SIGSTOP), send(signal.SIGCONT)),
        lambda: for_a_while(cluster.postgres.stop, cluster.postgres.start),
        lambda: cluster.receiver.replies.setdefault("/hook", []).append(500),
    ]
    chance = random.Random(7)
    chance.shuffle(faults)
    cluster.start("api", "scheduler1", "scheduler2", "worker1", "worker2")
    for hour, fault in zip(sorted(chance.sample(range(5, 195), len(faults))), faults, strict=True):
        while cluster.hours() < hour:
            cluster.goes_on(1)
        wait_until(lambda: all("running" in each.output or "is at" in each.output for each in cluster.roles.values()))
        threading.Event().wait(chance.uniform(0, 0.5))
        fault()
        cluster.goes_on()
    while cluster.hours() < 200:
        cluster.goes_on(1)
    cluster.check()
    assert [name for name, role in cluster.roles.items() if role.popen.poll() is not None] == []
    cluster.roles["api"].get(cluster.port, "/healthz", lambda reply: reply.json()["status"] == "ok")


def test_a_worker_is_killed_while_training_while_forecasting_and_before_it_acknowledges(cluster):
    cluster.start("scheduler")
    cluster.start("worker", steps=10**6)
    wait_until(lambda: cluster.read(lambda db: (run := runs.last(db, "train")) and run.progress))
    cluster.kill("worker")
    cluster.start("worker")
    wait_until(cluster.hours, RECOVERY_SECONDS)

    count = "SELECT count(*) FROM forecasts WHERE issued_at = (SELECT max(hour) FROM job_runs WHERE job = 'forecast')"
    for lock, stored in (
        ("LOCK TABLE risks IN SHARE MODE", 0),  # between a forecast's row and the end of its transaction
        ("SELECT 1 FROM job_totals WHERE job = 'forecast' FOR UPDATE", 3),  # stored, but not acknowledged
    ):
        cluster.goes_on()
        with cluster.holding(lock) as db:
            assert db.exec_driver_sql(count).scalar() == stored
            hour = runs.last(db, "forecast").hour
            cluster.kill("worker")
        cluster.start("worker")
        cluster.goes_on()
        again = runs.table.select().filter_by(job="forecast", hour=hour)
        assert cluster.read(lambda db, again=again: db.execute(again).one().attempt) == 2
    cluster.check()


def test_a_message_whose_sender_is_killed_is_repeated_with_its_id(cluster, receiver):
    receiver.replies["/hook"] = [answer := threading.Event()]
    cluster.start("scheduler", "worker")
    wait_until(lambda: receiver.received)
    for name in ("scheduler", "worker"):
        cluster.kill(name)
    answer.set()
    cluster.start("scheduler", replay_seconds=2)  # and no worker comes back
    first = receiver.received[0]
    wait_until(
        lambda: [each.body for each in receiver.received if each.id == first.id] == [first.body] * 2, RECOVERY_SECONDS
    )
    wait_until(lambda: cluster.hours() >= 2, RECOVERY_SECONDS)
    cluster.check()


def test_while_the_database_is_down_the_api_serves_its_cache_and_says_so(cluster):
    cluster.start("api", "scheduler", "worker", replay_seconds=600)
    paths = "/v1/forecasts", "/v1/stations/001/explanation?pollutant=o3", "/v1/alerts", "/v1/stations"
    wait_until(lambda: cluster.redis.client.keys("plumecast:*:explanation:*"))
    cluster.roles["api"].get(cluster.port, "/readyz")
    cluster.postgres.stop()
    health = cluster.roles["api"].get(cluster.port, "/healthz", lambda reply: reply.json()["database"] == "down").json()
    assert (health["status"], health["problems"]) == ("degraded", ["The database is not answering."])
    assert [cluster.get(path).status_code for path in (*paths, "/v1/skill")] == [200, 200, 200, 200, 503]
    assert 'plumecast_dependency_up{dependency="database"} 0' in cluster.get("/metrics").text
    cluster.postgres.start()
    wait_until(lambda: cluster.get("/healthz").json()["status"] == "ok", RECOVERY_SECONDS)
    cluster.check()


def test_a_damaged_bundle_is_replaced(cluster):
    cluster.start("scheduler", "worker")
    cluster.goes_on()
    with cluster.store.write() as db:
        db.execute(models.table.update().values(weights=b"damaged"))
    cluster.kill("worker")
    cluster.start("worker")
    wait_until(lambda: "taken out of service" in cluster.roles["worker"].output, RECOVERY_SECONDS)
    cluster.goes_on()
    cluster.check()
