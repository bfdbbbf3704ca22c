"""Running a step of a job once, whichever processes try."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.exc import OperationalError, SQLAlchemyError

from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_core.hours import floor_hour
from plumecast_core.store import runs
from plumecast_core.store.database import Store

log = logging.getLogger(__name__)


@dataclass
class Running:
    stopping: threading.Event
    progress: float | None = None

    def report(self, share: float) -> None:
        """Also where a long step stops when its process does."""
        if self.stopping.is_set():
            raise Interrupted
        self.progress = share


def once(
    store: Store, stopping: threading.Event, step: str, hour: datetime, work: Callable[[Running], None], again: bool
) -> None:
    """Does `work` unless that is in hand elsewhere or, without `again`, done. Records how it went."""
    with store.write() as db:
        if stopping.is_set() or floor_hour(store.now(db)) != hour:
            return
        if again:
            runs.reopen(db, step, hour)
        if not runs.claim(db, step, hour, store.clock()):
            return
    began = time.perf_counter()
    outcome: runs.Outcome = "interrupted"
    message = None
    try:
        with _heartbeat(store, step, hour, running := Running(stopping)):
            work(running)
        outcome = "done"
    except Interrupted:
        pass
    except OperationalError:  # no fault of the step's, so it is taken up again with no back-off
        log.warning("The database failed during the %s job, which will run again.", step)
    except PlumecastError as error:
        outcome, message = "failed", str(error)
        log.error("The %s job failed: %s", step, error)
    except Exception as error:
        # Health shows this message to anyone, and an unforeseen error's text could hold anything.
        outcome, message = "failed", f"{type(error).__name__}; see the log."
        log.exception("The %s job failed.", step)
    finally:
        with store.write() as db:
            runs.finish(db, step, hour, store.clock(), outcome, time.perf_counter() - began, message)


@contextmanager
def _heartbeat(store: Store, step: str, hour: datetime, running: Running) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(runs.HEARTBEAT.total_seconds()):
            with suppress(SQLAlchemyError), store.write() as db:
                runs.beat(db, step, hour, store.clock(), running.progress)

    threading.Thread(target=beat, name=f"{step}-heartbeat", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
