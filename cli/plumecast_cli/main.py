"""The `plumecast` command. Commands import what they need when they run, so that `--help` is quick."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from plumecast_cli import (
    alerts,
    backtest,
    backups,
    data,
    drift,
    feeds,
    keys,
    models,
    serve,
    stations,
    studies,
    webhooks,
)
from plumecast_core.errors import PlumecastError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for commands in (serve, data, feeds, models, backtest, studies, drift, alerts, webhooks, stations, keys, backups):
    app.add_typer(commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(version("plumecast"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Explained 48 h air-quality forecasts. Start with `plumecast up`."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has µ
    try:
        app()
    except Exception as error:
        sys.exit(f"Error: {_one_line(error)}")


def _one_line(error: Exception) -> str:
    """For what an operator can fix. Anything else is a fault of ours, and keeps its traceback."""
    from sqlalchemy.exc import DatabaseError

    if isinstance(error, PlumecastError):
        return str(error)
    if isinstance(error, DatabaseError):
        return f"The database cannot be used: {str(error.orig).splitlines()[0]}"
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else str(error)
    raise error
