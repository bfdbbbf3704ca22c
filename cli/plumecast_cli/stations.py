"""Commands for a live network's stations."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, Json, Start, To, deployment, live_deployment, time_option

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = Typer(no_args_is_help=True, name="stations", help="List, add, move and retire stations, and exclude bad periods.")

StationId = Annotated[str, Argument(metavar="ID")]
Position = Annotated[str, Option(metavar="LAT,LON", help="Its position, in degrees.")]
Since = Annotated[str, Option("--from", metavar="TIME", help="Since when, in UTC.")]


@contextmanager
def _changing() -> Iterator[tuple["Connection", datetime]]:
    store = live_deployment().store
    with store.write(lock="observations") as db:
        yield db, store.clock()


@app.command("list")
def list_stations(data: Data = None, start: Start = None, json: Json = False) -> None:
    """Show the stations and what each measures."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.hours import stamp
    from plumecast_core.store import stations

    with deployment(data=data, start=start).store.read() as db:
        network, measured = stations.load(db), stations.measured_until(db)
    if json:
        return print_json(network)
    described = {each.id: each for each in network}
    rows = (
        (
            station,
            each.name if (each := described.get(station)) else "(no position yet)",
            " ".join(sorted(ends)),
            stamp(max(ends.values())) if ends else "",
            "retired" if each and each.retired_at else "",
        )
        for station, ends in sorted(measured.items())
    )
    return print_table(["Station", "Name", "Pollutants", "Measured until", ""], rows)


@app.command()
def add(
    station: StationId,
    at: Position,
    timezone: Annotated[str, Option(metavar="ZONE", help="Such as Europe/Berlin.")],
    country: Annotated[str, Option(metavar="CODE", help="Such as DE.")],
    name: Annotated[str, Option(help="By default, its id.")] = "",
    subdivision: Annotated[str | None, Option(metavar="CODE", help="For regional holidays, such as BW.")] = None,
) -> None:
    """Add a station, or correct its description."""
    from plumecast_core.stations import checked_station, parse_point
    from plumecast_core.store import stations

    described = checked_station(station, name, *parse_point(at), timezone, country, subdivision)
    with _changing() as (db, _):
        stations.save(db, [described])
    echo(f"Station {station} is forecast once it has measurements.")


@app.command()
def retire(station: StationId, undo: Annotated[bool, Option("--undo", help="Bring it back.")] = False) -> None:
    """Stop polling and forecasting a station. Its history stays."""
    from plumecast_core.store import stations

    with _changing() as (db, now):
        stations.retire(db, station, None if undo else now)
    echo(f"Station {station} is {'back in service' if undo else 'retired'}.")


@app.command()
def move(station: StationId, at: Position, since: Since) -> None:
    """Mark a move. Models treat it as a new site, and leave out its earlier measurements."""
    from dataclasses import replace

    from plumecast_core.stations import parse_point
    from plumecast_core.store import exclusions, stations

    latitude, longitude = parse_point(at)
    with _changing() as (db, now):
        old = stations.require(db, station)
        reason = f"Moved from {old.latitude},{old.longitude}"
        number = exclusions.add(db, station, "move", None, None, time_option("--from", since), reason, now)
        stations.save(db, [replace(old, latitude=latitude, longitude=longitude)])
    echo(f"Recorded as exclusion {number}.")


@app.command("new-analyser")
def new_analyser(station: StationId, pollutant: Annotated[str, Argument(help="Such as no2.")], since: Since) -> None:
    """Mark a new analyser. Forecasts no longer start from the old one's readings; training keeps them."""
    from plumecast_core.store import exclusions, stations

    with _changing() as (db, now):
        known = stations.require(db, station).id
        number = exclusions.add(
            db, known, "analyser", pollutant, None, time_option("--from", since), "New analyser", now
        )
    echo(f"Recorded as exclusion {number}.")


@app.command()
def exclude(
    station: StationId,
    since: Since,
    reason: Annotated[str, Option(help="Why, for whoever reads the list later.")],
    to: To = None,
    variable: Annotated[str | None, Option(help="By default, all.")] = None,
) -> None:
    """Keep a bad period from training and forecasts. With no --to, it lasts until it is lifted."""
    from plumecast_core.store import exclusions, stations

    period = time_option("--from", since), time_option("--to", to)
    with _changing() as (db, now):
        number = exclusions.add(db, stations.require(db, station).id, "period", variable, *period, reason, now)
    echo(f"Recorded as exclusion {number}. `plumecast stations lift {number}` undoes it.")


@app.command()
def lift(
    number: Annotated[int, Argument(min=1, max=2**31 - 1, help="As `plumecast stations exclusions` shows it.")],
) -> None:
    """Undo an exclusion, or the mark of a move or a new analyser."""
    from plumecast_core.store import exclusions

    with _changing() as (db, now):
        exclusions.lift(db, number, now)
    echo(f"Exclusion {number} is lifted.")


@app.command("exclusions")
def list_exclusions(json: Json = False) -> None:
    """Show exclusions, moves and new analysers, with those that have been lifted."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import exclusions

    with live_deployment().store.read() as db:
        entries = exclusions.load(db, lifted=True)
    if json:
        return print_json([entry._asdict() for entry in entries])
    return print_table(["Number", "Station", "Kind", "Variable", "From", "To", "Reason", "Made", "Lifted"], entries)
