"""Commands for the live feeds."""

import threading
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer, echo

from plumecast_cli.options import From, Json, To, live_deployment, time_option
from plumecast_core.errors import PlumecastError

if TYPE_CHECKING:
    from plumecast_workers.ingest import Ingest

app = Typer()
group = Typer(no_args_is_help=True)
app.add_typer(group, name="feeds", help="Try the configured feeds.")


def _ingest(only: list[str] | None) -> "Ingest":
    from plumecast_workers.ingest import Ingest

    ingest = Ingest(live_deployment(), threading.Event())
    names = [feed.name for feed in ingest.feeds]
    if unknown := set(only or ()) - set(names):
        raise PlumecastError(f"No feed called {min(unknown)!r} is configured. There are: {', '.join(names) or 'none'}.")
    ingest.feeds = [feed for feed in ingest.feeds if not only or feed.name in only]
    return ingest


@app.command()
def backfill(
    from_: From = None,
    to: To = None,
    feed: Annotated[list[str] | None, Option(metavar="NAME", help="Only this feed; may be repeated.")] = None,
    json: Json = False,
) -> None:
    """Read a period from the feeds again, to pick up revisions. With no period, read what is still missing."""
    from plumecast_cli.terminal import print_json, progress_bar

    start, end = time_option("--from", from_), time_option("--to", to)
    if end and not (start and start < end):
        raise PlumecastError("--to needs an earlier --from.")
    outcomes = _ingest(feed).catch_up(start, end, progress_bar)
    if json:
        print_json({name: {"stored": each.stored, "problems": each.problems} for name, each in outcomes.items()})
    else:
        echo(
            "\n".join(f"{name}: {each.stored:,} new or changed values." for name, each in outcomes.items())
            or "There is nothing to read."
        )
    raise Exit(any(each.problems for each in outcomes.values()))


@group.command()
def check(
    feed: Annotated[list[str] | None, Argument(metavar="[NAME]…", help="By default, all.")] = None, json: Json = False
) -> None:
    """Call each feed once, and show what came back and how it was read. Nothing is stored."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_workers.checks import check_feeds

    ingest = _ingest(feed)
    results: list[Any] = []
    for result in check_feeds(ingest.store, ingest.feeds):
        results.append(result)
        if not json:
            echo(f"{result.feed}: {'FAILED' if result.problems else 'ok'}, {result.stations} stations")
            for call in result.calls:
                echo(f"  {call.status} {call.url}\n      {call.excerpt}")
            for line in result.problems + [f"No values of {name}." for name in result.empty]:
                echo(f"  {line}")
            if result.rows:
                print_table(list(result.rows[0]), (list(row.values()) for row in result.rows))
    if json:
        print_json(results)
    raise Exit(any(result.problems for result in results))
