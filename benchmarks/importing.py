"""The time and memory of `plumecast import`: `python -m benchmarks.importing [ROWS…]`."""

import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from plumecast_core.variables import POLLUTANTS

HOURS = 20_000


def write_table(file: Path, rows: int) -> None:
    row = pl.int_range(rows)
    time = pl.lit(datetime(2022, 1, 1, tzinfo=UTC)) + pl.duration(hours=row // (rows // HOURS))
    values = {name: row.hash(seed) % 1500 / 10 for seed, name in enumerate(POLLUTANTS)}
    table = pl.select(station=pl.format("S{}", row % (rows // HOURS)), time=time, **values)
    table.write_csv(file, datetime_format="%FT%TZ")


def main() -> None:
    for rows in map(int, sys.argv[1:] or (1_000_000, 10_000_000)):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "table.csv"
            program = f"from benchmarks.importing import *; write_table(Path({str(file)!r}), {rows})"
            subprocess.run([sys.executable, "-c", program], check=True)  # so that this process stays small
            began = time.perf_counter()
            command = [Path(sys.executable).with_name("plumecast"), "import", file]
            process = subprocess.Popen(command, env=os.environ | {"PLUMECAST_HOME": folder}, stdout=subprocess.PIPE)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit("The import failed.")
            print(f"{rows:,} rows: {time.perf_counter() - began:.1f} s, {usage.ru_maxrss / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
