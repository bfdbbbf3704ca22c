"""Prometheus series. Those about jobs and forecasts come from the database, so every API process agrees."""

import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy.exc import OperationalError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plumecast_core.deployment import Deployment
from plumecast_core.store import runs, stations
from plumecast_service.overview import Overview

_METHODS = frozenset(method.value for method in HTTPMethod)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.requests = Histogram(
            "plumecast_http_request_duration_seconds",
            "Requests to this process.",
            ["method", "route", "status"],
            buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
            registry=self.registry,
        )
        self.cache_reads = Counter(
            "plumecast_cache_reads",
            "Forecasts and explanations, by where this process found them.",
            ["layer"],
            registry=self.registry,
        )

    def exposition(self, deployment: Deployment, overview: Overview) -> bytes:
        return generate_latest(self.registry) + generate_latest(_Shared(deployment, overview))


class _Shared(Collector):
    def __init__(self, deployment: Deployment, overview: Overview) -> None:
        self._deployment, self._overview = deployment, overview

    def collect(self) -> Iterator[Metric]:
        overview = self._overview
        up = GaugeMetricFamily("plumecast_dependency_up", "Whether it answers.", labels=["dependency"])
        up.add_metric(["database"], overview.database_up)
        if (redis := self._deployment.cache.status()) != "off":
            up.add_metric(["redis"], redis == "up")
        yield up
        yield GaugeMetricFamily(
            "plumecast_replay", "1 in a replay, whose ages follow its own clock.", bool(overview.replay)
        )
        model = GaugeMetricFamily("plumecast_model_info", "The model that serves.", labels=["model", "backend"])
        if overview.model:
            model.add_metric([overview.model, overview.backend or ""], 1)
        yield model
        age = GaugeMetricFamily("plumecast_forecast_age_seconds", "Since the newest issue.", labels=["station"])
        for station, issued_at in overview.active.items():
            age.add_metric([station], (overview.now - issued_at).total_seconds())
        yield age
        # Not `job`, which is Prometheus's own label.
        jobs = SummaryMetricFamily("plumecast_job_duration_seconds", "Ended runs of jobs.", labels=["name", "status"])
        silence = GaugeMetricFamily(
            "plumecast_measurement_age_seconds",
            "Since the newest measured hour ended.",
            labels=["station", "pollutant"],
        )
        with suppress(OperationalError), self._deployment.store.read() as db:
            for job, status, count, seconds in runs.totals(db):
                jobs.add_metric([job, status], count, seconds)
            for station, ends in stations.measured_until(db).items():
                if station in overview.stations and not overview.stations[station].retired_at:
                    for pollutant, end in ends.items():
                        silence.add_metric([station, pollutant], (overview.now - end).total_seconds())
        yield from (jobs, silence, *self._feeds())

    def _feeds(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("plumecast_feed_up", "Whether its last poll had no problem.", labels=["feed"])
        refused = CounterMetricFamily(
            "plumecast_feed_refused_values", "Values that came in an unknown unit.", labels=["feed", "variable"]
        )
        for name, feed in self._overview.feeds.items():
            up.add_metric([name], not feed.problems)
            for variable, count in feed.refused.items():
                refused.add_metric([name, variable], count)
        yield from (up, refused)


class Timed:
    """Times each request under its route's pattern, so that labels stay few."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._requests = app, metrics.requests
        self._series: dict[tuple[str, str, int], Histogram] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, noting)
        finally:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            labels = method, getattr(scope.get("route"), "path_format", "other"), status
            if labels not in self._series:
                self._series[labels] = self._requests.labels(*labels)
            self._series[labels].observe(time.perf_counter() - began)
