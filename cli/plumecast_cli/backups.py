"""Commands that save and restore the database."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer, echo

from plumecast_cli.options import Data, Start
from plumecast_cli.stores import Demo, named_deployment

app = Typer()

File = Annotated[Path, Argument(metavar="FILE")]


@app.command()
def backup(file: File, data: Data = None, start: Start = None, demo: Demo = False) -> None:
    """Write the whole database to one file. The service can go on running."""
    from plumecast_cli.terminal import progress_bar
    from plumecast_core.store.backup import back_up

    store = named_deployment(data, start, demo).store
    with progress_bar("Backing up") as progress:
        back_up(store, file, progress)
    echo(f"Wrote {file}: {file.stat().st_size / 1e6:,.1f} MB.")


@app.command()
def restore(file: File, data: Data = None, start: Start = None, demo: Demo = False) -> None:
    """Fill a new database from a backup. It can be SQLite or PostgreSQL, whichever the backup came from."""
    from plumecast_cli.options import live_deployment
    from plumecast_cli.terminal import progress_bar
    from plumecast_core.store.backup import restore

    store = (named_deployment(data, start, demo) if data or demo else live_deployment()).store
    with progress_bar("Restoring") as progress:
        rows = restore(store, file, progress)
    echo(f"Restored {rows:,} rows from {file}.")
