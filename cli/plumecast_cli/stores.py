"""Keys and webhooks belong to the live service unless a replay is named, so none is made in the wrong place."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from plumecast_cli.options import deployment, live_deployment

if TYPE_CHECKING:
    from plumecast_core.deployment import Deployment

Demo = Annotated[bool, Option("--demo", help="Use the replay of the demo record.")]


def named_deployment(data: Path | None, start: str | None, demo: bool) -> "Deployment":
    from plumecast_cli.terminal import notices
    from plumecast_core.deployment import DEMO, is_live

    if data or demo:
        return deployment(data=data or DEMO, start=start)
    live = live_deployment()
    with live.store.read() as db:
        if not is_live(live.settings, db):
            notices.print("This is for the live service, which has no station yet. A replay needs --demo or --data.")
    return live
