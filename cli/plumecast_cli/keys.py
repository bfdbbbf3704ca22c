"""Commands for API keys."""

from typing import Annotated, Literal

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, Json, Start
from plumecast_cli.stores import Demo, named_deployment

app = Typer(no_args_is_help=True, name="keys", help="Create, list and revoke API keys.")

Name = Annotated[str, Argument(help="Who or what uses it.")]


@app.command()
def create(
    name: Name,
    scope: Annotated[Literal["ingest", "alerts", "admin"], Option()] = "ingest",
    data: Data = None,
    start: Start = None,
    demo: Demo = False,
) -> None:
    """Print a new key. It cannot be shown again."""
    from plumecast_core.store import keys

    store = named_deployment(data, start, demo).store
    with store.write() as db:
        secret = keys.create(db, name, scope, store.clock())
    echo(secret)


@app.command("list")
def list_keys(data: Data = None, start: Start = None, demo: Demo = False, json: Json = False) -> None:
    """Show the keys' names and scopes."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import keys

    with named_deployment(data, start, demo).store.read() as db:
        listing = keys.listing(db)
    if json:
        return print_json([key._asdict() for key in listing])
    return print_table(["Name", "Scope", "Made", "Revoked"], listing)


@app.command()
def revoke(name: Name, data: Data = None, start: Start = None, demo: Demo = False) -> None:
    """End a key, at once."""
    from plumecast_core.store import keys

    store = named_deployment(data, start, demo).store
    with store.write() as db:
        keys.revoke(db, name, store.clock())
    echo(f"Key {name} is revoked.")
