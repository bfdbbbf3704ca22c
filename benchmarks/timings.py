"""The time of each command, route and page, with the default model on SQLite.

python -m benchmarks.timings FOLDER [--stations N] [--days N]
"""

import argparse
import os
import subprocess
import time
from functools import partial
from pathlib import Path

import httpx2

from benchmarks.common import load_record
from benchmarks.cycle import cycle, next_hour
from benchmarks.service import Service
from tests.support.driving import PLUMECAST
from tests.web.town import chromium

# Those that train are cut to a few steps: what is left is the cost of everything around the training.
COMMANDS = """--help
stations list
models list
alerts list
alerts rules
alerts why --station {station}
keys create timing --data {data}
webhooks list --data {data}
export --out {home}/observations.parquet
export --forecasts --out {home}/forecasts.parquet
models export --out {home}/model
backup {home}/backup.db --data {data}
import {data}
drift
drift --annual
train --steps 20
backtest --model gru-decoder --steps 20"""
QUERIES = {"pollutant": "no2", "level": 100, "variable": "no2"}
PAGES = {
    "network": ("#/", "main canvas"),
    "station": ("#/stations/{station}", "main canvas"),
    "trust": ("#/trust", "main canvas"),
    "workbench": ("#/workbench", "main canvas"),
    "card": ("card?station={station}", "text=/µg/"),
}


def show(name, work):
    began = time.perf_counter()
    work()
    print(f"{name}: {time.perf_counter() - began:.2f} s", flush=True)


def routes(url, station):
    """Each that reads, when first asked and then again."""
    given = QUERIES | {"station": station["id"], "latitude": station["latitude"], "longitude": station["longitude"]}
    with httpx2.Client(base_url=url, timeout=120) as client:
        for path, methods in client.get("openapi.json").json()["paths"].items():
            if "get" in methods and "security" not in methods["get"] and ("{" not in path or "stations/{" in path):
                needed = [each["name"] for each in methods["get"].get("parameters", []) if each["required"]]
                query = {name: given[name] for name in needed if name != "id"}
                replies = [client.get(path.format(id=station["id"]), params=query) for _ in range(2)]
                first, again = (1000 * reply.elapsed.total_seconds() for reply in replies)
                print(f"GET {path}: {first:.0f} ms, then {again:.0f} ms ({replies[0].status_code})", flush=True)


def pages(url, station):
    def draw(page, address, selector):
        page.goto(url + address.format(station=station["id"]))
        page.locator(selector).first.wait_for()

    with chromium() as browser:
        for name, (address, selector) in PAGES.items():
            show(f"Page {name}", partial(draw, browser.new_page(), address, selector))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stations", type=int, help="By default, the record's own.")
    parser.add_argument("--days", type=int, default=500)
    options = parser.parse_args()
    count = options.stations or len(load_record(options.folder).stations)
    with Service(options.folder, count, options.days, servers=False) as service:
        url = f"http://127.0.0.1:{service.port}/"
        with service.run("up") as up:
            show("up, to the first forecast", lambda: cycle(service))
            for _ in range(2):
                show("  the other jobs of that hour", lambda: next_hour(service))
                show("an hour", lambda: cycle(service))
            next_hour(service)
            cycle(service)
            station = next(each for each in up.get(service.port, "/v1/stations").json() if "no2" in each["pollutants"])
            routes(url, station)
            pages(url, station)
        variables = os.environ | {f"PLUMECAST_{name.upper()}": str(value) for name, value in service.settings.items()}
        for command in COMMANDS.splitlines():
            words = command.format(station=station["id"], **service.settings).split()
            run = partial(subprocess.run, [PLUMECAST, *words], env=variables, check=True, capture_output=True)
            show(command.partition(" --data")[0], run)


if __name__ == "__main__":
    main()
