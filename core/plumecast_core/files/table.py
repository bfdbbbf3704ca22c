"""Reads a table of observations, of any length, into hourly values in UTC."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import fastexcel
import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.files.layout import is_header, read_layout
from plumecast_core.files.options import FileOptions
from plumecast_core.files.report import Report
from plumecast_core.files.rows import RowReader
from plumecast_core.files.sheet import NoHeader, open_sheet
from plumecast_core.files.stamps import parse_stamps, to_utc
from plumecast_core.hourly import Stamps, is_hourly, to_hours
from plumecast_core.hours import HOUR, stamp
from plumecast_core.stations import checked_id
from plumecast_core.variables import VARIABLES

BATCH_ROWS = 400_000


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Makes any problem with a file one line that names it."""
    try:
        yield
    except PlumecastError as error:
        raise PlumecastError(f"{file}: {error}") from None
    except (OSError, UnicodeError, pl.exceptions.PolarsError, fastexcel.FastExcelError) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0][:200]
        raise PlumecastError(f"{file}: it cannot be read: {cause}.") from None


class Table:
    """Use in a `with`. The rows wait on disk while the stamps are judged as a whole, so memory stays bounded."""

    def __init__(self, path: Path, options: FileOptions, name: str | None = None) -> None:
        self._path, self._options = path, options
        self.report = Report(name or str(path))

    def __enter__(self) -> "Table":
        self._folder = tempfile.TemporaryDirectory(prefix="plumecast-")
        try:
            with naming(self.report.file):
                self._read_rows()
                self._read_stamps()
        except BaseException:
            self._folder.cleanup()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def readings(self) -> Iterator[tuple[pl.DataFrame, bool]]:
        """Batches of whole stations at the file's own interval, and whether each is verified."""
        sizes = self._sizes.sort("station").with_columns(batch=(pl.col("len").cum_sum() - pl.col("len")) // BATCH_ROWS)
        for batch in sizes.partition_by("batch"):
            with naming(self.report.file):
                rows = self._rows.filter(pl.col("station").is_in(batch["station"].to_list())).collect()
                parts = self._timed(rows).partition_by("verified")
                merged = [(self._merged(part), part["verified"][0]) for part in parts]
            yield from merged

    def hours(self) -> Iterator[tuple[pl.DataFrame, bool]]:
        """`readings` as hourly values."""
        for readings, verified in self.readings():
            yield self.tally(*to_hours(readings, self.stamps)), verified

    def tally(self, hours: pl.DataFrame, incomplete: int) -> pl.DataFrame:
        report = self.report
        report.skip("readings in hours that are less than three quarters there", incomplete)
        variables = [name for name in VARIABLES if name in hours.columns]
        for name in variables:
            report.values[name] += hours[name].count()
            report.impossible += int((~hours[name].is_between(*VARIABLES[name].possible)).sum())
        if hours.height:
            first, last = hours.select(first=pl.col("time").min(), last=pl.col("time").max()).row(0)
            report.start, report.end = min(first, report.start or first), max(last, report.end or last)
        return hours

    def _read_rows(self) -> None:
        try:
            sheet = open_sheet(self._path, is_header, self._options.sheet)
        except NoHeader as error:
            raise PlumecastError(
                "no row names both a time and a variable, as `station,time,no2,o3` does."
                + (
                    " A day in each row, with a column for each hour, is not read."
                    if error.widest > 24
                    else " A header of several rows is not read."
                )
            ) from None
        first = next(sheet.chunks, None)
        if first is None or first.is_empty():
            raise PlumecastError("it has a header but no rows.")
        second_row = [cell if isinstance(cell, str) else "" if cell is None else "0" for cell in first.row(0)[1:]]
        self.layout = read_layout(sheet, second_row, self._options)
        self.report.skipped_columns = self.layout.skipped
        reader = RowReader(self.layout, sheet.separator, self.report)
        files, stamps, sizes = [], pl.DataFrame(schema={"stamp": pl.String, "line": pl.UInt32}), []
        for number, cells in enumerate(chain([first], sheet.chunks)):
            if (rows := reader.read(cells)).height:
                files.append(Path(self._folder.name) / f"{number}.parquet")
                rows.write_parquet(files[-1], compression="lz4")
                stamps = pl.concat([stamps, rows.select("stamp", "line")]).unique("stamp", keep="first")
                sizes.append(rows.group_by("station").len())
        if not files:
            raise PlumecastError("it has no rows of hourly values.")
        self._rows = pl.concat([pl.scan_parquet(file) for file in files], how="diagonal")
        self._texts, self._sizes = stamps, pl.concat(sizes).group_by("station").sum()
        self.report.stations = sorted(map(checked_id, self._sizes["station"]))

    def _read_stamps(self) -> None:
        options = self.layout.options
        clocks = parse_stamps(self._texts, options.dates)
        if (bare := clocks.filter(pl.col("offset").is_null())).height and not options.timezone:
            raise PlumecastError(
                f"the time {bare['stamp'].sort()[0]!r} has no zone. Pass --timezone UTC, a name such as Europe/Berlin, "
                "or an offset such as +01:00 for a clock without summer time."
            )
        if clocks.height > 2 and clocks["clock"].dt.time().n_unique() == 1:
            raise PlumecastError("it has one value a day, and Plumecast needs hourly values.")
        ends: Stamps = options.stamps or ("end" if clocks["is_24"].any() else "start")
        zone = f"in {options.timezone}" if bare.height else "with their own zone"
        self.report.clock = f"{zone}, marking the {ends} of each period"
        self.stamps: Stamps = ends
        if ends == "end" and is_hourly(clocks["clock"]) and clocks["clock"].dt.minute()[0] == 0:
            # Before the zone is applied: on the night that the clocks change, 02:00 ends an hour but never shows.
            clocks, self.stamps = clocks.with_columns(pl.col("clock") - HOUR), "start"

        def reading(second_time: bool) -> pl.Expr:
            stated = (pl.col("clock") - pl.duration(minutes="offset")).dt.replace_time_zone("UTC")
            return pl.coalesce(stated, to_utc(pl.col("clock"), options.timezone or "UTC", pl.lit(second_time)))

        self._times = clocks.select("stamp", time=reading(False), later=reading(True))
        if (skipped := self._times.filter(pl.col("time").is_null())).height:
            raise PlumecastError(
                f"{skipped['stamp'][0]!r} does not exist in {options.timezone}, whose clocks skip it. "
                "If the file keeps one clock all year, pass an offset such as --timezone +01:00; "
                "if it labels hours by their end, --stamps end."
            )

    def _timed(self, rows: pl.DataFrame) -> pl.DataFrame:
        rows = rows.join(self._times, "stamp", maintain_order="left")
        twice = pl.col("time") != pl.col("later")
        if not rows.select(twice.any()).item():
            return rows
        # The hour that autumn repeats is told apart by the order of the rows.
        same = "station", "series", "stamp"
        backward = pl.corr("line", pl.col("time").dt.epoch("s")).over("station", "series") < 0
        second = (pl.col("line") > pl.col("line").min().over(same)) != backward
        rows = rows.with_columns(
            time=pl.when(second).then("later").otherwise("time"),
            unclear=twice & (pl.col("line").n_unique().over(same) != 2),
        )
        self.report.skip("rows in the hour that autumn repeats, with no twin to tell which", int(rows["unclear"].sum()))
        return rows.filter(~pl.col("unclear"))

    def _merged(self, rows: pl.DataFrame) -> pl.DataFrame:
        """One row for each station and time."""
        key = ["station", "time"]
        variables = [name for name in VARIABLES if name in rows.columns]
        if rows.select(key).n_unique() == rows.height:
            return rows.select(*key, *variables)
        groups = rows.group_by(key).agg(pl.col(variables).min(), pl.col(variables).max().name.suffix("_max"))
        for name in variables:
            if (clash := groups.filter(pl.col(name) != pl.col(f"{name}_max")).sort(key)).height:
                station, time, low, high = clash.select(*key, name, f"{name}_max").row(0)
                raise PlumecastError(
                    f"station {station} has two values of {name} at {stamp(time)}: {low:g} and {high:g}."
                )
        return groups.select(*key, *variables)
