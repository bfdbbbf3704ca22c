"""The Prometheus series that one API process counts for itself."""

import time
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plumecast_core.deployment import Deployment
from plumecast_service.overview import Overview
from plumecast_service.shared_metrics import Shared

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
        return generate_latest(self.registry) + generate_latest(Shared(deployment, overview))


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
