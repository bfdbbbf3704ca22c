"""What the benchmarks share."""

import hashlib
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from plumecast_core.files.folder import read_folder
from plumecast_models import backtest
from plumecast_models.bundle import Bundle
from plumecast_models.recipes import Recipe
from plumecast_models.record import Record

MODELS = Path("build/benchmark-models")


def load_record(folder: Path) -> Record:
    data = read_folder(folder)
    return Record.from_frame(data.stations, data.observations).with_measured_pollutants()


def trained(record: Record, recipe: Recipe, conditions: backtest.Conditions = "observed") -> tuple[Bundle, float]:
    """A model of the time before the test period, and the seconds that it took. It is kept for the next run."""
    key = hashlib.sha256(f"{recipe!r} {conditions} {record.start} {record.pollutants.shape}".encode()).hexdigest()
    folder = MODELS / key[:16]
    if not (folder / "seconds").exists():
        began = time.perf_counter()
        backtest.train_for(record, recipe, conditions, 0, "cpu", lambda share: None).write(folder)
        (folder / "seconds").write_text(str(time.perf_counter() - began))
    files = (folder / "weights.safetensors").read_bytes(), (folder / "model.onnx").read_bytes()
    return Bundle.from_files((folder / "manifest.json").read_text(), *files), float((folder / "seconds").read_text())


def enlarged(record: Record, stations: int, seed: int = 0) -> Record:
    """A network of any size: copies of a real one, each moved on the map and with its own noise."""
    random, count = np.random.default_rng(seed), len(record.stations)
    rows = np.arange(stations) % count
    copies = [
        replace(
            each,
            id=f"{each.id}-{copy}" if copy else each.id,
            latitude=each.latitude - copy % 7,
            longitude=each.longitude + copy // 7,
        )
        for number, row in enumerate(rows)
        for each, copy in [(record.stations[row], number // count)]
    ]
    noise = random.lognormal(0, 0.1, (stations, *record.pollutants.shape[1:]))
    return Record(
        copies, record.start, (record.pollutants[rows] * noise).round(1).astype(np.float32), record.weather[rows]
    )


def seconds(work: Callable[[], object], budget: float = 2.0) -> float:
    """The median of as many runs as fit the budget, after one to warm up. A slow job runs once."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
        if times[0] > 10:
            return times[0]
    return statistics.median(times[1:])


def report(work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    ratio = theirs / ours
    verdict = f" (target {target:g} ×, {'met' if ratio >= target else 'MISSED'})" if target else ""
    print(f"{work}: {ours:.4g} s; {peer}: {theirs:.4g} s; {ratio:.1f} ×{verdict}", flush=True)
