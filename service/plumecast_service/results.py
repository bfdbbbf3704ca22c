"""Finds a forecast or an explanation: in this process's memory, then in Redis, then in the database."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import orjson
from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool

from plumecast_core.deployment import Deployment
from plumecast_core.forecast_reply import forecast_reply
from plumecast_core.results import Explanation
from plumecast_core.store import issues
from plumecast_service.metrics import Metrics
from plumecast_service.overview import Overview

MEMORY_BYTES = 128 * 2**20

Issue = tuple[str, datetime]


class Body(NamedTuple):
    content: bytes
    etag: str

    @classmethod
    def of(cls, content: bytes) -> "Body":
        return cls(content, f'"{hashlib.blake2b(content, digest_size=12).hexdigest()}"')


class Results:
    def __init__(self, deployment: Deployment, metrics: Metrics) -> None:
        self._store, self._cache = deployment.store, deployment.cache
        self._found = {layer: metrics.cache_reads.labels(layer) for layer in ("memory", "redis", "database")}
        # Touched only from the event loop. An issue never changes, but for turning old.
        self._memory: LRUCache[tuple[Issue, bool], Body] = LRUCache(MEMORY_BYTES, lambda body: len(body.content))

    def remembered(self, overview: Overview, issue: Issue) -> Body | None:
        if body := self._memory.get((issue, overview.is_old(issue[1]))):
            self._found["memory"].inc()
        return body

    async def forecasts(self, overview: Overview, wanted: Sequence[Issue]) -> list[Body]:
        """Those of `wanted` that exist, in order."""
        bodies = {issue: self.remembered(overview, issue) for issue in wanted}
        missing = [issue for issue, body in bodies.items() if not body]
        if missing:
            for issue, body in (await run_in_threadpool(self._load, overview, missing)).items():
                bodies[issue] = self._memory[issue, overview.is_old(issue[1])] = body
        return [body for body in bodies.values() if body]

    def explanation(self, issue: Issue) -> Explanation | None:
        if packed := self._cache.get("explanation", [issue])[0]:
            self._found["redis"].inc()
            return Explanation.unpack(packed)
        self._found["database"].inc()
        with self._store.read() as db:
            return issues.explanations.get(db, *issue)

    def _load(self, overview: Overview, wanted: Sequence[Issue]) -> dict[Issue, Body]:
        cached = zip(wanted, self._cache.get("forecast", wanted), strict=True)
        found = {issue: content for issue, content in cached if content}
        self._found["redis"].inc(len(found))
        rendered = self._render(overview, [issue for issue in wanted if issue not in found])
        self._found["database"].inc(len(rendered))
        self._cache.put(
            "forecast",
            {issue: content for issue, content in rendered.items() if overview.latest[issue[0]] == issue[1]},
        )
        return {
            issue: Body.of(_marked_old(content) if overview.is_old(issue[1]) else content)
            for issue, content in (found | rendered).items()
        }

    def _render(self, overview: Overview, wanted: Sequence[Issue]) -> dict[Issue, bytes]:
        rendered = {}
        for time in {time for _, time in wanted}:
            with self._store.read() as db:
                stored = issues.forecasts.between(db, time, time, [station for station, at in wanted if at == time])
            for forecast in stored:
                reply = forecast_reply(forecast, overview.stations[forecast.station], bool(overview.replay))
                rendered[forecast.station, time] = orjson.dumps(reply)
        return rendered


def _marked_old(content: bytes) -> bytes:
    reply = orjson.loads(content)
    return orjson.dumps(reply | {"stale": True, "stale_reasons": ["old_issue", *reply["stale_reasons"]]})
