"""Data folders: a `stations.csv` beside an `observations.parquet` or `observations.csv`."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.files.options import FileOptions
from plumecast_core.files.sheet import SUFFIXES
from plumecast_core.files.station_list import read_stations
from plumecast_core.files.table import Table
from plumecast_core.stations import Station
from plumecast_core.variables import POLLUTANTS, VARIABLES


@dataclass(frozen=True)
class DataFolder:
    stations: list[Station]
    observations: pl.DataFrame  # station, time, and a column for each variable that it has


def folder_file(folder: Path, stem: str) -> Path:
    if not folder.is_dir():
        raise PlumecastError(f"{folder}: there is no such data folder.")
    files = [file for file in sorted(folder.iterdir()) if file.stem.lower() == stem and file.suffix.lower() in SUFFIXES]
    if len(files) > 1:
        raise PlumecastError(f"{folder}: it has both {files[0].name} and {files[1].name}. Keep one.")
    if not files:
        expected = "stations.csv" if stem == "stations" else "observations.parquet or observations.csv"
        raise PlumecastError(f"{folder}: it has no {expected}.")
    return files[0]


def folder_table(folder: Path, stations: list[Station], options: FileOptions) -> Table:
    """A data folder's times are UTC by definition."""
    only = stations[0].id if len(stations) == 1 else None
    defaults = {"timezone": options.timezone or "UTC", "station": options.station or only}
    return Table(folder_file(folder, "observations"), options.model_copy(update=defaults))


def require_listed(table: Table, stations: list[Station]) -> None:
    if unlisted := sorted(set(table.report.stations) - {station.id for station in stations}):
        raise PlumecastError(f"{table.report.file}: station {unlisted[0]!r} is not in stations.csv.")


def read_folder(folder: Path) -> DataFolder:
    stations = read_stations(folder_file(folder, "stations"))
    with folder_table(folder, stations, FileOptions()) as table:
        require_listed(table, stations)
        batches = list(table.hours())
    if not any(table.report.values[name] for name in POLLUTANTS):
        raise PlumecastError(f"{table.report.file}: it has no values of {', '.join(POLLUTANTS)}.")
    observations = pl.concat([hours for hours, _ in sorted(batches, key=lambda batch: batch[1])], how="diagonal")
    if any(verified for _, verified in batches):
        variables = [name for name in VARIABLES if name in observations.columns]
        observations = observations.group_by("station", "time").agg(pl.col(variables).last(ignore_nulls=True))
    return DataFolder(stations, observations.sort("station", "time"))
