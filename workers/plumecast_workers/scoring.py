"""Scores issued forecasts against what has been measured since.

A station's day is scored again whenever its measurements differ from those that it was scored on. So late,
revised, withdrawn and excluded values all come out right, and the job can run any number of times.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

import numpy as np
from sqlalchemy import Connection

from plumecast_core import skill
from plumecast_core.hours import DAY, HORIZON, HOUR, floor_hour
from plumecast_core.results import HOURS_BEFORE, Forecast, OutsideForecast
from plumecast_core.stations import Station
from plumecast_core.store import exclusions, issues, scores, state, stations
from plumecast_core.store.database import Store
from plumecast_core.store.scores import ScoredDay
from plumecast_core.variables import POLLUTANTS
from plumecast_workers.records import measured_record
from plumecast_workers.shards import shards

REVISED_DAYS = 7  # how far back changes are looked for; once a day, and after an exclusion, further
STATIONS_AT_ONCE = 25
EXPECTED_LEADS = slice(12, 24)


def score_forecasts(store: Store, days_kept: int, progress: Callable[[float], None]) -> None:
    with store.read() as db:
        now, network = store.now(db), stations.active(db)
        first_issue = issues.forecasts.first_time(db)
        today = floor_hour(now).replace(hour=0)
        seen = [today.isoformat(), repr([(each.id, each.end) for each in exclusions.load(db)])]
        # Only days whose forecasts are all still kept can be scored again.
        days = REVISED_DAYS if state.get(db, "scored") == seen else scores.LONGEST_DAYS
        since = today - min(days, days_kept - 3) * DAY
    if not first_issue:
        return
    groups = shards(network, STATIONS_AT_ONCE)
    for done, some in enumerate(groups):
        progress(done / len(groups))
        with store.read() as db:
            scored = _score(db, some, max(since, first_issue.replace(hour=0)), now)
        if scored:
            with store.write(lock="scores") as db:
                scores.save(db, scored)
    with store.write() as db:
        state.put(db, "scored", seen)


def _score(db: Connection, some: Sequence[Station], since: datetime, now: datetime) -> list[ScoredDay]:
    record = measured_record(db, some, since, now, moves=False)
    measured = np.pad(record.screened().pollutants, ((0, 0), (0, -record.hours % 24), (0, 0)), constant_values=np.nan)
    stored = scores.hourly(db, [station.id for station in some], since)
    changed: dict[datetime, dict[str, np.ndarray]] = defaultdict(dict)
    for station, days in zip(some, measured.reshape(len(some), -1, 24, len(POLLUTANTS)), strict=True):
        for number, values in enumerate(days):
            before = stored.get((station.id, day := since + number * DAY))
            if not np.array_equal(before[0] if before else values * np.nan, values, equal_nan=True):
                changed[day][station.id] = values
    scored = []
    for day, by_station in changed.items():
        first, last, ids = day - (HORIZON - 1) * HOUR, day + 23 * HOUR, list(by_station)
        forecasts, cams = defaultdict(list), defaultdict(list)
        for forecast in issues.forecasts.between(db, first, last, ids):
            forecasts[forecast.station].append(forecast)
        for rival in issues.cams.between(db, first - HORIZON * HOUR, last + HOUR, ids):
            cams[rival.station].append(rival)
        scored += [_scored_day(each, day, values, forecasts[each], cams[each]) for each, values in by_station.items()]
    return scored


def _scored_day(
    station: str, day: datetime, measured: np.ndarray, forecasts: Sequence[Forecast], cams: Sequence[OutsideForecast]
) -> ScoredDay:
    # lower, value, upper, persistence and CAMS, each [hour of the day, lead, pollutant]
    predicted = np.full((5, 24, HORIZON, len(POLLUTANTS)), np.nan, np.float32)
    for forecast in forecasts:
        offset = (forecast.issued_at - day) // HOUR
        leads = np.arange(max(-offset, 0), min(24 - offset, HORIZON))
        cells = (offset + leads)[:, None], leads[:, None], [POLLUTANTS.index(name) for name in forecast.pollutants]
        for layer, values in zip(predicted, (forecast.lower, forecast.value, forecast.upper), strict=False):
            layer[cells] = values[leads]
        predicted[3][cells] = [
            np.nan if age is None or age >= HOURS_BEFORE else forecast.before[-1 - age, column]
            for column, age in enumerate(forecast.input_age)
        ]
        if rival := next((each for each in reversed(cams) if each.issued_at < forecast.issued_at + HOUR), None):
            hours = (forecast.issued_at - rival.start) // HOUR + leads
            inside = (hours >= 0) & (hours < len(rival.values))
            predicted[4, offset + leads[inside], leads[inside]] = rival.values[hours[inside]].clip(0)
    ahead = predicted[1, :, EXPECTED_LEADS]
    count = np.isfinite(ahead).sum(1)
    expected = np.nansum(ahead, 1) / np.where(count, count, np.nan)
    return ScoredDay(station, day, measured, expected, skill.summed(measured[:, None], *predicted))
