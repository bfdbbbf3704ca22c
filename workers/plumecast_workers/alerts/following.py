"""How an episode goes on from one look to the next. Nothing here reads a clock or a database."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from plumecast_core.alerts.desk import Change
from plumecast_core.alerts.episodes import Alert, Entry, Exceedance, Risk, Risks
from plumecast_core.alerts.rules import Rule
from plumecast_core.hours import HORIZON, HOUR
from plumecast_core.stations import Station
from plumecast_workers.alerts.risks import Measured

CALM_SHARE = 0.5  # of the probability that warns
CALM = 6 * HOUR  # without a break, before a station leaves an alert
LAPSE = HORIZON * HOUR  # without data, before it leaves unresolved
QUIET = 6 * HOUR  # between two messages, unless the second is urgent
PEAK_GROWTH = 1.2
EARLIER = 3 * HOUR
LONGER = 18 * HOUR
RENEW = 36 * HOUR  # a message expires after 48


class Signal(NamedTuple):
    """What is known in this hour of one station under one rule."""

    station: Station
    name: str
    rule: Rule
    level: float
    forecast: Risks | None  # this hour's, or until that comes the last hour's
    measured: Measured

    @property
    def risk(self) -> Risk | None:
        return self.forecast.rules.get(self.name) if self.forecast else None

    @property
    def warns(self) -> bool:
        return bool(self.measured.exceedance or (self.risk and self.risk.probability >= self.rule.probability))


class Step(NamedTuple):
    entries: list[Entry]
    # If none is left: why the last have gone.
    ending: Change


def step(entries: Sequence[Entry], signals: Sequence[Signal], hour: datetime) -> Step:
    """An entry with no signal is muted, or its station or rule has gone."""
    before = {(entry.station, entry.rule): entry for entry in entries}
    kept: list[Entry] = []
    endings: set[Change] = set()
    for signal in signals:
        entry = before.pop((signal.station.id, signal.name), None)
        if entry or signal.warns:
            entry = _renewed(entry, signal, hour)
            if hour - entry.heard_at >= LAPSE:
                endings.add("expired")
            elif hour - entry.active_at < CALM or (signal.forecast and signal.forecast.issued_at < hour):
                kept.append(entry)
    return Step(kept, "expired" if endings else "cancelled" if before else "cleared")


def _renewed(entry: Entry | None, signal: Signal, hour: datetime) -> Entry:
    station, risk, measured = signal.station, signal.risk, signal.measured
    likely = bool(risk and risk.probability >= CALM_SHARE * signal.rule.probability)
    foreseen = {"risk": entry.risk, "issued_at": entry.issued_at, "model": entry.model} if entry else {}
    if likely and signal.forecast:
        foreseen = {"risk": risk, "issued_at": signal.forecast.issued_at, "model": signal.forecast.model}
    # What a forecast has raised, only a sound forecast can clear. Without one, measurements clear their own alerts.
    informed = measured.recent and (bool(risk and not risk.stale) or not foreseen.get("risk"))
    active_at = entry.active_at if entry else hour
    if likely or measured.above or not informed:
        active_at = hour
    elif measured.exceedance:
        active_at = max(active_at, measured.exceedance.until + HOUR)  # so that it cannot clear and return
    heard = not entry or informed or signal.warns or (measured.above and measured.recent)
    return Entry.model_validate(
        {"risk": None, "issued_at": None, "model": None}
        | foreseen
        | {
            "station": station.id,
            "name": station.name,
            "latitude": station.latitude,
            "longitude": station.longitude,
            "timezone": station.timezone,
            "rule": signal.name,
            "level": signal.level,
            "measured": _joined(entry.measured if entry else None, measured.exceedance),
            "active_at": active_at,
            "heard_at": hour if heard or not entry else entry.heard_at,
        }
    )


def _joined(earlier: Exceedance | None, later: Exceedance | None) -> Exceedance | None:
    if not (earlier and later):
        return earlier or later
    higher = max(earlier, later, key=lambda each: each.peak)
    return higher.model_copy(
        update={"onset": min(earlier.onset, later.onset), "until": max(earlier.until, later.until)}
    )


def has_escalated(alert: Alert) -> bool:
    """A higher rule is met, or a level has been measured for the first time."""
    now, told = alert.summary(), alert.told
    return not told or now.rank > told.rank or not set(now.observed) <= set(told.observed)


def outgrows_cancellation(alert: Alert, hour: datetime) -> bool:
    """An officer has judged what was known then: not a worse level, another station's measurement or a later day."""
    named = alert.told.stations if alert.told else []
    elsewhere = any(entry.measured and entry.station not in named for entry in alert.entries)
    return has_escalated(alert) or elsewhere or hour - alert.updated_at >= HORIZON * HOUR


def has_changed(alert: Alert, hour: datetime) -> bool:
    """Whether subscribers should hear of it again."""
    if not (told := alert.told) or has_escalated(alert):
        return True
    new = [entry for entry in alert.entries if entry.station not in told.stations]
    now, since = alert.summary(), hour - alert.updated_at
    if since < QUIET:  # what would have begun before the next message cannot wait for it
        imminent = alert.updated_at + QUIET
        return any(entry.onset < imminent for entry in new) or now.onset < min(imminent, told.onset - EARLIER)
    return (
        bool(new)
        or now.rank < told.rank
        or now.peak >= PEAK_GROWTH * told.peak
        or now.onset <= told.onset - EARLIER
        or now.until >= told.until + LONGER
        or since >= RENEW
    )
