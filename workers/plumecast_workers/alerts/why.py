"""Why there was, or was not, a warning for a station at some time."""

from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import Connection

from plumecast_core.alerts.episodes import Risk
from plumecast_core.alerts.rules import Rule
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HOUR, floor_hour, stamp, stamp_if
from plumecast_core.store import alerts, issues, outbox, stations
from plumecast_core.variables import POLLUTANTS
from plumecast_workers.alerts.deciding import recent_measurements
from plumecast_workers.alerts.risks import Measured, measured_under

LOG_ROWS = 1000


def why(db: Connection, station_id: str, at: datetime | None, now: datetime) -> dict[str, Any]:
    """As things stood at the end of that hour: nothing that was measured or changed later counts."""
    station, hour = stations.require(db, station_id), floor_hour(at or now)
    if hour > now:
        raise PlumecastError(f"That time has not come yet: it is {stamp(now)}.")
    end = hour + HOUR - HOUR / 3600
    book, risks = alerts.rule_book(db, end), issues.risks.get(db, station.id, hour)
    muted = alerts.muted(db, end).get(station.id)
    measured = recent_measurements(db, [station], hour, end)[0]
    zones = [zone for zone, members in book.zones.items() if station.id in members]
    # A cancelled alert goes on holding its episode back, so it is part of the answer for some time.
    related = [each for each in alerts.during(db, hour - 48 * HOUR, end) if each.zone in zones]
    told = {each.id: _last_word(db, each.id, end) for each in related}
    rules = []
    for name, rule in book.by_station().get(station.id, {}).items():
        if rule.pollutant in station.pollutants:
            risk = risks.rules.get(name) if risks else None
            level = risk.level if risk else None if rule.percentile else rule.level
            seen = measured_under(rule, level, measured[:, POLLUTANTS.index(rule.pollutant)], hour) if level else None
            word = next(
                (
                    each
                    for each in told.values()
                    if (each["pollutant"], each["public"]) == (rule.pollutant, rule.public)
                ),
                None,
            )
            rules.append(
                {
                    "name": name,
                    "rule": rule.model_dump(),
                    "level": level,
                    "probability": risk.probability if risk else None,
                    "input_age_hours": risk.input_age if risk else None,
                    "stale": risk.stale if risk else None,
                    "measured_peak": seen.exceedance.peak if seen and seen.exceedance else None,
                    "alert": word["id"] if word else None,
                    "answer": f"{_finding(rule, risk, seen)} {_result(station.id, rule, risk, seen, muted, word)}",
                }
            )
    return {
        "station": station.id,
        "hour": stamp(hour),
        "zones": zones,
        "model": risks.model if risks else None,
        "muted_until": stamp_if(muted),
        "rules": rules,
        "actions": [each._asdict() for each in alerts.action_log(db, LOG_ROWS, [station.id, *told]) if each.at <= end],
        "deliveries": outbox.delivery_log(db, LOG_ROWS, episodes=list(told)),
    }


def _last_word(db: Connection, alert: str, end: datetime) -> dict[str, Any]:
    return dict(orjson.loads([each for each in outbox.of_episode(db, alert) if each.at <= end][-1].body)["data"])


def _finding(rule: Rule, risk: Risk | None, seen: Measured | None) -> str:
    measured = f"It was measured, at up to {seen.exceedance.peak:g}. " if seen and seen.exceedance else ""
    if not risk:
        return f"{measured}No forecast under this rule is stored for that hour."
    verdict = "reached" if risk.probability >= rule.probability else "was under"
    stale = " The forecast was stale." * risk.stale
    return f"{measured}The chance of {risk.probability:.0%} {verdict} the {rule.probability:.0%} that warns.{stale}"


def _result(
    station: str,
    rule: Rule,
    risk: Risk | None,
    seen: Measured | None,
    muted: datetime | None,
    word: dict[str, Any] | None,
) -> str:
    met = bool((seen and seen.exceedance) or (risk and risk.probability >= rule.probability))
    if muted:
        return f"No warning: the station was muted until {stamp(muted)}."
    if word and word["status"] == "active":
        listed = any(each["id"] == station for each in word["stations"])
        naming = (
            "named this station" if listed else "had not yet named this station" if met else "was for other stations"
        )
        lingering = " A station stays in an alert until it has been calm for 6 hours." * (listed and not met)
        return f"Alert {word['id']} was in force under {word['rule']}, and {naming}.{lingering}"
    if word and word["status"] == "cancelled" and met:
        return f"No warning: alert {word['id']} had been cancelled."
    return "No warning was sent by the end of that hour." if met else "No warning."
