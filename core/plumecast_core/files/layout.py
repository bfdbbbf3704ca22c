"""Which column holds what, and what an agency's export leaves unsaid."""

import re
from dataclasses import dataclass, field, replace

from plumecast_core import credits
from plumecast_core.credits import Credit
from plumecast_core.errors import PlumecastError
from plumecast_core.files.headings import TIME_ROLES, Heading, heading
from plumecast_core.files.options import FileOptions
from plumecast_core.files.sheet import Row, Sheet
from plumecast_core.stations import Station, as_id, checked_station
from plumecast_core.units import SAME, conversion, is_unit


@dataclass(frozen=True)
class Measured:
    """A column of one variable in a wide table. Columns are named by their number."""

    column: str
    heading: str
    variable: str
    unit: str | None
    status_column: str | None
    unit_column: str | None
    station: str | None  # where the lines above the header name it


@dataclass
class Layout:
    options: FileOptions
    headings: list[Heading]
    measured: list[Measured] = field(default_factory=list)  # empty for a long table
    stations: list[Station] = field(default_factory=list)
    credit: Credit | None = None
    skipped: dict[str, str] = field(default_factory=dict)  # a heading, and why

    def column(self, *roles: str) -> str | None:
        """The first column with the first of these roles that the table has; one in UTC wins."""
        for role in roles:
            found = [(not each.utc, index) for index, each in enumerate(self.headings) if each.role == role]
            if found:
                return str(min(found)[1])
        return None

    def stamp_columns(self) -> list[str]:
        for roles in (
            ["stamp"],
            ["start"],
            ["end"],
            ["date", "time"],
            ["date", "hour"],
            ["date"],
            ["year", "month", "day", "hour"],
            ["time"],
        ):
            columns = [column for role in roles if (column := self.column(role))]
            if len(columns) == len(roles):
                return columns
        raise PlumecastError("it has a year, but no month, day and hour.")


def is_header(row: Row) -> bool:
    roles = {heading(cell).role for cell in row}
    return bool(roles & TIME_ROLES and (roles & {"measured", "mean"} or roles >= {"variable", "value"}))


def read_layout(sheet: Sheet, second_row: Row, options: FileOptions) -> Layout:
    layout = Layout(options, [heading(cell) for cell in sheet.header])
    if layout.column("issued_at"):
        raise PlumecastError("it holds forecasts, which must not be stored as measurements.")
    sites = _agency(layout, sheet)
    first = layout.headings[int(layout.stamp_columns()[0])]
    _assume(
        layout, timezone="UTC" if first.utc else None, stamps={"start": "start", "end": "end"}.get(first.role or "")
    )
    if layout.column("variable") and layout.column("value"):
        return layout

    units = second_row if is_units_row(second_row) else [""] * len(second_row)
    chosen: dict[tuple[str | None, str], Measured] = {}
    for index, each in enumerate(layout.headings):
        if each.role == "mean":
            layout.skipped[each.text] = "a running or daily mean, not an hourly value"
        elif each.role is None and each.text:
            layout.skipped[each.text] = "not a variable that Plumecast uses"
        elif each.variable and not _is_row_number(layout, each):
            beside = _companions(layout.headings, index)
            site = sites[max((column for column in sites if column <= index), default=min(sites))] if sites else None
            unit = each.unit or (units[index].strip("()[]") if units else None) or options.units.get(each.variable)
            column = Measured(
                str(index), each.text, each.variable, unit, beside.get("status"), beside.get("unit"), site
            )
            key = site, each.variable
            chosen[key] = _one_of(layout, chosen[key], column) if key in chosen else column
    layout.measured = list(chosen.values())
    if not layout.measured:
        raise PlumecastError("it has only running or daily means, and Plumecast needs hourly values.")
    return layout


def is_units_row(row: Row) -> bool:
    return any(len(cell) > 1 and is_unit(cell) for cell in row) and not any(re.match(r"\W?\d", cell) for cell in row)


def _is_row_number(layout: Layout, column: Heading) -> bool:
    """A first column called "No" or "No." counts rows; NO is written in capitals, or comes after the time."""
    return column is layout.headings[0] and column.text.rstrip(".") == "No"


def _companions(headings: list[Heading], index: int) -> dict[str, str]:
    """The status and unit columns that follow a value, or else the table's only ones."""
    beside: dict[str, str] = {}
    for after, each in enumerate(headings[index + 1 : index + 3], index + 1):
        if each.role not in ("status", "unit"):
            break
        beside.setdefault(each.role, str(after))
    statuses = [str(column) for column, each in enumerate(headings) if each.role == "status"]
    if len(statuses) == 1 and not any(each.variable for each in headings[int(statuses[0]) :]):
        beside["status"] = statuses[0]
    return beside


def _one_of(layout: Layout, *twins: Measured) -> Measured:
    native = [each for each in twins if each.unit and conversion(each.variable, each.unit) == SAME]
    if len(native) != 1 or not all(each.unit for each in twins):
        raise PlumecastError(f"columns {twins[0].heading!r} and {twins[1].heading!r} both hold {twins[0].variable}.")
    layout.skipped |= {each.heading: f"{native[0].heading!r} holds the same" for each in twins if each != native[0]}
    return native[0]


def _assume(layout: Layout, **known: str | None) -> None:
    """What the user has said wins."""
    unsaid = {name: value for name, value in known.items() if value and not getattr(layout.options, name)}
    layout.options = layout.options.model_copy(update=unsaid)


def _agency(layout: Layout, sheet: Sheet) -> dict[int, str]:
    """Recognises UBA and UK-AIR exports. Returns the station that begins at each column, where they say."""
    header = " ".join(sheet.header).casefold()
    if re.match(r"stations? ?code (date|datum) ", header) and re.search(
        "one hour average|ein-stunden|floating|gleitend", header
    ):
        _assume(layout, timezone="Europe/Berlin", stamps="end")
        layout.credit = credits.UBA
    if not any("gmt hour ending" in cell.casefold() for row in sheet.above for cell in row):
        return {}
    _assume(layout, timezone="UTC", stamps="end", dates="dmy")
    layout.credit = credits.UK_AIR
    facts = {row[0].casefold(): row for row in sheet.above if row}
    names = {column: name for column, name in enumerate(facts.get("site name") or facts.get("", [])) if column and name}
    sites = {column: as_id(name) for column, name in names.items()}
    if len(sites) == 1 and layout.options.station:
        sites = dict.fromkeys(sites, layout.options.station)
    for column, name in names.items():
        try:
            latitude, longitude = (float(facts[fact][column].replace(",", ".")) for fact in ("latitude", "longitude"))
        except (LookupError, ValueError):
            continue  # the position is optional in these exports
        station = checked_station(sites[column], name, latitude, longitude, "Europe/London", "GB", None)
        layout.stations.append(replace(station, credits=(credits.UK_AIR,)))
    return sites
