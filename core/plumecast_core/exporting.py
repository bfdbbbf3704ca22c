"""The store into files."""

import tempfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import polars as pl
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.results import forecast_frame
from plumecast_core.store import issues, observations
from plumecast_core.variables import VARIABLES

SUFFIXES = (".csv", ".parquet")


def observation_frames(
    db: Connection, stations: list[str], start: datetime | None, end: datetime | None
) -> Iterator[pl.DataFrame]:
    return (observations.read(db, [station], start, end) for station in stations)


def forecast_frames(
    db: Connection, stations: list[str], start: datetime | None, end: datetime | None
) -> Iterator[pl.DataFrame]:
    first = start or datetime(1900, 1, 1, tzinfo=UTC)
    last = end - timedelta(seconds=1) if end else datetime(2200, 1, 1, tzinfo=UTC)
    for station in stations:
        if forecasts := list(issues.forecasts.between(db, first, last, [station])):
            yield forecast_frame(forecasts)


def require_table_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise PlumecastError(f"{path}: the name must end in .csv or .parquet.")
    if not path.parent.is_dir():
        raise PlumecastError(f"{path}: there is no folder {path.parent}.")


def write_table(frames: Iterable[pl.DataFrame], path: Path) -> int:
    """Leaves out variables that have no value, and counts the rows. The file appears whole or not at all."""
    require_table_name(path)
    with tempfile.TemporaryDirectory(prefix=".plumecast-", dir=path.parent) as folder:
        parts: list[Path] = []
        rows, empty = 0, set(VARIABLES)
        for frame in frames:
            parts.append(Path(folder) / f"{len(parts)}.part")
            frame.write_parquet(parts[-1], compression="lz4")
            rows += frame.height
            empty -= {column.name for column in frame if column.count()}
        if not rows:
            raise PlumecastError("There is nothing to export.")
        table, whole = pl.scan_parquet(parts, glob=False).drop(empty, strict=False), Path(folder) / "whole"
        if path.suffix.lower() == ".csv":
            table.sink_csv(whole, datetime_format="%FT%TZ")
        else:
            table.sink_parquet(whole)
        whole.replace(path)
    return rows
