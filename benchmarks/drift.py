"""False alarms and detections of the drift tests.

python -m benchmarks.drift FOLDER… [--trials N] [--seed N]
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from plumecast_core.files.folder import read_folder
from plumecast_core.stations import Station
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.drift.network import annual, judged, run_tests
from plumecast_models.record import Record

WEEK, YEAR = 168, 8766


def seasonal(random, coefficient, stations=6, years=3.2):
    """Independent stations with daily and yearly cycles and AR(1) noise, in NO2 and temperature."""
    hours = np.arange(int(years * YEAR)) + random.integers(YEAR)
    noise = lfilter([np.sqrt(1 - coefficient**2)], [1, -coefficient], random.normal(size=(2, stations, len(hours))))
    cycles = np.sin(2 * np.pi * hours / YEAR) + 0.7 * np.sin(2 * np.pi * hours / 24)
    pollutants, weather = (
        np.full((stations, len(hours), len(names)), np.nan, np.float32) for names in (POLLUTANTS, WEATHER)
    )
    pollutants[..., POLLUTANTS.index("no2")] = 30 * np.exp(0.3 * cycles + 0.4 * noise[0])
    weather[..., WEATHER.index("temperature")] = 10 + 7 * cycles + 3 * noise[1]
    network = [Station(f"s{n}", f"s{n}", 48 + n % 10 / 50, 9 + n // 10 / 50, "UTC", "DE") for n in range(stations)]
    return Record(network, datetime(2020, 1, 1, tzinfo=UTC), pollutants, weather)


def dealt(record, random):
    """The record's weeks in a random order, in which nothing can have drifted."""
    hours = (random.permutation(record.hours // WEEK)[:, None] * WEEK + np.arange(WEEK)).ravel()
    return replace(record, pollutants=record.pollutants[:, hours], weather=record.weather[:, hours])


def false_alarms(records):
    """The share of p-values under 0.05 by test, and of runs in which anything is flagged."""
    under, flagged = defaultdict(list), []
    for record in records:
        tests = judged(run_tests(record).tests)
        flagged.append(any(each["drifted"] for each in tests))
        for each in tests:
            if each["p_value"]:
                under[each["test"]].append(each["p_value"] < 0.05)
        for _, _, by_test in annual(record, [0]):
            for test, pairs in by_test.items():
                under[f"annual {test}"] += [pair["p_value"] < 0.05 for pair in pairs]
    return {test: float(np.mean(each)) for test, each in under.items()} | {"any flag": float(np.mean(flagged))}


def trial(record, random, fault, days):
    """Breaks one working analyser at a random hour. Returns its pollutant, and whether a daily run then found it."""
    while True:
        row, column = random.integers(len(record.stations)), random.integers(len(POLLUTANTS))
        onset = random.integers(YEAR, record.hours - 24 * days)
        around = np.isfinite(record.pollutants[:, onset - 24 * 90 : onset + 24 * days, column])
        working = (around.mean(1) > 0.8) & (around[:, -24 * days :].mean(1) > 0.8) & around[:, -24 * days]
        if working[row] and working.sum() >= 3:
            break
    values = record.pollutants.copy()
    if days > 5:  # one p-value is wanted, which the other pollutants do not touch
        values[..., np.arange(len(POLLUTANTS)) != column] = np.nan
    series = values[row, onset:, column]
    series[:] = series[0] + 0 * series if fault == "stuck" else series * fault
    broken, name = replace(record, pollutants=values), POLLUTANTS[column]
    for day in range(days, 1, -1):
        tests = judged(run_tests(broken.between(0, onset + 24 * day), None if days <= 5 else [row]).tests)
        own = [each for each in tests if (each["station"], each["variable"]) == (record.stations[row].id, name)]
        if any(
            each["drifted"] if days <= 5 else each["test"] == "neighbours" and (each["p_value"] or 1) < 0.05
            for each in own
        ):
            return name, True
    return name, False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random, trials = np.random.default_rng(options.seed), range(options.trials)

    def show(title, shares):
        print(f"{title}: " + ", ".join(f"{name} {share:.1%}" for name, share in shares.items()), flush=True)

    for coefficient in (0.5, 0.9, 0.98):
        show(f"AR(1) {coefficient}", false_alarms(seasonal(random, coefficient) for _ in trials))
    for folder in options.folders:
        data = read_folder(folder)
        record = Record.from_frame(data.stations, data.observations)
        show(f"{folder.name}, weeks dealt", false_alarms(dealt(record, random) for _ in trials))
        for title, fault, days in (("doubled", 2, 5), ("stuck", "stuck", 5), ("30 % gain", 1.3, 14)):
            found = defaultdict(list)
            for name, seen in (trial(record, random, fault, days) for _ in trials):
                found["all"].append(seen)
                found[name].append(seen)
            show(f"{folder.name}, {title}, {days} days", {name: np.mean(each) for name, each in sorted(found.items())})
    record = seasonal(random, 0.9, 100)
    record = replace(record, pollutants=record.pollutants[..., [3] * 5], weather=record.weather[..., [0] * 7] + 20)
    began = time.perf_counter()
    judged(run_tests(record).tests)
    print(f"100 stations, 12 variables: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
