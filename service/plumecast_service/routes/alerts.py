"""Alerts, the rules behind them, and each station's risks."""

from functools import lru_cache
from typing import Annotated

import orjson
from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from plumecast_core.alerts.desk import require_alert
from plumecast_core.alerts.replies import AlertReply, alert_reply
from plumecast_core.alerts.rules import Rule, Severity
from plumecast_core.hours import stamp, stamp_if
from plumecast_core.replies import ModelId, PollutantName, Reply, Stamp
from plumecast_core.store import alerts, issues, outbox
from plumecast_service.context import IssuedAt, Service, StationId, Time, json
from plumecast_service.problems import documented


class MessageReply(Reply):
    id: str
    type: Annotated[str, Field(examples=["alert.raised"])]
    timestamp: Stamp
    data: AlertReply


class AlertHistory(AlertReply):
    messages: list[MessageReply]
    """What subscribers were sent, oldest first."""


class RulesReply(Reply):
    rules: dict[str, Rule]
    zones: dict[str, list[str]]
    muted: dict[str, Stamp]
    """Stations that raise no alert, and until when."""


class RiskReply(Reply):
    rule: str
    pollutant: PollutantName
    severity: Severity
    basis: str
    level: float
    """This station's, in µg/m³."""
    hours: int
    running: int
    probability: float
    warns_at: float
    """The probability that raises an alert."""
    onset: Stamp | None
    until: Stamp | None
    peak: float
    peak_at: Stamp
    stale: bool


class RisksReply(Reply):
    station: str
    issued_at: Stamp
    model: ModelId
    replay: bool
    muted_until: Stamp | None
    risks: list[RiskReply]


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Alerts"], responses=documented(422, 503))
    store, replay = service.deployment.store, bool(service.deployment.settings.data)

    @routes.get("/alerts", response_model=list[AlertReply])
    async def list_alerts(
        since: Annotated[Time | None, Query(description="Also those that have ended since then.")] = None,
        until: Annotated[Time | None, Query(description="Only those raised by then.")] = None,
        limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
    ) -> Response:
        """The alerts in force, newest first. An empty list means clean air only while `/healthz` is ok."""
        overview = await service.overview()

        def read() -> list[AlertReply]:
            with store.read() as db:
                return [alert_reply(each, replay) for each in alerts.during(db, since, until, limit)]

        return json(await run_in_threadpool(read) if since or until else overview.alerts[:limit])

    @routes.get("/alerts/{id}", response_model=AlertHistory, responses=documented(404))
    def get_alert(id: str) -> Response:
        """One alert, with every message about it."""
        with store.read() as db:
            alert = require_alert(db, id)
            sent = [{"id": each.id, **orjson.loads(each.body)} for each in outbox.of_episode(db, id)]
        return json({**alert_reply(alert, replay), "messages": sent})

    @routes.get("/rules", response_model=RulesReply)
    def get_rules() -> Response:
        """The alert rules in force, and their zones."""
        with store.read() as db:
            book, muted = alerts.rule_book(db), alerts.muted(db, store.now(db))
        return json({**book.model_dump(), "muted": {station: stamp(until) for station, until in muted.items()}})

    @routes.get("/stations/{id}/risks", response_model=RisksReply, responses=documented(404))
    async def get_risks(id: StationId, issued_at: IssuedAt = None) -> Response:
        """The chance of passing each alert level, as the alerts were decided on it."""
        overview = await service.overview()
        issue = overview.issue(overview.station(id), issued_at)

        def read() -> RisksReply:
            with store.read() as db:
                if not (stored := issues.risks.get(db, id, issue)):
                    raise HTTPException(404, f"No risks were worked out for station {id} at {stamp(issue)}.")
                muted = alerts.muted(db, overview.now)
            return {
                "station": id,
                "issued_at": stamp(issue),
                "model": stored.model,
                "replay": replay,
                "muted_until": stamp_if(muted.get(id)),
                "risks": [
                    {
                        "rule": name,
                        "pollutant": rule.pollutant,
                        "severity": rule.severity,
                        "basis": rule.basis,
                        "level": risk.level,
                        "hours": rule.hours,
                        "running": rule.running,
                        "probability": risk.probability,
                        "warns_at": rule.probability,
                        "onset": stamp_if(risk.onset),
                        "until": stamp_if(risk.until),
                        "peak": risk.peak,
                        "peak_at": stamp(risk.peak_at),
                        "stale": risk.stale or overview.is_old(issue),
                    }
                    for name, risk in stored.rules.items()
                    if (rule := rules(stored.book).get(name))
                ],
            }

        return json(await run_in_threadpool(read))

    @lru_cache(maxsize=4)
    def rules(book: int) -> dict[str, Rule]:
        with store.read() as db:
            return alerts.numbered_book(db, book).rules

    return routes
