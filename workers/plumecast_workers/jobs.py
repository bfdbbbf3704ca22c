"""The jobs. Each may be called at any time, from any process, any number of times."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.exc import SQLAlchemyError

from plumecast_core.deployment import Deployment
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import floor_hour, stamp
from plumecast_core.store import models, runs
from plumecast_models.forecaster import Forecaster
from plumecast_workers.forecasting import issue_forecasts
from plumecast_workers.ingest import configured_feeds, ingest
from plumecast_workers.registry import configured_recipe, load_bundle, train_model

log = logging.getLogger(__name__)

# Given a title, opens a display and yields the function that moves it from 0 to 1.
ShowProgress = Callable[[str], AbstractContextManager[Callable[[float], None]]]


class Interrupted(Exception):
    """The process is stopping. The run is left for the next one."""


@dataclass
class _Running:
    progress: float | None = None


class Jobs:
    def __init__(self, deployment: Deployment, show: ShowProgress = lambda title: nullcontext(lambda _: None)) -> None:
        self.deployment, self.store = deployment, deployment.store
        self.stopping = threading.Event()
        self._show = show
        self._feeds = configured_feeds(deployment.settings)
        self._forecaster: Forecaster | None = None

    def due(self) -> tuple[datetime, list[tuple[str, str]]]:
        """The present hour, and the jobs with a step to take in it, from the database alone."""
        with self.store.read() as db:
            hour, clock = floor_hour(self.store.now(db)), self.store.clock()
            if not runs.is_done(db, "ingest", hour):
                job, step, since = "cycle", "ingest", hour
            elif models.serving(db).current:
                job, step, since = "cycle", "forecast", hour
            else:
                training = runs.last(db, "train")  # it may have begun in an earlier hour
                job, step, since = "train", "train", training.hour if training else hour
            return hour, [(job, step)] if runs.claimable(db, step, since, clock) else []

    def run(self, job: str, hour: datetime) -> None:
        {"cycle": self.cycle, "train": self.train}[job](hour)

    def cycle(self, hour: datetime) -> None:
        self._once("ingest", hour, lambda _: ingest(self.store, self._feeds))
        with self.store.read() as db:
            model = runs.is_done(db, "ingest", hour) and models.serving(db).current
        if model:
            self._once("forecast", hour, lambda _: self._forecast(model, hour))

    def train(self, hour: datetime) -> None:
        self._once("train", hour, self._train)

    def _forecast(self, model: str, hour: datetime) -> None:
        if not self._forecaster or self._forecaster.id != model:
            with self.store.read() as db:
                self._forecaster = Forecaster(load_bundle(db, model), self.deployment.settings.backend)
            log.info("Serving model %s on %s.", model, self._forecaster.backend.name)
        if count := issue_forecasts(self.deployment, self._forecaster, hour):
            log.info("Issued %s for %d station%s.", stamp(hour), count, "s" * (count != 1))

    def _train(self, running: _Running) -> None:
        """A quick model first, so that forecasts start at once; then the full one, which replaces it if better."""
        settings = self.deployment.settings
        full = configured_recipe(settings)
        stages = {f"Training {full.name}": full}
        if not settings.steps and full.first() != full:
            stages = {f"Training a first {full.name}": full.first(), f"Training the full {full.name}": full}
        for title, recipe in stages.items():
            with self._show(title) as show:

                def progress(share: float, show: Callable[[float], None] = show) -> None:
                    if self.stopping.is_set():
                        raise Interrupted
                    running.progress = share
                    show(share)

                trained = train_model(self.deployment, recipe, progress)
            verdict = "promoted" if trained.promoted else "not promoted"
            log.info("Trained %s; %s, as %s.", trained.bundle.id, verdict, trained.reason)

    def _once(self, job: str, hour: datetime, work: Callable[[_Running], None]) -> None:
        """Does `work` unless that is done or in hand elsewhere, and records how it went."""
        store = self.store
        with store.write() as db:
            if (
                self.stopping.is_set()
                or floor_hour(store.now(db)) != hour
                or not runs.claim(db, job, hour, store.clock())
            ):
                return
        began = time.perf_counter()
        outcome: runs.Outcome = "interrupted"
        message = None
        try:
            with self._heartbeat(job, hour) as running:
                work(running)
            outcome = "done"
        except Interrupted:
            pass
        except PlumecastError as error:
            outcome, message = "failed", str(error)
            log.error("The %s job failed: %s", job, error)
        except Exception as error:
            outcome, message = (
                "failed",
                f"{type(error).__name__}; see the log.",
            )  # its text could hold anything
            log.exception("The %s job failed.", job)
        finally:
            with store.write() as db:
                runs.finish(db, job, hour, store.clock(), outcome, time.perf_counter() - began, message)

    @contextmanager
    def _heartbeat(self, job: str, hour: datetime) -> Iterator[_Running]:
        running, ended = _Running(), threading.Event()

        def beat() -> None:
            while not ended.wait(runs.HEARTBEAT.total_seconds()):
                with suppress(SQLAlchemyError), self.store.write() as db:
                    runs.beat(db, job, hour, self.store.clock(), running.progress)

        threading.Thread(target=beat, name=f"{job}-heartbeat", daemon=True).start()
        try:
            yield running
        finally:
            ended.set()
