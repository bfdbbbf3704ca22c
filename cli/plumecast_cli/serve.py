"""Commands that run the service."""

from typer import Typer

from plumecast_cli.options import Data, Host, ModelName, Port, Start, Steps, deployment

app = Typer()


@app.command()
def up(
    data: Data = None,
    start: Start = None,
    host: Host = None,
    port: Port = None,
    model: ModelName = None,
    steps: Steps = None,
) -> None:
    """Run everything. With nothing configured, replay the demo record."""
    from plumecast_cli.processes import run_everything

    run_everything(deployment(data=data, start=start, host=host, port=port, model=model, steps=steps))


@app.command()
def api(data: Data = None, start: Start = None, host: Host = None, port: Port = None) -> None:
    """Run only the API."""
    from plumecast_cli.processes import run_api

    run_api(deployment(data=data, start=start, host=host, port=port))


@app.command()
def worker(data: Data = None, start: Start = None) -> None:
    """Run jobs from the Redis queue."""
    from plumecast_cli.processes import run_roles

    run_roles(deployment(data=data, start=start), ["worker"])


@app.command()
def scheduler(data: Data = None, start: Start = None) -> None:
    """Start each hour's jobs. Without Redis, also run them."""
    from plumecast_cli.processes import run_roles

    run_roles(deployment(data=data, start=start), ["scheduler"])
