"""Options that several commands take. Each overrides the setting of the same name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from plumecast_core.deployment import Deployment

Data = Annotated[Path | None, Option(metavar="FOLDER", help="Use the replay of this data folder.")]
Start = Annotated[
    str | None,
    Option(metavar="TIME", help="Where the replay starts, in UTC. By default, 90 days before the end."),
]
Host = Annotated[str | None, Option(help="The address to listen on. By default, 127.0.0.1.")]
Port = Annotated[int | None, Option(help="The port to listen on. By default, 8000.")]
ModelName = Annotated[
    str | None, Option("--model", metavar="NAME", help="gru (the default), gru-decoder or gru-paper.")
]
Steps = Annotated[int | None, Option(help="Training steps for each network, at most.")]
Units = Annotated[int | None, Option(help="Units in each GRU layer.")]
Seed = Annotated[int | None, Option(help="The random seed. By default, 0.")]
Device = Annotated[str | None, Option(help="Train on cpu or cuda. By default, on CUDA where there is a GPU.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]


def deployment(**options: Any) -> "Deployment":
    from plumecast_cli.terminal import start_logging
    from plumecast_core.deployment import open_deployment
    from plumecast_core.settings import load_settings

    settings = load_settings(**options)
    start_logging(settings.log_level)
    return open_deployment(settings)
