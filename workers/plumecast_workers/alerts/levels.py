"""The rules in force, and the level that each has at each station."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sqlalchemy import select

from plumecast_core.alerts.desk import open_desk
from plumecast_core.alerts.rules import Rule, RuleBook
from plumecast_core.deployment import Deployment
from plumecast_core.hours import DAY, floor_hour
from plumecast_core.indices import running_mean
from plumecast_core.stations import Station
from plumecast_core.store import alerts, subscriptions
from plumecast_core.store.alert_tables import own_levels
from plumecast_core.store.database import Store
from plumecast_core.store.sql import insert
from plumecast_core.variables import POLLUTANTS
from plumecast_workers import retraining
from plumecast_workers.records import measured_record
from plumecast_workers.shards import shards

RECORD = 365 * DAY
HOURS_NEEDED = 14 * 24
RENEW = 30 * DAY

Levels = dict[str, dict[str, tuple[Rule, float]]]  # by station and rule


class Adopted(NamedTuple):
    number: int
    book: RuleBook


def adopt_settings(deployment: Deployment, network: Sequence[Station]) -> Adopted:
    """Stores the settings' rules and subscribers, so that the API and later questions can see them."""
    settings = deployment.settings
    book = settings.rule_book(network)
    with open_desk(deployment) as desk:
        subscriptions.follow_settings(desk.db, settings.alerts, desk.test, desk.clock)
        return Adopted(alerts.adopt(desk.db, book, desk.now), book)


def levels_at(store: Store, book: RuleBook, stations: Sequence[Station], now: datetime, renew: bool = False) -> Levels:
    """A rule is left out where its pollutant is not measured, or the record is too short for its percentile.

    A percentile is worked out when it is first needed. With `renew`, so are those that are old or unknown.
    """
    applying = book.by_station()
    own = {
        _quantity(rule): _percentiles(
            store, rule, [each for each in stations if rule.pollutant in each.pollutants], now, renew
        )
        for rule in book.rules.values()
        if rule.percentile
    }
    return {
        station.id: {
            name: (rule, max(level, rule.level))
            for name, rule in applying.get(station.id, {}).items()
            if rule.pollutant in station.pollutants
            and (level := own[_quantity(rule)][station.id] if rule.percentile else rule.level) is not None
        }
        for station in stations
    }


def _quantity(rule: Rule) -> str:
    return f"{rule.pollutant}/{rule.hours}/{rule.percentile}"


def _percentiles(
    store: Store, rule: Rule, stations: Sequence[Station], now: datetime, renew: bool
) -> Mapping[str, float | None]:
    query = select(*own_levels.c["station", "level", "computed_at"]).filter_by(quantity=_quantity(rule))
    with store.read() as db:
        known = {
            station: level
            for station, level, at in db.execute(query).all()
            if not renew or (level is not None and now - at < RENEW and not retraining.trained_since(db, at))
        }
    lacking = [station for station in stations if station.id not in known]
    for some in shards(lacking, 100) if lacking else ():
        with store.read() as db:
            record = measured_record(db, some, floor_hour(now) - RECORD, now, [rule.pollutant])
        means = running_mean(
            record.screened().pollutants[..., POLLUTANTS.index(rule.pollutant)].astype(float), rule.hours
        )
        for station, values in zip(some, means, strict=True):
            enough = np.isfinite(values).sum() >= HOURS_NEEDED
            known[station.id] = float(np.nanpercentile(values, rule.percentile or 0).round()) if enough else None
        rows = [
            {"station": each.id, "quantity": _quantity(rule), "level": known[each.id], "computed_at": now}
            for each in some
        ]
        with store.write() as db:
            statement = insert(db, own_levels)
            renewed = {name: statement.excluded[name] for name in ("level", "computed_at")}
            db.execute(statement.on_conflict_do_update(index_elements=["station", "quantity"], set_=renewed), rows)
    return known
