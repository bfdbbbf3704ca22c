"""A generated network whose air follows its weather and the clock by known rules."""

from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl

from plumecast_core.files.station_list import write_stations
from plumecast_core.stations import Station

START = datetime(2024, 2, 1, tzinfo=UTC)
HOURS = 75 * 24
STATIONS = [
    Station(
        "001",
        "Market, <b>north</b>",
        48.78,
        9.18,
        "Europe/Berlin",
        "DE",
        pollutants=("pm10", "pm25", "no", "no2", "o3"),
    ),
    Station("002", "Ring road", 48.80, 9.21, "Europe/Berlin", "DE", pollutants=("no", "no2")),
    Station("park", "Park", 48.74, 9.10, "Europe/Berlin", "DE", pollutants=("pm10", "o3")),
]


def air(hours, seed=0):
    """Pollutants and weather for hours since 1970; the same hour always gives the same values."""
    hours = np.asarray(hours, float)

    def wander(*periods):
        return sum(np.sin(2 * np.pi * hours / period + period) for period in periods) / len(periods)

    def noise(salt):
        return np.sin(hours * 12.9898 + seed * 7.1 + salt) * 43758.5453 % 1 - 0.5

    sun = np.maximum(np.sin(2 * np.pi * (hours % 24 - 6) / 24), 0)
    rush = np.exp(-((hours % 24 - 7) ** 2) / 6)
    wind, temperature = 3.2 + 2.8 * wander(37, 89, 17), 12 + 8 * wander(131, 53) + 5 * sun
    values = {
        "pm10": 10 + 40 / wind + 6 * noise(1),
        "pm25": 6 + 20 / wind + 4 * noise(2),
        "no": (8 + 60 * rush) / wind + 2 + 3 * noise(3),
        "no2": (50 + 70 * rush) / wind + 8 + 8 * noise(4),
        "o3": 15 + 2 * temperature + 40 * sun + 8 * noise(5),
        "temperature": temperature,
        "humidity": 95 - 2 * temperature + 10 * wander(29),
        "wind_speed": wind,
        "wind_direction": (220 + 170 * wander(61, 23)) % 360,
        "precipitation": np.maximum(4 * wander(43, 19) - 2.5, 0),
        "radiation": 600 * sun,
        "pressure": 1013 + 12 * wander(157),
    }
    return {name: series.round(1) for name, series in values.items()}


def observations(start=START, hours=HOURS):
    times = pl.datetime_range(start, start + timedelta(hours=hours - 1), "1h", eager=True)
    frames = []
    for seed, station in enumerate(STATIONS):
        values = air(times.dt.epoch("s").to_numpy() // 3600, seed)
        lacking = set(STATIONS[0].pollutants) - set(station.pollutants)
        columns = {name: series for name, series in values.items() if name not in lacking}
        frames.append(pl.DataFrame({"station": station.id, "time": times, **columns}))
    return pl.concat(frames, how="diagonal")


def write_folder(path, frame=None):
    path.mkdir()
    write_stations(STATIONS, path / "stations.csv")
    (observations() if frame is None else frame).write_parquet(path / "observations.parquet")
    return path
