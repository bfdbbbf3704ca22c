"""Files into the store."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import polars as pl
from sqlalchemy import Connection

from plumecast_core.errors import PlumecastError
from plumecast_core.files.folder import folder_file, folder_table, require_listed
from plumecast_core.files.options import FileOptions
from plumecast_core.files.report import Report
from plumecast_core.files.station_list import is_station_list, read_stations
from plumecast_core.files.table import Table
from plumecast_core.hourly import to_hours
from plumecast_core.hours import HOUR
from plumecast_core.store import observations, samples, stations

SOURCE = "import"


def import_paths(
    db: Connection, paths: Sequence[Path], options: FileOptions, now: datetime, verified: bool = False
) -> Iterator[Report]:
    """Data folders, tables and station lists. Hold the "observations" lock; one transaction makes it all or nothing."""
    for path in paths:
        if not path.exists():
            raise PlumecastError(f"{path}: there is no such file or folder.")
        if path.is_dir():
            listed = read_stations(folder_file(path, "stations"))
            stations.save(db, listed)
            with folder_table(path, listed, options) as table:
                require_listed(table, listed)
                yield store_table(db, table, SOURCE, now, verified=verified)
        elif is_station_list(path):
            listed = read_stations(path)
            stations.save(db, listed)
            yield Report(str(path), len(listed), [station.id for station in listed])
        else:
            with Table(path, options) as table:
                yield store_table(db, table, SOURCE, now, verified=verified)


def store_table(
    db: Connection, table: Table, source: str, now: datetime, *, verified: bool = False, piecemeal: bool = False
) -> Report:
    """`piecemeal` is for deliveries that come as they are measured, so that an hour may span several."""
    report = table.report
    stations.register(db, report.stations)
    stations.save(db, table.layout.stations, replace=False)
    for station in report.stations if table.layout.credit else ():
        stations.credit(db, station, filter(None, [table.layout.credit]))
    report.stored = 0
    for readings, marked in table.readings():
        hours, incomplete = to_hours(samples.join(db, readings, now) if piecemeal else readings, table.stamps)
        ended = hours.filter(pl.col("time") + HOUR <= now)
        report.skip("hours that have not ended", hours.height - ended.height)
        table.tally(ended, incomplete)
        status: observations.Status = "verified" if verified or marked else "provisional"
        report.stored += observations.append(db, ended, source, now, status, backfill=not piecemeal)
    return report
