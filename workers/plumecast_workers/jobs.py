"""The jobs. Each may be called at any time, from any process, any number of times."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.exc import SQLAlchemyError

from plumecast_core.deployment import Deployment
from plumecast_core.errors import Interrupted, PlumecastError
from plumecast_core.hours import floor_hour, stamp
from plumecast_core.store import models, runs, state
from plumecast_models.forecaster import Forecaster
from plumecast_workers.forecasting import issue_forecasts, recalibrate
from plumecast_workers.ingest import Ingest
from plumecast_workers.progress import ShowProgress, unseen
from plumecast_workers.registry import configured_recipe, load_bundle, train_model

log = logging.getLogger(__name__)


@dataclass
class _Running:
    progress: float | None = None


class Jobs:
    def __init__(self, deployment: Deployment, show: ShowProgress = unseen) -> None:
        self.deployment, self.store = deployment, deployment.store
        self.stopping = threading.Event()
        self.ingest = Ingest(deployment, self.stopping)
        self._show = show
        self._forecaster: Forecaster | None = None

    def due(self) -> tuple[datetime, list[tuple[str, str]]]:
        """The present hour, and the jobs with a step to take in it, from the database alone."""
        settings = self.deployment.settings
        with self.store.read() as db:
            now, clock = self.store.now(db), self.store.clock()
            hour = floor_hour(now)

            def free(step: str) -> bool:
                last = runs.last(db, step)  # a long one may have begun in an earlier hour
                if last and last.hour != hour and last.status == "running":
                    return runs.claimable(db, step, last.hour, clock)
                return runs.claimable(db, step, hour, clock)

            if not runs.is_done(db, "ingest", hour):
                # Sources publish an hour some minutes after it ends, and the first forecast for an hour stands.
                early = not settings.data and now.minute < settings.poll_minute and runs.last(db, "forecast")
                return hour, [("cycle", "ingest")] if not early and free("ingest") else []
            model = models.serving(db).current
            due = [("cycle", "forecast")] if model and free("forecast") else []
            if not settings.data:  # training waits for the backfill to end, however it ends
                due += [("backfill", "backfill")] * free("backfill")
                backfill = runs.last(db, "backfill")
                if not backfill or backfill.hour != hour or backfill.status not in ("done", "failed"):
                    return hour, due
            if (not model or state.get(db, "training_wanted")) and free("train"):
                due.append(("train", "train"))
            return hour, due

    def run(self, job: str, hour: datetime) -> None:
        {"cycle": self.cycle, "backfill": self.backfill, "train": self.train}[job](hour)

    def cycle(self, hour: datetime) -> None:
        self._once("ingest", hour, lambda _: self.ingest.poll())
        with self.store.read() as db:
            model = runs.is_done(db, "ingest", hour) and models.serving(db).current
        if model:
            self._once("forecast", hour, lambda _: self._forecast(model, hour))

    def backfill(self, hour: datetime) -> None:
        self._once("backfill", hour, self._backfill)

    def train(self, hour: datetime) -> None:
        self._once("train", hour, self._train)

    def _backfill(self, running: _Running) -> None:
        outcomes = self.ingest.resume(lambda title: self._shown(title, running))
        if any(outcome.stored and not outcome.problems for outcome in outcomes.values()):
            self._want_training(True)  # a feed's history has become whole

    def _forecast(self, model: str, hour: datetime) -> None:
        if not self._forecaster or self._forecaster.id != model:
            with self.store.read() as db:
                self._forecaster = Forecaster(load_bundle(db, model), self.deployment.settings.backend)
            log.info("Serving model %s on %s.", model, self._forecaster.backend.name)
        try:
            recalibrate(self.store, self._forecaster, hour)
        except Exception:  # a missed hour is never issued later, so it goes ahead on what was learnt before
            log.exception("Learning from recent errors failed.")
        if count := issue_forecasts(self.deployment, self._forecaster, hour):
            log.info("Issued %s for %d station%s.", stamp(hour), count, "s" * (count != 1))

    def _train(self, running: _Running) -> None:
        """With no model, a quick one comes first, so that forecasts start at once. The full one replaces it."""
        settings = self.deployment.settings
        full = configured_recipe(settings)
        stages = {f"Training {full.name}": full}
        with self.store.read() as db:
            if not (settings.steps or models.serving(db).current) and full.first() != full:
                stages = {f"Training a first {full.name}": full.first(), f"Training the full {full.name}": full}
        self._want_training(not settings.data)  # a live service takes it up again after a restart
        for title, recipe in stages.items():
            with self._shown(title, running) as progress:
                trained = train_model(self.deployment, recipe, progress)
            verdict = "promoted" if trained.promoted else "not promoted"
            log.info("Trained %s; %s, as %s.", trained.bundle.id, verdict, trained.reason)
        self._want_training(False)

    def _want_training(self, wanted: bool) -> None:
        with self.store.write() as db:
            state.put(db, "training_wanted", wanted)

    @contextmanager
    def _shown(self, title: str, running: _Running) -> Iterator[Callable[[float], None]]:
        with self._show(title) as show:

            def progress(share: float) -> None:
                if self.stopping.is_set():
                    raise Interrupted
                running.progress = share
                show(share)

            yield progress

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
            # Health shows this message to anyone, and an unforeseen error's text could hold anything.
            outcome, message = "failed", f"{type(error).__name__}; see the log."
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
