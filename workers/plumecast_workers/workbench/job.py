"""Takes the workbench's next experiment from the database, and keeps its row up to date."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

import orjson
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from plumecast_core.deployment import Deployment
from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_core.hours import floor_hour
from plumecast_core.store import experiments, models, state
from plumecast_core.store.database import Store
from plumecast_workers.records import training_record
from plumecast_workers.workbench.exploring import explore, sampled_record
from plumecast_workers.workbench.running import run_plan

log = logging.getLogger(__name__)

EXPLORE_EVERY = timedelta(days=7)
BEAT_SECONDS = 1.0


class _Cancelled(Exception):
    pass


def is_due(db: Connection, now: datetime) -> bool:
    """`now` is the wall clock's."""
    return bool(experiments.next_due(db, now)) or _needs_exploring(db, now)


def _needs_exploring(db: Connection, now: datetime) -> bool:
    """A first model shows that the record has been loaded. A replay's weeks pass too fast to follow."""
    if not (earlier := experiments.explorations(db)):
        return bool(models.serving(db).current)
    last = earlier[0]
    return last.status not in experiments.UNFINISHED and not state.replay(db) and now - last.as_of >= EXPLORE_EVERY


def run_next(deployment: Deployment, progress: Callable[[float], None]) -> None:
    """Does one experiment, if any is due. If `progress` raises Interrupted, it goes back on the queue."""
    store = deployment.store
    with store.write(lock="workbench") as db:
        if _needs_exploring(db, store.clock()):
            experiments.enqueue(db, None, floor_hour(store.now(db)))
        if not (claimed := experiments.claim(db, store.clock())):
            return
    try:
        with _heartbeat(store, claimed, progress) as report:
            _work(deployment, claimed, report)
    except _Cancelled:
        log.info("Workbench run %d was cancelled.", claimed.id)
    except Interrupted:
        _update(store, claimed, status="queued", attempt=claimed.attempt - 1, progress=0)
        raise
    except PlumecastError as error:
        _update(store, claimed, status="failed", error=str(error))
    except Exception as error:
        # Anyone can read this message, and an unforeseen error's text could hold anything.
        _update(store, claimed, status="failed", error=f"{type(error).__name__}; see the log.")
        log.exception("Workbench experiment %d failed.", claimed.id)


def _work(deployment: Deployment, claimed: experiments.Experiment, progress: Callable[[float], None]) -> None:
    store = deployment.store
    with store.read() as db:
        record = (training_record if claimed.plan else sampled_record)(db, claimed.as_of)
    progress(0)
    if claimed.plan:
        parts, changes = run_plan(claimed.plan, record, deployment.settings, progress)
    else:
        parts, changes = {"exploration": orjson.dumps(explore(record, progress))}, {}
    with store.write(lock="workbench") as db:
        experiments.finish(db, claimed, parts, **changes)


def _update(store: Store, claimed: experiments.Experiment, **changes: Any) -> bool:
    with store.write(lock="workbench") as db:
        return experiments.update(db, claimed, **changes)


@contextmanager
def _heartbeat(
    store: Store, claimed: experiments.Experiment, progress: Callable[[float], None]
) -> Iterator[Callable[[float], None]]:
    """Gives a `progress` that raises once the experiment is cancelled. The lease is renewed even while none is made."""
    ended, lost, done = threading.Event(), threading.Event(), 0.0

    def beat() -> None:
        while not ended.wait(BEAT_SECONDS):
            with suppress(OperationalError):  # a database that is away for a moment need not cost the run
                if not _update(store, claimed, progress=done, seen_at=store.clock()):
                    lost.set()

    def report(share: float) -> None:
        nonlocal done
        done = share
        progress(share)
        if lost.is_set():
            raise _Cancelled

    thread = threading.Thread(target=beat, name="workbench-heartbeat", daemon=True)
    thread.start()
    try:
        yield report
    finally:
        ended.set()
        thread.join()
