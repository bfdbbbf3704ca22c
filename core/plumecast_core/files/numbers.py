"""Numbers as people write them."""

from collections.abc import Iterable

import polars as pl

from plumecast_core.errors import PlumecastError

MISSING = (
    "-", "--", "---", "–", "—", ".", "?", "#", "x",
    "na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "no data", "nodata", "missing",
    "#div/0!", "#value!", "#ref!", "#num!", "#nv", "#wert!",
)  # fmt: skip
_MARKS = {"point": ".", "comma": ","}
_GROUPED = r"^[<+-]?[1-9]\d{0,2}[.,]\d{3}$"  # 1,234 and 1.234 can each be read two ways


def decimal_mark(columns: Iterable[pl.Series], separator: str | None, given: str | None) -> str:
    if given:
        return _MARKS[given]
    cells = pl.concat([pl.Series(dtype=pl.String), *(each.drop_nulls() for each in columns if each.dtype == pl.String)])
    commas = cells.filter(cells.str.contains(",", literal=True))
    if commas.is_empty() and separator != ";":
        return "."
    grouped = cells.str.contains(_GROUPED)
    last_marks = cells.filter(~grouped).str.extract(r"^[^.,]*(?:[.,]\d{3})*?([.,])\d+$").drop_nulls()
    if len(last_marks):
        return str(last_marks.mode().sort()[-1])
    if grouped.any():
        raise PlumecastError(
            f"{cells.filter(grouped)[0]!r} could be read two ways. Pass --decimal point or --decimal comma."
        )
    return "."


def numbers(cells: pl.Series, lines: pl.Series, mark: str, heading: str) -> pl.Series:
    """Null where the cell says that there is no value. "<10", below the detection limit, is half of that."""
    if cells.dtype != pl.String:
        if not cells.dtype.is_numeric():
            raise PlumecastError(f"column {heading!r} holds {cells.dtype}, not numbers.")
        return (cells.cast(pl.String) if cells.dtype == pl.Float32 else cells).cast(pl.Float64)
    if mark == "." and (values := cells.cast(pl.Float64, strict=False)).null_count() == cells.null_count():
        return values
    group = "[, '\u00a0\u202f]" if mark == "." else "[. '\u00a0\u202f]"
    text = cells.str.replace("−", "-", literal=True).str.strip_prefix("'")
    valid = text.str.contains(rf"^(< ?)?[+-]?(\d*|\d{{1,3}}({group}\d{{3}})+)([{mark}]\d*)?([eE][+-]?\d+)?$")
    plain = text.str.strip_prefix("<").str.replace_all(group, "").str.replace(",", ".", literal=True)
    values = plain.cast(pl.Float64, strict=False)
    values = pl.select(pl.when(valid).then(values / (1 + text.str.starts_with("<").cast(pl.Int8)))).to_series()
    wrong = values.is_null() & ~cells.str.to_lowercase().is_in(MISSING)
    if len(at := wrong.arg_true()):
        raise PlumecastError(f"line {lines[at[0]]}: {cells[at[0]][:40]!r} in column {heading!r} is not a number.")
    return values
