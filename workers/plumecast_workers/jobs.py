"""The jobs. Each may be called at any time, from any process, any number of times."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from plumecast_core.deployment import Deployment
from plumecast_core.hours import stamp
from plumecast_core.store import alerts, models, state, stations
from plumecast_workers import agenda, retraining, workbench
from plumecast_workers.agenda import Due
from plumecast_workers.alerts.deciding import decide
from plumecast_workers.alerts.levels import levels_at
from plumecast_workers.claims import Running, once
from plumecast_workers.drifting import check_drift
from plumecast_workers.forecasting import Serving, issue_forecasts
from plumecast_workers.ingest import Ingest
from plumecast_workers.progress import ShowProgress, unseen
from plumecast_workers.registry import configured_recipe, load_serving, train_model
from plumecast_workers.retention import prune
from plumecast_workers.scoring import score_forecasts

log = logging.getLogger(__name__)

# Whether these are due depends on more than whether they have run in this hour.
REPEATED = ("alerts", "train", "workbench")


class Jobs:
    def __init__(self, deployment: Deployment, show: ShowProgress = unseen) -> None:
        self.deployment, self.store = deployment, deployment.store
        self.stopping = threading.Event()
        self.ingest = Ingest(deployment, self.stopping)
        self._show = show
        self._serving: Serving | None = None

    def due(self) -> tuple[datetime, list[Due]]:
        return agenda.due(self.deployment)

    def run(self, job: str, hour: datetime, hand_on: Callable[[Due, datetime], None] = lambda due, hour: None) -> None:
        """Takes the job's steps, one after another, while any is due. `hand_on` hears what else has become due."""
        tried: set[str] = set()
        while not self.stopping.is_set():
            now, due = self.due()
            step = next((each.step for each in due if each.job == job and each.step not in tried), None)
            for each in due if tried else ():
                if each.step != step:
                    hand_on(each, now)
            if now != hour or not step:
                return
            tried.add(step)
            once(self.store, self.stopping, step, hour, self._work(step, hour), step in REPEATED)

    def _work(self, step: str, hour: datetime) -> Callable[[Running], None]:
        name, _, shard = step.partition("/")
        works: dict[str, Callable[[Running], None]] = {
            "ingest": lambda _: self.ingest.poll(),
            "forecast": lambda _: self._forecast(hour, int(shard) if shard else None),
            "alerts": lambda _: self._decide(hour),
            "score": lambda running: score_forecasts(
                self.store, self.deployment.settings.forecast_days_kept, running.report
            ),
            "drift": self._check_drift,
            "retention": lambda running: prune(self.deployment, running.report),
            "backfill": self._backfill,
            "train": self._train,
            "workbench": lambda running: workbench.run_next(self.deployment, running.report),
        }
        return works[name]

    def serving(self) -> Serving:
        with self.store.read() as db:
            model = models.serving(db).current
        if not self._serving or self._serving.forecaster.id != model:
            self._serving = load_serving(self.deployment)
            log.info("Serving model %s on %s.", self._serving.forecaster.id, self._serving.forecaster.backend.name)
        return self._serving

    def _forecast(self, hour: datetime, shard: int | None) -> None:
        if count := issue_forecasts(self.deployment, self.serving(), hour, shard):
            log.info("Issued %s for %d station%s.", stamp(hour), count, "s" * (count != 1))

    def _decide(self, hour: datetime) -> None:
        with self.store.read() as db:
            inputs = agenda.alert_inputs(db, hour)
        decide(self.deployment, hour)
        with self.store.write() as db:
            state.put(db, "decided", inputs)

    def _check_drift(self, running: Running) -> None:
        check_drift(self.store, running.report)
        with self.store.read() as db:
            book, network, now = alerts.rule_book(db), stations.active(db), self.store.now(db)
        levels_at(self.store, book, network, now, renew=True)

    def _backfill(self, running: Running) -> None:
        outcomes = self.ingest.resume(partial(self._shown, running))
        if any(outcome.stored and not outcome.problems for outcome in outcomes.values()):
            with self.store.write() as db:
                retraining.want(db, "record")  # a feed's history has become whole

    def _train(self, running: Running) -> None:
        """With no model, a quick one comes first, so that forecasts start at once. The full one replaces it."""
        settings = self.deployment.settings
        full = configured_recipe(settings)
        stages = {f"Training {full.name}": full}
        with self.store.write() as db:
            if not (cause := retraining.cause(db, settings, self.store.now(db))):
                return
            if not (settings.steps or models.serving(db).current) and full.first() != full:
                stages = {f"Training a first {full.name}": full.first(), f"Training the full {full.name}": full}
                retraining.want(db, None if settings.data else cause)  # a live service takes it up after a restart
        quick = None
        for title, recipe in stages.items():
            with self._shown(running, title) as progress:
                trained = train_model(self.deployment, recipe, progress, cause, quick)
            quick = trained.bundle.id
            log.info(
                "Trained %s; %spromoted, as %s.", trained.bundle.id, "not " * (not trained.promoted), trained.reason
            )
        with self.store.write() as db:
            retraining.want(db, None)

    @contextmanager
    def _shown(self, running: Running, title: str) -> Iterator[Callable[[float], None]]:
        with self._show(title) as show:

            def progress(share: float) -> None:
                running.report(share)
                show(share)

            yield progress
