"""The limits on a workbook, which is unpacked and laid out whole, however small its file is."""

import re
import zipfile
import zlib
from pathlib import Path
from xml.parsers import expat

from plumecast_core.errors import PlumecastError

MAX_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_CELLS = 30_000_000  # from A1 to the last filled row and column
_PIECE = 8 * 2**20
_FILLED = re.compile(rb"c (?:[^<>]{1,99} )?r=.([A-Z]{1,3})(\d{1,7})[^<>]{1,200}(?<!/)>")


def require_within_limits(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise PlumecastError(f"a workbook may have {MAX_BYTES >> 20} MB at most. Save it as CSV.")
    if not zipfile.is_zipfile(path):
        return
    try:
        with zipfile.ZipFile(path) as book:
            if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED_BYTES:
                raise PlumecastError(f"a workbook may unpack to {MAX_UNPACKED_BYTES >> 20} MB at most. Save it as CSV.")
            for part in book.infolist():
                (_require_few_repeats if part.filename == "content.xml" else _require_compact)(book, part)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, ValueError, expat.ExpatError):
        raise PlumecastError("the workbook is damaged or encrypted.") from None


def _require_compact(book: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    """Reading a part to its end also proves its stated size."""
    column, row, tail = b"A", 1, b""
    with book.open(part) as content:
        while piece := content.read(_PIECE):
            if cells := _FILLED.findall(tail + piece):
                column = max({column, *(letters for letters, _ in cells)}, key=lambda name: (len(name), name))
                row = max(row, max(int(number) for _, number in cells))
            tail = piece[-500:]
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(column)))
    if width * row > MAX_CELLS:
        raise PlumecastError(f"a sheet reaches {column.decode()}{row}, and may span {MAX_CELLS:,} cells at most.")


def _require_few_repeats(book: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    """In OpenDocument, one element can stand for any number of equal rows or cells."""
    rows = height = columns = width = 0

    def enter(name: str, attributes: dict[str, str]) -> None:
        nonlocal rows, height, columns, width
        if name == "table:table":
            rows = height = width = 0
        elif name == "table:table-row":
            rows, columns = rows + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif name.endswith("table-cell"):
            columns += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                height, width = rows, max(width, columns)
        if height * width > MAX_CELLS:
            raise PlumecastError(f"a sheet may span {MAX_CELLS:,} cells at most.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    with book.open(part) as content:
        parser.ParseFile(content)
