"""The hourly cycle, from stored measurements to cached forecasts, explanations and alerts.

python -m benchmarks.cycle FOLDER [--stations N] [--workers N…] [--recalibrate] [--train]

With no workers it is `plumecast up` on SQLite; otherwise one-thread workers on PostgreSQL and Redis.
"""

import argparse
import re
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import numpy as np

from benchmarks.service import Service
from plumecast_core.hours import HOUR
from plumecast_core.store import issues, runs, state, stations
from plumecast_models import correction
from plumecast_workers import agenda, replay

POLL_SECONDS = 0.1


def wait_for(service, condition):
    while True:
        with service.store.read() as db:
            if condition(db):
                return time.perf_counter()
        time.sleep(POLL_SECONDS)


def cycle(service):
    """The present hour's, in seconds."""
    with service.store.read() as db:
        hour = service.store.now(db)
    began = wait_for(service, lambda db: runs.is_done(db, "ingest", hour))
    ended = wait_for(service, lambda db: (state.get(db, "decided") or [])[:2] == [hour.isoformat(), True])
    with service.store.read() as db:
        issued = issues.forecasts.latest_times(db)
        assert [issued.get(each.id) for each in stations.load(db) if each.pollutants] == [hour] * len(issued)
    return ended - began


def next_hour(service, recalibrate=False):
    """Once the daily checks are over. To recalibrate, copies of this issue stand in for two months of earlier ones."""

    def is_idle(db):
        taken = runs.taken(db, service.store.now(db), service.store.clock())
        return not agenda.due(service.deployment)[1] and "running" not in taken.values()

    wait_for(service, is_idle)
    with service.store.write() as db:
        hour = service.store.now(db)
        if recalibrate:
            db.execute(issues.calibrations.table.delete())
            newest = list(issues.forecasts.between(db, hour, hour))
            for earlier in correction.issues_to_learn_from(hour + HOUR):
                issues.forecasts.add(db, (each.model_copy(update={"issued_at": earlier}) for each in newest))
    replay.advance(service.store, hour)


@contextmanager
def probing(service, title):
    """Asks for a random station's forecast ten times a second, and reports how long that took."""
    times, done, random = [], threading.Event(), np.random.default_rng(0)
    with service.store.read() as db:
        ids = list(issues.forecasts.latest_times(db))

    def ask():
        with httpx2.Client(base_url=f"http://127.0.0.1:{service.port}", timeout=60) as client:
            while not done.wait(0.1):
                began = time.perf_counter()
                client.get(f"/v1/stations/{ids[random.integers(len(ids))]}/forecast").raise_for_status()
                times.append(1000 * (time.perf_counter() - began))

    (thread := threading.Thread(target=ask)).start()
    yield
    done.set()
    thread.join()
    print(f"  A forecast {title}: median {np.median(times):.0f} ms, 99th percentile {np.quantile(times, 0.99):.0f} ms.")


def peak_gb(process):
    group = subprocess.run(["pgrep", "-g", str(process.popen.pid)], capture_output=True, text=True).stdout.split()
    return max(int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) for pid in group) / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stations", type=int, default=1000)
    parser.add_argument("--workers", type=int, nargs="*", default=[])
    parser.add_argument("--hours", type=int, default=3)
    parser.add_argument("--recalibrate", action="store_true", help="Also time the day's heaviest hour.")
    parser.add_argument("--train", action="store_true", help="Also time an hour beside a training.")
    options = parser.parse_args()
    with Service(options.folder, options.stations, 63 if options.recalibrate else 15, options.workers) as service:
        for count in options.workers or [0]:
            with ExitStack() as stack:
                commands = [("api",), ("scheduler",), *[("worker",)] * count] if count else [("up",)]
                processes = [stack.enter_context(service.run(*each, threads=count and 1)) for each in commands]
                first, seconds = cycle(service), []  # which loads the model, and finds each station's NO level
                for _ in range(options.hours):
                    next_hour(service)
                    seconds.append(cycle(service))
                name = f"{count} worker(s) on PostgreSQL and Redis" if count else "SQLite"
                print(f"{options.stations} stations, {name}: {np.median(seconds):.1f} s of {np.round(seconds, 1)}.")
                print(f"  First hour {first:.1f} s. Largest process {max(map(peak_gb, processes)):.2f} GB.", flush=True)
                if options.recalibrate:
                    next_hour(service, recalibrate=True)
                    with probing(service, "during a cycle"):
                        print(f"  Recalibrating: {cycle(service):.1f} s.")
                if options.train:
                    with service.run("train", "--steps", 10**6) as training:
                        while "Training" not in training.output:
                            time.sleep(0.5)
                        with probing(service, "during a training and a cycle"):
                            time.sleep(10)
                            next_hour(service)
                            print(f"  Beside a training: {cycle(service):.1f} s.")
                if count and count != options.workers[-1]:
                    next_hour(service)


if __name__ == "__main__":
    main()
