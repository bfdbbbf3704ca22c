"""Commands that move data in and out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, From, Json, Start, To, deployment, live_deployment, time_option
from plumecast_core.errors import PlumecastError

if TYPE_CHECKING:
    from plumecast_core.files.report import Report

app = Typer()


@app.command("import")
def import_files(
    paths: Annotated[
        list[Path], Argument(metavar="PATH…", help="Data folders, station lists, and CSV, Parquet or Excel tables.")
    ],
    station: Annotated[str | None, Option(metavar="ID", help="The station, for a table that names none.")] = None,
    timezone: Annotated[
        str | None, Option(metavar="ZONE", help="Of times without a zone: UTC, +01:00 or Europe/Berlin.")
    ] = None,
    stamps: Annotated[Literal["start", "end"] | None, Option(help="Which end of its hour a time marks.")] = None,
    dates: Annotated[Literal["dmy", "mdy"] | None, Option(help="The order in a date such as 01/02/2024.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, Option(help="The decimal mark.")] = None,
    unit: Annotated[
        list[str] | None, Option(metavar="VARIABLE=UNIT", help="For a column that names none: o3=ppb.")
    ] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    verified: Annotated[bool, Option("--verified", help="These are checked values, which outrank others.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and store nothing.")] = False,
    json: Json = False,
) -> None:
    """Add observations to the live record: all of the files, or nothing."""
    from dataclasses import asdict

    from plumecast_cli.terminal import notices, print_json
    from plumecast_core.files.headings import heading
    from plumecast_core.files.options import FileOptions
    from plumecast_core.importing import import_paths
    from plumecast_core.store import stations

    units = {}
    for name, _, spelling in (each.partition("=") for each in unit or ()):
        if not (spelling and (variable := heading(name).variable)):
            raise PlumecastError(f"--unit takes a variable and its unit, as in o3=ppb, not {name!r}.")
        units[variable] = spelling
    options = FileOptions(
        station=station, timezone=timezone, stamps=stamps, dates=dates, decimal=decimal, units=units, sheet=sheet
    )
    store = live_deployment().store
    with notices.status("Importing"), store.write(lock="observations") as db:
        reports = list(import_paths(db, paths, options, store.clock(), verified))
        unplaced = sorted(set(stations.ids(db)) - {each.id for each in stations.load(db)})
        if dry_run:
            db.rollback()
    if json:
        files = [asdict(report) | {"values": report.values, "skipped": report.skipped} for report in reports]
        return print_json({"dry_run": dry_run, "files": files, "stations_without_position": unplaced})
    for report in reports:
        echo("\n  ".join(_lines(report)))
    if unplaced:
        echo(f"Not forecast until it has a position: {', '.join(unplaced[:10])}. See `plumecast stations add --help`.")
    total = sum(report.stored or 0 for report in reports)
    return echo(f"Dry run: {total:,} new values would be stored." if dry_run else f"Stored {total:,} new values.")


def _lines(report: "Report") -> list[str]:
    from plumecast_core.hours import stamp

    ids = ", ".join(report.stations[:5]) + (f" and {len(report.stations) - 5} more" if report.stations[5:] else "")
    lines = [report.file, f"Read {report.rows:,} rows for {ids}."]
    if report.start and report.end:
        lines.append(f"Hours from {stamp(report.start)} to {stamp(report.end)}; times read {report.clock}.")
    lines += [f"{name}: {count:,} values in {report.units[name]}" for name, count in report.values.items() if count]
    lines += [f"Skipped column {name!r}: {cause}." for name, cause in report.skipped_columns.items()]
    lines += [f"Skipped {cause}: {count:,}." for cause, count in report.skipped.items()]
    return lines + [f"Impossible values, stored but flagged: {report.impossible:,}."] * bool(report.impossible)


@app.command()
def export(
    out: Annotated[Path, Option(metavar="FILE", help="A .csv or .parquet file, or with no suffix a data folder.")],
    forecasts: Annotated[bool, Option("--forecasts", help="Write the issued forecasts, not the observations.")] = False,
    station: Annotated[list[str] | None, Option(metavar="ID", help="Only this station; may be repeated.")] = None,
    from_: From = None,
    to: To = None,
    data: Data = None,
    start: Start = None,
) -> None:
    """Write the observations, in the data-folder columns, or the forecasts."""
    from plumecast_core import exporting
    from plumecast_core.files.station_list import write_stations
    from plumecast_core.store import stations

    period = time_option("--from", from_), time_option("--to", to)
    with deployment(data=data, start=start).store.read() as db:
        ids = stations.ids(db)
        if unknown := set(station or ()) - set(ids):
            raise PlumecastError(f"There is no station {min(unknown)!r}.")
        ids = sorted(set(station or ids))
        if not out.suffix and not forecasts and ids:
            described = [stations.require(db, each) for each in ids]
            out.mkdir(parents=True, exist_ok=True)
            write_stations(described, out / "stations.csv")
            out /= "observations.parquet"
        frames = exporting.forecast_frames if forecasts else exporting.observation_frames
        rows = exporting.write_table(frames(db, ids, *period), out)
    echo(f"Wrote {rows:,} rows to {out}.")
