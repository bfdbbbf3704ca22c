"""One chunk of a wide or long table, as rows of numbers in our units beside their stamp's text."""

import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.files.headings import heading
from plumecast_core.files.layout import Layout
from plumecast_core.files.numbers import decimal_mark, numbers
from plumecast_core.files.report import Report
from plumecast_core.units import SAME, SENTINELS, conversion
from plumecast_core.variables import VARIABLES

_VERIFIED = ("v", "r", "verified", "ratified")
_INVALID = ("s", "suspect", "invalid", "0", "-1", "-99", "false", "no")
_FOOT = r"(?i)^(total|sum|summe|gesamt|mean|average|subtotal|grand total)\b"


class RowReader:
    def __init__(self, layout: Layout, separator: str | None, report: Report) -> None:
        self._layout, self._separator, self._report = layout, separator, report
        self._mark: str | None = None

    def read(self, cells: pl.DataFrame) -> pl.DataFrame:
        """`line`, `station`, `stamp`, `series` (the variable of a long table's row), `verified`, and variables."""
        layout = self._layout
        value = None if layout.measured else layout.column("value")
        columns = [value] if value else [each.column for each in layout.measured]
        cells = self._data_rows(cells.with_columns(stamp=self._stamp(cells)), columns)
        self._report.rows += cells.height
        self._mark = self._mark or decimal_mark(cells.select(columns), self._separator, layout.options.decimal)
        parts = self._long(cells, value) if value else self._wide(cells)
        return pl.concat(parts, how="diagonal") if parts else pl.DataFrame()

    def _stamp(self, cells: pl.DataFrame) -> pl.Expr:
        def text(column: str) -> pl.Expr:
            kind = cells.schema[column]
            if isinstance(kind, pl.Datetime) and kind.time_zone:
                return pl.col(column).dt.convert_time_zone("UTC").dt.strftime("%FT%TZ")
            return pl.col(column).cast(pl.String).str.strip_chars("'\"")

        *day, clock = map(text, self._layout.stamp_columns())
        if not day:
            return clock
        date = pl.concat_str(day, separator="-").str.replace(r"[T ]00:00(:00(\.0+)?)?$", "")
        # A bare hour; or a spreadsheet's time of day, which comes with a day in 1899, and 24:00 with the next.
        time = clock.str.replace(r"^(\d{1,2})$", "${1}:00").str.replace(r"^1900-01-01 00:00.*", "24:00")
        whole = time.str.contains(r"^\d{4}-") & ~time.str.starts_with("1899")
        return pl.when(whole).then(clock).otherwise(pl.format("{} {}", date, time.str.replace(r"^1899-\S+ ", "")))

    def _data_rows(self, cells: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
        """Without blank lines, notes, units, repeated headers and totals."""
        timed = pl.col("stamp").str.contains(r"^\W?\d|\d:\d\d$|\d:\d\d.{1,9}$").fill_null(False)
        others = cells.filter(~timed)
        texts = pl.exclude("line", "stamp").cast(pl.String)
        others = others.filter(pl.any_horizontal(texts.is_not_null()))
        valued = pl.any_horizontal(pl.col(columns).cast(pl.String).str.contains(r"^[<+-]?[\d.,]*\d$"))
        lost = others.filter(valued & ~pl.any_horizontal(texts.str.contains(_FOOT)).fill_null(False))
        if lost.height:
            raise PlumecastError(f"line {lost['line'][0]} has values but no date and time.")
        self._report.skip("lines that are not data", others.height)
        return cells.filter(timed) if others.height or cells["stamp"].null_count() else cells

    def _wide(self, cells: pl.DataFrame) -> list[pl.DataFrame]:
        parts = []
        for station in dict.fromkeys(each.station for each in self._layout.measured):
            by_status: dict[bool, list[pl.Series]] = {False: [], True: []}
            for each in self._layout.measured:
                if each.station == station:
                    values = self._values(
                        cells, each.column, each.variable, each.unit, each.unit_column, each.status_column
                    )
                    for verified, series in values.items():
                        by_status[verified].append(series)
            parts += [self._keyed(cells, station, "", *entry) for entry in by_status.items() if entry[1]]
        return parts

    def _long(self, cells: pl.DataFrame, value: str) -> list[pl.DataFrame]:
        layout, parts = self._layout, []
        for (name,), rows in cells.group_by(layout.column("variable"), maintain_order=True):
            named = heading(str(name))
            if named.role != "measured" or not named.variable:
                self._report.skip(
                    f"rows of {str(name)[:40]!r}, which is not an hourly variable that Plumecast uses", rows.height
                )
                continue
            unit = named.unit or layout.headings[int(value)].unit or layout.options.units.get(named.variable)
            values = self._values(rows, value, named.variable, unit, layout.column("unit"), layout.column("status"))
            parts += [
                self._keyed(rows, None, named.variable, verified, [series]) for verified, series in values.items()
            ]
        return parts

    def _keyed(
        self, cells: pl.DataFrame, station: str | None, series: str, verified: bool, values: list[pl.Series]
    ) -> pl.DataFrame:
        column = self._layout.column("station", "name")
        if column and not station:
            ids = cells[column].cast(pl.Int64) if cells[column].dtype.is_float() else cells[column]
            if len(blank := ids.is_null().arg_true()):
                raise PlumecastError(f"line {cells['line'][blank[0]]} names no station.")
            name = pl.lit(ids.cast(pl.String))
        elif station := station or self._layout.options.station:
            name = pl.lit(station)
        else:
            raise PlumecastError("it has no station column. Pass --station ID.")
        return cells.select("line", "stamp", *values, station=name, series=pl.lit(series), verified=pl.lit(verified))

    def _values(
        self,
        cells: pl.DataFrame,
        column: str,
        variable: str,
        unit: str | None,
        unit_column: str | None,
        status_column: str | None,
    ) -> dict[bool, pl.Series]:
        """A column in our unit: its provisional values, and its verified ones if it has any."""
        title = self._layout.headings[int(column)].text
        raw = numbers(cells[column], cells["line"], self._mark or ".", title)
        self._report.skip("codes for a missing value, such as -999", int(raw.is_in(SENTINELS).sum()))
        status = pl.col(status_column).cast(pl.String).str.to_lowercase() if status_column else pl.lit(None, pl.String)
        # UK-AIR puts the unit in the status cell: "V ugm-3 (FIDAS)".
        stated = (
            pl.col(unit_column).cast(pl.String).str.replace(r" \(.*", "")
            if unit_column
            else status.str.extract(r"^\w (\S+)")
        )
        table = cells.select("line", raw=raw, flag=status.str.extract(r"^(\S+)"), unit=stated.fill_null(unit or ""))
        used = table.filter(pl.col("raw").is_not_null()).unique("unit", keep="first", maintain_order=True)
        converted = pl.lit(None, pl.Float64)
        for line, name in used.select("line", "unit").iter_rows():
            convert = conversion(variable, name) if name else SAME
            if not convert:
                raise PlumecastError(f"line {line}: {name[:40]!r} is not a unit of {variable} that Plumecast knows.")
            ours = VARIABLES[variable].unit
            self._report.units[variable] = (
                f"{ours}, assumed" if not name else ours if convert == SAME else f"{name}, converted to {ours}"
            )
            converted = pl.when(pl.col("unit") == name).then(convert(pl.col("raw"))).otherwise(converted)
        invalid, verified = (pl.col("flag").is_in(flags).fill_null(False) for flags in (_INVALID, _VERIFIED))
        table = table.with_columns(value=converted, invalid=invalid, verified=verified)
        self._report.skip("values marked suspect or invalid", table.filter("invalid")["value"].count())
        kept = pl.when(~pl.col("invalid")).then("value")
        return {
            state: table.select(pl.when(pl.col("verified") == state).then(kept).alias(variable)).to_series()
            for state in ((False, True) if table["verified"].any() else (False,))
        }
