"""The command that runs the drift tests."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer, echo

from plumecast_cli.options import Json, settings, time_option

app = Typer()

ROWS = 40


@app.command()
def drift(
    data: Annotated[
        Path | None, Option(metavar="FOLDER", help="A data folder. By default, the stored record, or the demo.")
    ] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="In UTC. By default, the record's end.")] = None,
    annual: Annotated[bool, Option("--annual", help="Compare whole years instead, and rank the stations.")] = False,
    json: Json = False,
) -> None:
    """Test the 14 days before a time for drift. It needs no model, and stores nothing."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.drift import annual_size
    from plumecast_core.errors import PlumecastError
    from plumecast_core.hours import stamp
    from plumecast_models.drift import network
    from plumecast_workers.records import whole_record

    time = time_option("--at", at)
    record = whole_record(settings(data=data))
    record = network.ending_at(record, time) if time else record
    if record.hours < 1:
        raise PlumecastError(f"--at: the record begins later, at {stamp(record.start)}.")
    if annual:
        pairs = list(network.annual(record))
        if json:
            return print_json([{"station": station, "variable": name, **tests} for station, name, tests in pairs])
        pairs.sort(key=lambda each: (each[1], -annual_size(each[2]["jensen_shannon"], "jensen_shannon")))
        rows = (
            (name, station, *(f"{annual_size(each, test):.4f}" for test, each in tests.items()))
            for station, name, tests in pairs
        )
        if not pairs:
            return echo("No two years overlap enough.")
        return print_table(["Variable", "Station", "Jensen-Shannon", "MMD²", "1 − r"], rows)

    tests = sorted(network.judged(network.run_tests(record).tests), key=lambda each: each["p_value"] or 2)
    if json:
        return print_json(tests)
    drifted, untested = [each for each in tests if each["drifted"]], sum(each["state"] != "tested" for each in tests)
    end = stamp(time or record.time(record.hours))
    echo(f"Up to {end}, {len(drifted)} of {len(tests) - untested} tests find drift; {untested} more lack data.")
    if drifted:
        found = (
            (
                each["station"],
                each["variable"],
                each["test"],
                f"{each['statistic']:.3g}",
                f"{each['p_value']:.1g}",
                each["scope"],
            )
            for each in drifted[:ROWS]
        )
        print_table(["Station", "Variable", "Test", "Size", "p", "What moved"], found)
    return echo(f"--json gives the other {len(drifted) - ROWS} too.") if len(drifted) > ROWS else None
