"""How the default rules' alerts fare in a replay, through the service's own jobs.

python -m benchmarks.alerts FOLDER START POLLUTANT [--days N]
"""

import argparse
import tempfile
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import numpy as np
import orjson

from plumecast_core.deployment import open_deployment
from plumecast_core.hours import DAY, HOUR
from plumecast_core.settings import Settings
from plumecast_core.store import alerts, outbox, stations
from plumecast_core.variables import POLLUTANTS
from plumecast_workers import replay
from plumecast_workers.alerts.levels import levels_at
from plumecast_workers.jobs import Jobs
from plumecast_workers.records import measured_record


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (("folder", Path), ("start", str), ("pollutant", str)):
        parser.add_argument(name, type=kind)
    parser.add_argument("--days", type=int, default=60)
    options = parser.parse_args()
    # Explanations take most of an hour's time, and no decision rests on them.
    with tempfile.TemporaryDirectory() as home, patch("plumecast_workers.forecasting.explain", lambda *_: []):
        deployment = open_deployment(Settings(home=home, data=options.folder, start=options.start, retrain_days=0))
        start, jobs = replay.begin(deployment).start, Jobs(deployment)
        for hour in (start + number * HOUR for number in range(24 * options.days)):
            for job in ("cycle", "train", "cycle", "alerts"):
                jobs.run(job, hour)
            replay.advance(jobs.store, hour)
        report(jobs.store, options.pollutant, start, start + options.days * DAY)


def report(store, pollutant, start, end):
    with store.read() as db:
        network, book = stations.active(db), alerts.rule_book(db)
        values = measured_record(db, network, start, end).screened().pollutants[..., POLLUTANTS.index(pollutant)]
        raised = [each for each in alerts.during(db, start, end) if each.pollutant == pollutant]
        sent = [[orjson.loads(message.body) for message in outbox.of_episode(db, each.id)] for each in raised]
    rows, levels = {station.id: row for row, station in enumerate(network)}, levels_at(store, book, network, end)
    above = np.zeros(values.shape, bool)
    for station, rules in levels.items():
        for rule, level in rules.values():
            above[rows[station]] |= rule.pollutant == pollutant and rule.event(level).holds(values[rows[station]])

    # The hours in which subscribers knew of an alert that named a station, and whether each naming came true.
    named, namings, true_alerts = np.zeros(above.shape, bool), [], []
    for messages in sent:
        hours = [(datetime.fromisoformat(each["timestamp"]) - start) // HOUR for each in messages]
        own = np.zeros(above.shape, bool)
        for message, first, last in zip(messages, hours, [*hours[1:], None], strict=True):
            if message["data"]["status"] == "active":
                own[[rows[each["id"]] for each in message["data"]["stations"]], first:last] = True
        named |= own
        came = (above & (own | np.roll(own, -1, 1))).any(1)
        namings += came[own.any(1)].tolist()
        true_alerts.append(came.any())
    days = above.reshape(len(above), -1, 24)
    firsts = [(row, 24 * day + days[row, day].argmax()) for row, day in np.argwhere(days.any(2)) if day]
    print(f"{len(raised)} alerts in {sum(map(len, sent))} messages; {len(raised) - sum(true_alerts)} never came true.")
    print(f"A station was named {len(namings)} times; {1 - np.mean(namings):.0%} never came true.")
    print(f"An alert was in force in {named.any(0).mean():.0%} of hours. {len(firsts)} station-days passed a level.")
    for ahead in (0, 12, 24):
        station, zone = np.mean([(named[row, hour - ahead], named[:, hour - ahead].any()) for row, hour in firsts], 0)
        print(f"{ahead} h before, the station was named for {station:.0%}, and the zone had an alert for {zone:.0%}.")


if __name__ == "__main__":
    main()
