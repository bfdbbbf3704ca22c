"""The job that raises, updates and ends alerts. It runs again whenever a forecast or a measurement has come."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from plumecast_core.alerts.desk import Change, Desk, open_desk
from plumecast_core.alerts.episodes import Alert, Drivers, Entry, Risks
from plumecast_core.alerts.rules import RuleBook
from plumecast_core.deployment import Deployment
from plumecast_core.explanation_reply import explanation_reply
from plumecast_core.hours import HOUR
from plumecast_core.results import HOURS_BEFORE, SILENT_HOURS
from plumecast_core.stations import Station
from plumecast_core.store import alerts, issues, state, stations
from plumecast_core.variables import POLLUTANTS
from plumecast_workers.alerts import following
from plumecast_workers.alerts.following import Signal
from plumecast_workers.alerts.levels import Levels, adopt_settings, levels_at
from plumecast_workers.alerts.risks import measured_under
from plumecast_workers.records import measured_record

log = logging.getLogger(__name__)

MEASURED_HOURS = HOURS_BEFORE + SILENT_HOURS  # the longest mean and run, ending with a late measurement
CONTRIBUTIONS = 4


class Topic(NamedTuple):
    """What has at most one alert at a time."""

    zone: str
    pollutant: str
    public: bool


def decide(deployment: Deployment, hour: datetime) -> None:
    store = deployment.store
    with store.read() as db:
        now, network = store.now(db), stations.active(db)
    book = adopt_settings(deployment, network).book
    levels = levels_at(store, book, network, now)
    with store.read() as db:
        forecasts = {each.station: each for each in issues.risks.between(db, hour - HOUR, hour)}
        measured = recent_measurements(db, network, hour, now)
    signals = _signals(book, network, levels, forecasts, measured, hour)
    sound = sum(
        each.issued_at == hour and not all(risk.stale for risk in each.rules.values()) for each in forecasts.values()
    )
    reporting = int(np.isfinite(measured[:, -SILENT_HOURS - 1 :]).any((1, 2)).sum())
    with open_desk(deployment) as desk:
        muted = alerts.muted(desk.db, desk.now)
        followed = {Topic(each.zone, each.pollutant, each.public): each for each in alerts.followed(desk.db)}
        for topic in sorted(signals.keys() | followed.keys()):
            heard = [signal for signal in signals.get(topic, ()) if signal.station.id not in muted]
            _follow(desk, topic, followed.get(topic), heard, hour)
        count, before = sum(map(bool, levels.values())), state.watched(desk.db)
        forecast_at = hour if 2 * sound >= count or not before else before.forecast_at
        state.put_watched(
            desk.db, state.Watched(hour=hour, stations=count, reporting=reporting, forecast_at=forecast_at)
        )


def recent_measurements(db: Connection, network: Sequence[Station], hour: datetime, as_of: datetime) -> np.ndarray:
    """[station, hour, POLLUTANTS]. A drifting analyser still counts: only an operator may silence one."""
    record = measured_record(db, network, hour - MEASURED_HOURS * HOUR, as_of, drift=False)
    return record.screened().pollutants[:, :MEASURED_HOURS].astype(float).round(3)


def _signals(
    book: RuleBook,
    network: Sequence[Station],
    levels: Levels,
    forecasts: Mapping[str, Risks],
    measured: np.ndarray,
    hour: datetime,
) -> dict[Topic, list[Signal]]:
    rows = {station.id: row for row, station in enumerate(network)}
    signals: dict[Topic, list[Signal]] = defaultdict(list)
    for zone, members in book.zones.items():
        for member in members:
            for name, (rule, level) in levels[member].items():
                if rule.zone in (None, zone):
                    values = measured[rows[member], :, POLLUTANTS.index(rule.pollutant)]
                    seen = measured_under(rule, level, values, hour)
                    signal = Signal(network[rows[member]], name, rule, level, forecasts.get(member), seen)
                    signals[Topic(zone, rule.pollutant, rule.public)].append(signal)
    return signals


def _follow(desk: Desk, topic: Topic, alert: Alert | None, signals: list[Signal], hour: datetime) -> None:
    entries, ending = following.step(alert.entries if alert else [], signals, hour)
    if not entries:
        if alert and alert.status == "active":
            _announce(desk, alert, ending)
        elif alert:
            alerts.save(desk.db, alert, followed=False)
        return None
    used = {entry.rule for entry in entries}
    rules = {signal.name: signal.rule for signal in signals if signal.name in used}
    if alert:
        alert = alert.model_copy(update={"entries": entries, "rules": rules})
        if alert.status == "active":
            alert = _explained(desk.db, alert)
            if following.has_changed(alert, desk.now):
                # An officer who has seen the lesser alert has not seen this one.
                unseen = {"acknowledged_at": None} if following.has_escalated(alert) else {}
                return _announce(desk, alert.model_copy(update=unseen), "updated")
            return alerts.save(desk.db, alert, followed=True)
        outgrown = following.outgrows_cancellation(alert, hour)
        alerts.save(desk.db, alert, followed=not outgrown)
        if not outgrown:
            return None
    name = f"al_{secrets.token_hex(8)}"
    raised = Alert(id=name, **topic._asdict(), raised_at=desk.now, updated_at=desk.now, rules=rules, entries=entries)
    return _announce(desk, _explained(desk.db, raised), "raised")


def _announce(desk: Desk, alert: Alert, change: Change) -> None:
    desk.announce(alert, change)
    log.info("Alert %s for %s in %s is %s.", alert.id, alert.pollutant, alert.zone, change)


def _explained(db: Connection, alert: Alert) -> Alert:
    drivers = next(filter(None, (_drivers(db, alert.pollutant, entry) for entry in alert.worst_first())), None)
    return alert.model_copy(update={"drivers": drivers or alert.drivers})


def _drivers(db: Connection, pollutant: str, entry: Entry) -> Drivers | None:
    if not (
        entry.risk and entry.issued_at and (explanation := issues.explanations.get(db, entry.station, entry.issued_at))
    ):
        return None
    # The highest hour up to the peak, which for a running mean comes later than the hour that made it.
    last = (entry.risk.peak_at - entry.issued_at) // HOUR
    first = max(last - 23, 0)
    lead = first + int(explanation.value[first : last + 1, explanation.pollutants.index(pollutant)].argmax()) + 1
    reply = explanation_reply(explanation, pollutant, lead, False)
    return Drivers(
        station=entry.station,
        issued_at=entry.issued_at,
        lead=lead,
        summary=reply["summary"],
        contributions=reply["contributions"][:CONTRIBUTIONS],
    )
