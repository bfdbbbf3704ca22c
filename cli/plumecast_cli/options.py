"""Options that several commands take. Each overrides the setting of the same name."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from plumecast_core.errors import PlumecastError

if TYPE_CHECKING:
    from plumecast_core.deployment import Deployment
    from plumecast_core.settings import Settings

Data = Annotated[Path | None, Option(metavar="FOLDER", help="Use the replay of this data folder.")]
Start = Annotated[
    str | None,
    Option(metavar="TIME", help="Where the replay starts, in UTC. By default, 90 days before the end."),
]
Host = Annotated[str | None, Option(help="The address to listen on. By default, 127.0.0.1.")]
Port = Annotated[int | None, Option(help="The port to listen on. By default, 8000.")]
MODEL_HELP = "By default, gru. `plumecast models kinds` lists the others, and their options."
ModelName = Annotated[str | None, Option("--model", metavar="NAME", help=MODEL_HELP)]
Folder = Annotated[
    Path | None, Option("--data", metavar="FOLDER", help="A data folder. By default, the stored record, or the demo.")
]
Steps = Annotated[int | None, Option(help="Training steps for each network, at most.")]
Units = Annotated[int | None, Option(help="Units in each layer.")]
Seed = Annotated[int | None, Option(help="The random seed. By default, 0.")]
Device = Annotated[str | None, Option(help="Train on cpu or cuda. By default, on CUDA where there is a GPU.")]
From = Annotated[str | None, Option("--from", metavar="TIME", help="The period's start, in UTC.")]
To = Annotated[str | None, Option(metavar="TIME", help="The period's end, which is not included.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]


def settings(**options: Any) -> "Settings":
    from plumecast_cli.terminal import start_logging
    from plumecast_core.settings import load_settings

    loaded = load_settings(**options)
    start_logging(loaded.log_level, loaded.log_format)
    return loaded


def deployment(**options: Any) -> "Deployment":
    """The one that `up` would run."""
    from plumecast_core.deployment import open_deployment

    return open_deployment(settings(**options))


def live_deployment() -> "Deployment":
    from plumecast_core.deployment import open_live

    return open_live(settings())


def time_option(option: str, text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = None
    if not (time and 1900 <= time.year <= 2200):
        raise PlumecastError(f"{option} takes a date or time such as 2026-07-01 or 2026-07-01T12:00, not {text!r}.")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
