"""A generated network of any size, and a way to serve it to a browser."""

import shutil
import threading
from contextlib import contextmanager
from datetime import timedelta

import numpy as np
import polars as pl
import uvicorn
from playwright.sync_api import sync_playwright
from starlette.responses import Response

from plumecast_core.files.station_list import write_stations
from plumecast_core.stations import Station
from tests.support import synthetic
from tests.support.servers import free_port, wait_until

PREFIX = "/city/air"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]


def write_town(path, names, days, reach=0.1):
    """The stations lie within `reach` degrees, and their air gets worse toward the east. The last has no ozone."""
    north, east = np.random.default_rng(0).uniform(-1, 1, (2, len(names)))
    stations = [
        Station(f"s {row}", name, 48.8 + reach * north[row], 9.2 + 1.5 * reach * east[row], "Europe/Berlin", "DE")
        for row, name in enumerate(names)
    ]
    times = pl.datetime_range(synthetic.START, synthetic.START + timedelta(days), "1h", closed="left", eager=True)
    frames = [
        pl.DataFrame({"station": station.id, "time": times, **synthetic.air(times.dt.epoch("s") // 3600, row)})
        .with_columns((pl.col("pm10", "pm25", "no", "no2") * (1.6 + east[row])).round(1))
        .drop(["o3"] * (station is stations[-1]))
        for row, station in enumerate(stations)
    ]
    path.mkdir(parents=True)
    write_stations(stations, path / "stations.csv")
    pl.concat(frames, how="diagonal").write_parquet(path / "observations.parquet")
    return path


@contextmanager
def served(app):
    """As behind a proxy that strips a sub-path, and answers 404 outside it. Gives the pages' address."""

    async def proxy(scope, receive, send):
        if not scope["path"].startswith(f"{PREFIX}/"):
            return await Response(status_code=404)(scope, receive, send)
        return await app(scope | {"path": scope["path"].removeprefix(PREFIX)}, receive, send)

    port = free_port()
    server = uvicorn.Server(uvicorn.Config(proxy, port=port, lifespan="off", log_config=None, access_log=False))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    wait_until(lambda: server.started)
    try:
        yield f"http://127.0.0.1:{port}{PREFIX}/"
    finally:
        server.should_exit = True
        thread.join()


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
