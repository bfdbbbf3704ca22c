"""A list of stations, such as a data folder's `stations.csv`."""

from pathlib import Path

import polars as pl

from plumecast_core.errors import PlumecastError
from plumecast_core.files.headings import heading
from plumecast_core.files.layout import is_header
from plumecast_core.files.numbers import numbers
from plumecast_core.files.sheet import NoHeader, Row, open_sheet
from plumecast_core.files.table import naming
from plumecast_core.stations import Station, checked_station

REQUIRED = ("station", "latitude", "longitude", "timezone", "country")
FORMULA = r"[=+\-@]"  # a spreadsheet would run a cell that begins so


def _roles(row: Row) -> list[str | None]:
    return ["station" if cell.casefold() == "id" else heading(cell).role for cell in row]


def is_station_list(path: Path) -> bool:
    """A table with positions and no times."""
    with naming(path):
        try:
            sheet = open_sheet(path, lambda row: is_header(row) or _is_header(row))
        except PlumecastError:
            return False
    return not is_header(sheet.header) and "latitude" in _roles(sheet.header)


def _is_header(row: Row) -> bool:
    return len(set(_roles(row)) & set(REQUIRED)) >= 2


def read_stations(path: Path) -> list[Station]:
    with naming(path):
        try:
            sheet = open_sheet(path, _is_header)
        except NoHeader:
            raise PlumecastError(f"it needs a header with {', '.join(REQUIRED)}.") from None
        roles = _roles(sheet.header)
        if lacking := [name for name in REQUIRED if name not in roles]:
            raise PlumecastError(f"it has no column for {', '.join(lacking)}.")
        wanted = {
            name: pl.col(str(roles.index(name))) if name in roles else pl.lit(None)
            for name in (*REQUIRED, "name", "subdivision")
        }
        chunks = [
            cells.select("line", **{name: column.cast(pl.String) for name, column in wanted.items()})
            for cells in sheet.chunks
        ]
        if not chunks:
            raise PlumecastError("it lists no stations.")
        # Blank lines, notes and a repeated header are not stations.
        rows = pl.concat(chunks).filter(
            pl.any_horizontal(pl.col(REQUIRED[1:]).is_not_null()),
            pl.col("station").ne_missing(sheet.header[roles.index("station")]),
        )
        rows = rows.with_columns(
            *(
                numbers(rows[name].str.replace(",", "."), rows["line"], ".", name).alias(name)
                for name in ("latitude", "longitude")
            ),
            pl.col("name").fill_null("").str.replace(f"^'({FORMULA})", "$1"),
        )
        stations: dict[str, Station] = {}
        for row in rows.iter_rows(named=True):
            with naming(f"line {row['line']}"):
                if blank := [name for name in REQUIRED if row[name] is None]:
                    raise PlumecastError(f"its {blank[0]} is missing.")
                station = checked_station(*(row[name] for name in ("station", "name", *REQUIRED[1:], "subdivision")))
                if stations.setdefault(station.id, station) != station:
                    raise PlumecastError(f"station {station.id} is listed twice.")
        if not stations:
            raise PlumecastError("it lists no stations.")
        return list(stations.values())


def write_stations(stations: list[Station], path: Path) -> None:
    names = ("name", *REQUIRED[1:], "subdivision")
    rows = pl.DataFrame([{"station": each.id} | {name: getattr(each, name) for name in names} for each in stations])
    rows.with_columns(pl.col("name").str.replace(f"^({FORMULA})", "'$1")).write_csv(path)
