"""A replay of a generated network of any size, on real processes and servers."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.common import enlarged, load_record, trained
from plumecast_core.deployment import open_deployment
from plumecast_core.files.station_list import write_stations
from plumecast_core.hours import HOUR
from plumecast_core.settings import Settings
from plumecast_core.store import models
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.recipes import RECIPES
from plumecast_workers import replay
from plumecast_workers.registry import bundle_summary
from tests.support.driving import running
from tests.support.servers import Postgres, Redis, free_port

HOURS_AFTER = 72
HOLD = 10**6  # seconds for each replayed hour, so that only the benchmark moves the clock


class Service(ExitStack):
    """The default model, trained on the real record, serves `stations` copies of it that have `days` of history."""

    def __init__(self, folder, stations, days, servers):
        super().__init__()
        real, self.port = load_record(folder), free_port()
        bundle, _ = trained(real, RECIPES["gru"])
        home = Path(self.enter_context(tempfile.TemporaryDirectory()))
        record = enlarged(real.between(real.hours - 24 * days - HOURS_AFTER, real.hours), stations)
        write_folder(record, home / "data")
        self.start = record.time(24 * days)
        self.settings = {"home": home, "data": home / "data", "start": self.start.isoformat(), "port": self.port}
        self.settings |= {"replay_seconds": HOLD, "retrain_days": 0}
        if servers:
            postgres = self.enter_context(Postgres("-c fsync=on -c max_wal_size=4GB"))
            self.settings |= {"database_url": postgres.new_database(), "redis_url": self.enter_context(Redis(home)).url}
        self.deployment = open_deployment(Settings(**self.settings))
        self.store = self.deployment.store
        replay.begin(self.deployment)
        with self.store.write() as db:
            files = models.Files(bundle.manifest.model_dump_json(), bundle.weights, bundle.onnx)
            models.add(db, bundle.id, files, bundle_summary(bundle), self.store.clock())
            models.promote(db, bundle.id, pin=True)

    def run(self, *arguments, threads=None):
        """As a context, which ends the process."""
        os.environ.pop("OMP_NUM_THREADS", None)
        os.environ.update({"OMP_NUM_THREADS": str(threads)} if threads else {})
        return running(*arguments, **self.settings)


def write_folder(record, folder):
    folder.mkdir()
    write_stations(record.stations, folder / "stations.csv")
    times = pl.datetime_range(record.start, record.time(record.hours) - HOUR, "1h", eager=True)
    values = np.concatenate([record.pollutants, record.weather], -1).reshape(-1, len(POLLUTANTS + WEATHER))
    rows = np.arange(len(values))
    frame = pl.DataFrame(values.astype(float).round(1), list(POLLUTANTS + WEATHER)).fill_nan(None)
    ids = pl.Series([station.id for station in record.stations])
    frame.with_columns(station=ids[rows // record.hours], time=times[rows % record.hours]).write_parquet(
        folder / "observations.parquet"
    )


def require(program):
    if not shutil.which(program):
        raise SystemExit(f"This needs {program}.")
