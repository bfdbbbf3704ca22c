"""An alert as the API and webhooks send it."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from plumecast_core.alerts.episodes import Alert, Entry, Status
from plumecast_core.alerts.rules import Severity
from plumecast_core.hours import stamp, stamp_if
from plumecast_core.replies import Contribution, ModelId, PollutantName, Reply, Stamp, StationId, Unit
from plumecast_core.variables import CONCENTRATION, VARIABLES

NAMED_STATIONS = 8


class AlertStation(Reply):
    id: StationId
    name: str
    latitude: float
    longitude: float
    rule: str
    level: float
    observed: bool
    """Its level has been measured there, in this episode."""
    probability: float
    onset: Stamp
    until: Stamp
    peak: float
    """The highest that is forecast or was measured, as a mean over the rule's hours."""
    peak_at: Stamp
    issued_at: Stamp | None
    """Of the forecast behind it, which is kept with its explanation for as long as the alert."""
    model: ModelId | None
    stale: bool
    """That forecast lacked recent measurements or weather."""


class DriversReply(Reply):
    station: StationId
    issued_at: Stamp
    lead: int
    summary: str
    contributions: list[Contribution]
    """The largest."""


class AlertReply(Reply):
    id: Annotated[str, Field(examples=["al_3f9c1a07be52d4c8"])]
    status: Status
    """Only `cleared` says that it is over. `expired`: data ran out. `cancelled`: an operator withdrew it."""
    test: bool
    """True in a replay: this is not today's air."""
    public: bool
    """Whether it is in the CAP feed."""
    zone: str
    pollutant: PollutantName
    units: Unit
    rule: str
    """The highest rule that is met. The fields down to `probability` are this rule's."""
    severity: Severity
    basis: str
    level: float
    hours: int
    running: int
    observed: bool
    probability: float
    """The highest of its stations'; 1 once it is observed."""
    onset: Stamp
    until: Stamp
    peak: float
    peak_at: Stamp
    headline: Annotated[str, Field(examples=["Ozone above 180 µg/m³ is forecast in Madrid"])]
    description: str
    drivers: DriversReply | None
    """What drove the highest forecast. Null where there is none."""
    stations: list[AlertStation]
    """Worst first."""
    raised_at: Stamp
    updated_at: Stamp
    ended_at: Stamp | None
    acknowledged_at: Stamp | None


def alert_reply(alert: Alert, test: bool) -> AlertReply:
    entries, summary = alert.worst_first(), alert.summary()
    first, rule = entries[0], alert.rules[entries[0].rule]
    leading = [entry for entry in entries if entry.rule == first.rule]
    observed, probability = any(entry.measured for entry in leading), max(entry.probability for entry in leading)
    label = VARIABLES[alert.pollutant].label
    what = f"{label[0].upper()}{label[1:]} {rule.condition(None if rule.percentile else first.level)}"
    headline = {
        "active": f"{what} {'has been measured' if observed else 'is forecast'} in {alert.zone}",
        "cleared": f"All clear for {label} in {alert.zone}",
        "expired": f"No data for the {label} alert in {alert.zone}; it may not be over",
        "cancelled": f"The {label} alert in {alert.zone} is withdrawn",
    }[alert.status]
    drivers = alert.drivers
    return {
        "id": alert.id,
        "status": alert.status,
        "test": test,
        "public": alert.public,
        "zone": alert.zone,
        "pollutant": alert.pollutant,
        "units": CONCENTRATION,
        "rule": first.rule,
        "severity": rule.severity,
        "basis": rule.basis,
        "level": first.level,
        "hours": rule.hours,
        "running": rule.running,
        "observed": observed,
        "probability": probability,
        "onset": stamp(summary.onset),
        "until": stamp(summary.until),
        "peak": first.highest.peak,
        "peak_at": stamp(first.highest.peak_at),
        "headline": headline,
        "description": _description(alert, entries, None if observed else probability),
        "drivers": {
            "station": drivers.station,
            "issued_at": stamp(drivers.issued_at),
            "lead": drivers.lead,
            "summary": drivers.summary,
            "contributions": drivers.contributions,
        }
        if drivers
        else None,
        "stations": [_station(entry) for entry in entries],
        "raised_at": stamp(alert.raised_at),
        "updated_at": stamp(alert.updated_at),
        "ended_at": stamp_if(alert.ended_at),
        "acknowledged_at": stamp_if(alert.acknowledged_at),
    }


def _station(entry: Entry) -> AlertStation:
    return {
        "id": entry.station,
        "name": entry.name,
        "latitude": entry.latitude,
        "longitude": entry.longitude,
        "rule": entry.rule,
        "level": entry.level,
        "observed": bool(entry.measured),
        "probability": entry.probability,
        "onset": stamp(entry.onset),
        "until": stamp(entry.until),
        "peak": entry.highest.peak,
        "peak_at": stamp(entry.highest.peak_at),
        "issued_at": stamp_if(entry.issued_at),
        "model": entry.model,
        "stale": bool(entry.risk and entry.risk.stale),
    }


def _description(alert: Alert, entries: list[Entry], probability: float | None) -> str:
    first, summary = entries[0], alert.summary()

    def local(time: datetime) -> str:
        return f"{time.astimezone(ZoneInfo(first.timezone)):%a %d %b %H:%M}"

    if alert.ended_at:
        return f"It was raised on {local(alert.raised_at)} and ended on {local(alert.ended_at)} ({first.timezone})."
    names = ", ".join(entry.name for entry in entries[:NAMED_STATIONS])
    names += f" and {len(entries) - NAMED_STATIONS} more" * (len(entries) > NAMED_STATIONS)
    peak = f"{first.highest.peak:.0f} {CONCENTRATION} at {first.name} on {local(first.highest.peak_at)}"
    sentences = [
        f"From {local(summary.onset)} until {local(summary.until)} ({first.timezone}), at {names}.",
        f"The chance is {probability:.0%}." if probability else "",
        f"The highest measured is {peak}." if first.highest is first.measured else f"The likeliest peak is {peak}.",
        f"The level is {alert.rules[first.rule].basis}.",
        alert.drivers.summary if alert.drivers else "",
    ]
    return " ".join(filter(None, sentences))
