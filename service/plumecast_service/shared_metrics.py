"""The series that come from the database and Redis, and so are the same from every API process."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np
import redis
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from plumecast_core import queues, skill
from plumecast_core.deployment import Deployment
from plumecast_core.hours import DAY, floor_hour
from plumecast_core.store import drift, outbox, runs, scores, stations
from plumecast_core.variables import POLLUTANTS
from plumecast_service.overview import Overview

DRIFT_STATIONS = 100  # those with the smallest p-values; the counts cover all
SKILL_DAYS = 7
LEADS = {"1-6": slice(0, 6), "7-24": slice(6, 24), "25-48": slice(24, 48), "all": slice(None)}


def _gauge(name: str, text: str, labels: Sequence[str], rows: Iterable[Sequence[object]]) -> Metric:
    """Each row is the labels' values and then the sample's. Without a value there is no sample."""
    family = GaugeMetricFamily(f"plumecast_{name}", text, labels=labels)
    for *names, value in rows:
        if isinstance(value, int | float):
            family.add_metric([str(each) for each in names], value)
    return family


class Shared(Collector):
    def __init__(self, deployment: Deployment, overview: Overview) -> None:
        self._deployment, self._overview = deployment, overview

    def collect(self) -> Iterator[Metric]:
        yield from self._operations()
        yield from self._feeds()
        with suppress(OperationalError), self._deployment.store.read() as db:
            for group in (self._jobs, self._drift, self._skill, self._deliveries):
                yield from group(db)

    def _operations(self) -> Iterator[Metric]:
        overview, cache = self._overview, self._deployment.cache
        up = {"database": overview.database_up, "scheduler": overview.scheduler_up}
        if cache.client:
            up["redis"] = False
            with suppress(redis.RedisError):
                depths = queues.depths(cache.client, cache.prefix)
                yield _gauge("queue_depth", "Messages that wait for a worker.", ["queue"], depths.items())
                up["redis"] = True
        yield _gauge("dependency_up", "Whether it answers.", ["dependency"], up.items())
        yield _gauge("replay", "1 in a replay, whose ages follow its own clock.", [], [[bool(overview.replay)]])
        serving = [(overview.model, overview.backend or "", 1)] if overview.model else []
        yield _gauge("model_info", "The model that serves.", ["model", "backend"], serving)
        ages = ((station, (overview.now - time).total_seconds()) for station, time in overview.active.items())
        yield _gauge("forecast_age_seconds", "Since the newest issue.", ["station"], ages)
        failed = ((job, run.status == "failed") for job, run in overview.runs.items())
        yield _gauge("job_failed", "Whether its last run failed.", ["name"], failed)
        active = ((name, sum(each["pollutant"] == name for each in overview.alerts)) for name in POLLUTANTS)
        yield _gauge("alerts_active", "Alerts in force.", ["pollutant"], active)
        yield _gauge(
            "degraded",
            "1 while subscribers have been told that warnings may be missed.",
            [],
            [[bool(overview.degraded)]],
        )

    def _feeds(self) -> Iterator[Metric]:
        feeds, now = self._overview.feeds, self._deployment.store.clock()
        yield _gauge(
            "feed_up",
            "Whether its last poll had no problem.",
            ["feed"],
            ((name, not feed.problems) for name, feed in feeds.items()),
        )
        ages = ((name, (now - feed.succeeded_at).total_seconds()) for name, feed in feeds.items() if feed.succeeded_at)
        yield _gauge("feed_age_seconds", "Since its last poll without a problem.", ["feed"], ages)
        refused = CounterMetricFamily(
            "plumecast_feed_refused_values", "Values that came in an unknown unit.", labels=["feed", "variable"]
        )
        for name, feed in feeds.items():
            for variable, count in feed.refused.items():
                refused.add_metric([name, variable], count)
        yield refused

    def _jobs(self, db: Connection) -> Iterator[Metric]:
        overview = self._overview
        # Not `job`, which is Prometheus's own label.
        jobs = SummaryMetricFamily("plumecast_job_duration_seconds", "Ended runs of jobs.", labels=["name", "status"])
        for job, status, count, seconds in runs.totals(db):
            jobs.add_metric([job, status], count, seconds)
        yield jobs
        silence = (
            (station, pollutant, (overview.now - end).total_seconds())
            for station, ends in stations.measured_until(db).items()
            if station in overview.stations and not overview.stations[station].retired_at
            for pollutant, end in ends.items()
        )
        yield _gauge(
            "measurement_age_seconds", "Since the newest measured hour ended.", ["station", "pollutant"], silence
        )

    def _drift(self, db: Connection) -> Iterator[Metric]:
        status, tests, counts = drift.status(db), drift.worst_stations(db, DRIFT_STATIONS), drift.station_counts(db)
        labels = ["station", "variable", "test"]
        for name, text in (("p_value", "Small is evidence of drift."), ("statistic", "The size of the drift.")):
            rows = ([each.get(column) for column in (*labels, name)] for each in tests)
            yield _gauge(f"drift_{name}", text, labels, rows)
        flagged = (
            (each["station"], each["variable"], each["test"], each["scope"], 1) for each in tests if each["drifted"]
        )
        yield _gauge(
            "drift_flagged", "Tests that find drift, after control of false discoveries.", [*labels, "scope"], flagged
        )
        states = (
            (name, state, count)
            for name, *own in counts
            for state, count in zip(("tested", "drifted", "alone"), own, strict=True)
        )
        yield _gauge(
            "drift_stations", "Those tested, drifted, and drifted by themselves.", ["variable", "state"], states
        )
        since = ((name, name in status.network_since) for name, *_ in counts)
        yield _gauge("drift_network", "1 while the network as a whole has drifted.", ["variable"], since)
        age = status.at and (self._overview.now - status.at).total_seconds()
        yield _gauge("drift_age_seconds", "Since the end of the days that were tested.", [], [[age]])

    def _skill(self, db: Connection) -> Iterator[Metric]:
        since = floor_hour(self._overview.now).replace(hour=0) - SKILL_DAYS * DAY
        total = sum(scores.daily_sums(db, scores.NETWORK, since).values(), np.zeros(skill.SHAPE))
        found = [
            (name, band, score)
            for column, name in enumerate(POLLUTANTS)
            for band, leads in LEADS.items()
            if (score := skill.score(total[:, leads, column].sum(1)))
        ]
        labels = ["pollutant", "leads"]
        for field, text in (
            ("mae", "In µg/m³"),
            ("bias", "In µg/m³"),
            ("coverage", "Of the 80 % interval"),
            ("hours", "Scored"),
        ):
            rows = ((name, band, score.get(field)) for name, band, score in found)
            yield _gauge(f"skill_{field}", f"{text}, in the last {SKILL_DAYS} days.", labels, rows)
        ratios = (
            (name, band, rival, theirs["ratio"])
            for name, band, score in found
            for rival, theirs in (("persistence", score["persistence"]), ("cams", score["cams"]))
            if theirs
        )
        yield _gauge("skill_ratio", "Our MAE over the rival's; under 1, ours is better.", [*labels, "rival"], ratios)

    def _deliveries(self, db: Connection) -> Iterator[Metric]:
        totals, oldest = outbox.totals(db), outbox.oldest_pending(db)
        yield _gauge("deliveries", "In the log, which is kept as long as alerts.", ["status"], totals.items())
        wait = (self._deployment.store.clock() - oldest).total_seconds() if oldest else 0
        yield _gauge("delivery_wait_seconds", "Of the oldest message that has not been delivered.", [], [[wait]])
