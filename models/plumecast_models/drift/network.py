"""All tests on a record, and the verdict across the network."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from plumecast_core.drift import ERROR, Annual, Distributions, DriftTest, Scope, TestName, kind_of
from plumecast_core.stations import distance_km
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.drift import distributions, residuals
from plumecast_models.drift.distributions import WINDOW_DAYS
from plumecast_models.drift.significance import discoveries
from plumecast_models.drift.sticking import sticking
from plumecast_models.record import Record

SEASON_DAYS = 42  # either side of the window's dates
REFERENCE_YEARS = 3
DAYS_READ = 364 * REFERENCE_YEARS + WINDOW_DAYS + SEASON_DAYS
ERROR_DAYS = 2 * (WINDOW_DAYS + SEASON_DAYS)  # errors have no earlier years: the weeks before stand in
ANNUAL_YEARS = 6
NEIGHBOURS = 8
REACH_KM = 100
SUSPECT = 1e-3  # a p-value under which a station is no measure for its neighbours
FALSE_DISCOVERY_RATE = 0.05
# The tests that can find a faulty analyser get most of that rate.
WEIGHTS: dict[TestName, float] = {"neighbours": 12, "weather": 3, "stuck": 2}
NETWORK_STATIONS = 3  # fewer cannot tell themselves from the network


class Tested(NamedTuple):
    tests: list[DriftTest]  # not yet judged
    distributions: dict[tuple[str, str], Distributions]  # by station and variable


def ending_at(record: Record, time: datetime) -> Record:
    """Cut at a time, or filled up to it with missing hours, so that old readings never pass for recent ones."""
    hours = max(record.hour(time), 0)
    missing = (0, 0), (0, min(max(hours - record.hours, 0), 24 * DAYS_READ)), (0, 0)
    pollutants, weather = (
        np.pad(each[:, :hours], missing, constant_values=np.nan) for each in (record.pollutants, record.weather)
    )
    return Record(record.stations, record.start, pollutants, weather)


def run_tests(
    record: Record,
    stations: Sequence[int] | None = None,
    errors: np.ndarray | None = None,
    suspect: np.ndarray | None = None,
) -> Tested:
    """As of the record's end, for some of its stations; the others serve as neighbours.

    `errors` is [station, hour, POLLUTANTS], ending with the record. `suspect`, shaped as the record's pollutants,
    marks readings that are no reference, so that a lasting fault does not become the norm.
    """
    trusted = record.screened().pollutants
    if suspect is not None:
        trusted = np.where(suspect, np.float32(np.nan), trusted)
    chosen = range(len(record.stations)) if stations is None else stations
    tested = Tested([], {})
    weather = [residuals.weather_terms(_days(each, residuals.HISTORY_DAYS + WINDOW_DAYS)) for each in record.weather]
    for column, name in enumerate(POLLUTANTS):
        measuring = [row for row in chosen if np.isfinite(record.pollutants[row, :, column]).any()]
        departures = (
            _departures(record, record.pollutants[..., column], trusted[..., column], weather) if measuring else {}
        )
        for row in measuring:
            station, values = record.stations[row].id, record.pollutants[row, :, column]
            _compare(tested, station, name, values, _seasons(trusted[row, :, column]))
            own = {**departures.get(row, {}), "stuck": sticking(values[-24 * residuals.HISTORY_DAYS :])}
            tested.tests.extend(_row(station, name, test, own.get(test)) for test in WEIGHTS)
            if errors is not None:
                series = errors[row, :, column]
                _compare(tested, station, name + ERROR, series, [_days(series, ERROR_DAYS)[:-WINDOW_DAYS]])
    for row in chosen:
        for name, values in zip(WEATHER, record.weather[row].T, strict=True):
            if np.isfinite(values).any():
                _compare(tested, record.stations[row].id, name, values, _seasons(values))
    return tested


def judged(tests: Sequence[DriftTest]) -> list[DriftTest]:
    """With `drifted` and `scope`. Give it the whole network's tests at once."""
    result = [each.copy() for each in tests]
    done = [each for each in result if each["p_value"]]
    p_values, weights = np.reshape([(each["p_value"], WEIGHTS.get(each["test"], 1)) for each in done], (-1, 2)).T
    for each, found in zip(done, discoveries(p_values, weights, FALSE_DISCOVERY_RATE).tolist(), strict=True):
        each["drifted"] = found
    by_variable: dict[str, dict[str, dict[TestName, DriftTest]]] = defaultdict(lambda: defaultdict(dict))
    for each in done:
        by_variable[each["variable"]][each["station"]][each["test"]] = each
    for by_station in by_variable.values():
        network = _network_has_moved(by_station)
        for own in by_station.values():
            for each in own.values():
                each["scope"] = _scope(own, network) if each["drifted"] else None
    return result


def annual(record: Record, stations: Sequence[int] | None = None) -> Iterator[tuple[str, str, Annual]]:
    """For each station and variable with two years to compare. Years are UTC's."""
    last = record.time(record.hours - 1).year
    years = range(max(record.start.year, last - ANNUAL_YEARS + 1), last + 1)
    hours = np.array([record.hour(datetime(year, 1, 1, tzinfo=UTC)) for year in years])[:, None] + np.arange(364 * 24)
    inside, screened = (hours >= 0) & (hours < record.hours), record.screened()
    for row in range(len(record.stations)) if stations is None else stations:
        for name, values in zip(
            POLLUTANTS + WEATHER, (*screened.pollutants[row].T, *record.weather[row].T), strict=True
        ):
            days = np.where(inside, values.take(hours, mode="clip"), np.nan).reshape(len(years), -1, 24)
            if found := distributions.between_years(dict(zip(years, days.astype(float), strict=True)), name):
                yield record.stations[row].id, name, found


def _days(values: np.ndarray, count: int) -> np.ndarray:
    """The last `count` runs of 24 hours, as [day, hour, …]."""
    last = values[-24 * count :].astype(float)
    padding = [(24 * count - len(last), 0)] + [(0, 0)] * (values.ndim - 1)
    return np.pad(last, padding, constant_values=np.nan).reshape(count, 24, *values.shape[1:])


def _seasons(values: np.ndarray) -> list[np.ndarray]:
    days = _days(values, DAYS_READ)
    ends = (DAYS_READ - 364 * back + SEASON_DAYS for back in range(1, REFERENCE_YEARS + 1))
    return [days[end - WINDOW_DAYS - 2 * SEASON_DAYS : end] for end in ends]


def _compare(tested: Tested, station: str, variable: str, values: np.ndarray, reference: list[np.ndarray]) -> None:
    found = distributions.against_reference(_days(values, WINDOW_DAYS), reference, variable)
    tested.tests.extend(
        _row(station, variable, test, found[0][test] if found else None) for test in distributions.TESTS
    )
    if found:
        tested.distributions[station, variable] = found[1]


def _row(station: str, variable: str, test: TestName, result: tuple[float, float] | None) -> DriftTest:
    return {
        "station": station,
        "variable": variable,
        "kind": kind_of(variable),
        "test": test,
        "state": "tested" if result else "not_enough_data",
        "statistic": result[0] if result else None,
        "p_value": float(f"{result[1]:.3g}") if result else None,
        "drifted": False,
        "scope": None,
    }


def _departures(
    record: Record, values: np.ndarray, trusted: np.ndarray, weather: Sequence[np.ndarray]
) -> dict[int, dict[TestName, tuple[float, float] | None]]:
    """One pollutant's. A station is judged on its recent readings as they are, and its trusted ones before."""
    count = residuals.HISTORY_DAYS + WINDOW_DAYS
    days = [
        np.vstack([_days(old, count)[:-WINDOW_DAYS], _days(new, WINDOW_DAYS)])
        for old, new in zip(trusted, values, strict=True)
    ]
    means = residuals.daily_means(np.array(days).clip(0))
    sound = np.array([np.isfinite(residuals.daily_means(_days(each, count))) for each in trusted])
    witnesses = np.where(sound, means, np.nan)
    able = (sound[:, -WINDOW_DAYS:].sum(1) >= WINDOW_DAYS / 2) & (sound.sum(1) >= residuals.DAYS_NEEDED)
    position = np.array([(station.latitude, station.longitude) for station in record.stations])
    nearest = {}
    for row in np.flatnonzero(np.isfinite(means[:, -WINDOW_DAYS:]).any(1)).tolist():
        km = distance_km(*position[row], *position.T)
        nearest[row] = [
            each for each in km.argsort(kind="stable").tolist() if each != row and able[each] and km[each] <= REACH_KM
        ]

    def against(row: int, without: set[int]) -> residuals.Departure | None:
        others = [each for each in nearest[row] if each not in without][:NEIGHBOURS]
        terms = residuals.neighbour_terms(witnesses[others]) if len(others) >= 2 else None
        return None if terms is None else residuals.departure(means[row], weather[row], terms)

    # A faulty analyser makes its neighbours look wrong too. The worst is set aside, and they are tested again.
    found, suspects = {row: against(row, set()) for row in nearest}, set[int]()
    while ranked := [
        (each.p_value, -abs(np.log(each.ratio)), row) for row, each in found.items() if each and row not in suspects
    ]:
        p_value, _, worst = min(ranked)
        if p_value >= SUSPECT or 4 * len(suspects) >= len(found):
            break
        affected = [
            row
            for row in found
            if row not in suspects and worst in [each for each in nearest[row] if each not in suspects][:NEIGHBOURS]
        ]
        suspects.add(worst)
        found |= {row: against(row, suspects) for row in affected}
    return {
        row: {"neighbours": each, "weather": residuals.departure(means[row], weather[row])}
        for row, each in found.items()
    }


def _network_has_moved(by_station: Mapping[str, Mapping[TestName, DriftTest]]) -> bool:
    """A quarter of the stations have clearly left their own past, and half show signs of it."""
    own_past = [
        tests
        for own in by_station.values()
        if (tests := [each for name, each in own.items() if name not in ("neighbours", "stuck")])
    ]
    clear = sum(any(each["drifted"] for each in tests) for tests in own_past)
    signs = sum(any((each["p_value"] or 1) < FALSE_DISCOVERY_RATE for each in tests) for tests in own_past)
    return len(own_past) >= NETWORK_STATIONS and clear >= max(len(own_past) / 4, 2) and signs >= len(own_past) / 2


def _scope(own: Mapping[TestName, DriftTest], network: bool) -> Scope:
    if "stuck" in own and own["stuck"]["drifted"]:
        return "station"
    if network:
        return "network"
    if "neighbours" not in own or not own["neighbours"]["drifted"]:
        return "unclear"
    # High against its neighbours but low against its own past, or the reverse: then it is they that have moved.
    sides = {(own[test]["statistic"] or 1) > 1 for test in ("neighbours", "weather") if test in own}
    return "station" if len(sides) == 1 else "unclear"
