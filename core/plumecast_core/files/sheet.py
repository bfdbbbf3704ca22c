"""A CSV, Excel or Parquet file as a header, the lines above it, and its rows in chunks."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import fastexcel
import polars as pl
from bs4 import UnicodeDammit

from plumecast_core.errors import PlumecastError
from plumecast_core.files import workbook

HEAD_LINES = 60  # the header is looked for in these
CHUNK_CHARACTERS = 8 * 2**20
CHUNK_CELLS = 4_000_000
MAX_COLUMNS = 2000
MAX_ROWS = 1_000_000_000
MAX_CELL_BYTES = 2000  # in Parquet, where one long text can stand for millions of rows
SEPARATORS = ",;\t|"
EXCEL = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", ".parquet", *EXCEL)

_TEXT = pl.String, pl.Categorical, pl.Enum

Row = list[str]


class NoHeader(PlumecastError):
    def __init__(self, widest: int) -> None:
        super().__init__("no header was found.")
        self.widest = widest  # cells in the longest of the first rows


@dataclass(frozen=True)
class Sheet:
    above: list[Row]
    header: Row
    # `line`, then the columns named "0", "1", …, as stripped text unless the file gives them a type.
    chunks: Iterator[pl.DataFrame]
    separator: str | None = None


def open_sheet(path: Path, is_header: Callable[[Row], bool], name: str | None = None) -> Sheet:
    if not path.stat().st_size:
        raise PlumecastError("the file is empty.")
    suffix = path.suffix.lower()
    if suffix == ".parquet":
        return _parquet(path, is_header)
    return _excel(path, is_header, name) if suffix in EXCEL else _text(path, is_header)


def _parquet(path: Path, is_header: Callable[[Row], bool]) -> Sheet:
    table = pl.scan_parquet(path, glob=False)
    header = table.collect_schema().names()
    if len(header) > MAX_COLUMNS or not is_header(header):
        raise NoHeader(len(header))
    if (rows := table.select(pl.len()).collect().item()) > MAX_ROWS:
        raise PlumecastError(f"a file may have {MAX_ROWS:,} rows at most.")

    def chunks(size: int) -> Iterator[pl.DataFrame]:
        for first in range(0, rows, size):
            cells = table.slice(first, size).collect()
            texts = (each.unique() if each.dtype != pl.String else each for each in cells.select(pl.col(*_TEXT)))
            if any((each.cast(pl.String).str.len_bytes() > MAX_CELL_BYTES).any() for each in texts):
                raise PlumecastError(f"a cell may have {MAX_CELL_BYTES} bytes at most.")
            yield _numbered(cells, first + 1)

    return Sheet([], header, chunks(CHUNK_CELLS // max(len(header), 16)))


def _excel(path: Path, is_header: Callable[[Row], bool], name: str | None) -> Sheet:
    workbook.require_within_limits(path)
    book = fastexcel.read_excel(path)
    found, widest = {}, 0
    for title in [name] if name else book.sheet_names:
        cells = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string").to_polars()
        head = [[(cell or "").strip() for cell in row] for row in cells.head(HEAD_LINES).iter_rows()]
        widest = max(widest, cells.width)
        if (at := next((index for index, row in enumerate(head) if is_header(row)), None)) is not None:
            found[title] = Sheet(head[:at], head[at], iter([_numbered(cells[at + 1 :], at + 2)]))
    if len(found) > 1:
        raise PlumecastError(f"the sheets {', '.join(found)} all hold data. Pass --sheet to choose one.")
    if not found:
        raise NoHeader(widest)
    return found.popitem()[1]


def _text(path: Path, is_header: Callable[[Row], bool]) -> Sheet:
    with path.open("rb") as file:
        sample = file.read(2**20) + file.readline(2**16)
        sample += file.read(file.peek(1).startswith(b"\0"))  # the rest of a UTF-16 line end
    text = UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"])
    head = list(islice(io.StringIO(text.unicode_markup, newline=None), HEAD_LINES))
    widest = 0
    for at, line in enumerate(head):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            header = _cells(line, separator)
            widest = max(widest, len(header))
            if len(header) <= MAX_COLUMNS and is_header(header):
                above = [_cells(each, separator) for each in head[:at]]
                return Sheet(
                    above,
                    header,
                    _text_chunks(path, text.original_encoding or "utf-8", separator, at + 1, len(header)),
                    separator,
                )
    raise NoHeader(widest)


def _cells(line: str, separator: str) -> Row:
    return [cell.strip() for cell in next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])]


def _text_chunks(path: Path, encoding: str, separator: str, skip: int, width: int) -> Iterator[pl.DataFrame]:
    # Spare columns show a row that is longer than the header, whose cells may all have slipped.
    schema = {str(column): pl.String for column in range(width + 4)}
    with path.open(encoding=encoding) as file:
        line = 1 + len(list(islice(file, skip)))
        while text := file.read(CHUNK_CHARACTERS) + file.readline(CHUNK_CHARACTERS):
            if text.count('"') % 2:  # the chunk ends inside a quoted cell
                for more in islice(file, 1000):
                    text += more
                    if more.count('"') % 2:
                        break
            text = separator.join(schema) + "\n" + text.replace(f'{separator} "', f'{separator}"')
            cells = pl.read_csv(text.encode(), separator=separator, schema=schema, truncate_ragged_lines=True)
            cells = _numbered(cells, line)
            spare = list(schema)[width:]
            long = cells.filter(pl.any_horizontal(pl.col(spare).is_not_null()))
            if long.height:
                raise PlumecastError(
                    f"line {long['line'][0]} has more cells than the header's {width}, so its columns are unclear."
                )
            line += cells.height
            yield cells.drop(spare)


def _numbered(cells: pl.DataFrame, first_line: int) -> pl.DataFrame:
    cells = cells.rename({name: str(column) for column, name in enumerate(cells.columns)})
    cells = cells.with_columns(pl.col(pl.Categorical, pl.Enum, pl.Null).cast(pl.String))
    return cells.with_columns(pl.col(pl.String).str.strip_chars().replace("", None)).with_row_index("line", first_line)
