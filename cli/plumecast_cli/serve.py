"""Commands that run the service."""

from typing import Annotated

from typer import Option, Typer

from plumecast_cli.options import Data, Host, ModelName, Port, Start, Steps, deployment, settings
from plumecast_core.errors import PlumecastError

app = Typer()


City = Annotated[str | None, Option(metavar="NAME", help="Find this city's stations, and go live with them.")]
Near = Annotated[str | None, Option(metavar="LAT,LON", help="The same around a point.")]
Radius = Annotated[float | None, Option(metavar="KM", min=0.1, max=1500, help="How far to look. By default, 15.")]
Country = Annotated[str | None, Option(metavar="CODE", help="With --near, where the time zone does not tell it.")]


@app.command()
def up(
    city: City = None,
    near: Near = None,
    radius: Radius = None,
    country: Country = None,
    data: Data = None,
    start: Start = None,
    host: Host = None,
    port: Port = None,
    model: ModelName = None,
    steps: Steps = None,
) -> None:
    """Run everything. With nothing configured, replay the demo record."""
    from plumecast_cli.processes import run_everything
    from plumecast_core.deployment import open_deployment

    chosen = settings(data=data, start=start, host=host, port=port, model=model, steps=steps)
    if city or near:
        from plumecast_cli.city import set_up_city

        return run_everything(set_up_city(chosen, city, near, radius, country))
    if radius or country:
        raise PlumecastError("--radius and --country go with --city or --near.")
    return run_everything(open_deployment(chosen))


@app.command()
def setup(city: City = None, near: Near = None, radius: Radius = None, country: Country = None) -> None:
    """Find a city's stations and write its settings, as `up --city` does, but start nothing."""
    from plumecast_cli.city import set_up_city

    if not (city or near):
        raise PlumecastError("Pass --city or --near.")
    set_up_city(settings(), city, near, radius, country)


@app.command()
def api(data: Data = None, start: Start = None, host: Host = None, port: Port = None) -> None:
    """Run only the API."""
    from plumecast_cli.processes import run_api

    run_api(deployment(data=data, start=start, host=host, port=port))


@app.command()
def worker(
    queue: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only cycle, alerts, checks or long; may be repeated.")
    ] = None,
    data: Data = None,
    start: Start = None,
) -> None:
    """Run jobs from the Redis queues."""
    from plumecast_cli.processes import run_roles
    from plumecast_core.queues import QUEUE_NAMES

    if unknown := set(queue or ()) - set(QUEUE_NAMES):
        raise PlumecastError(f"There is no queue {min(unknown)!r}. Choose from {', '.join(QUEUE_NAMES)}.")
    run_roles(deployment(data=data, start=start), ["worker"], set(queue or QUEUE_NAMES))


@app.command()
def scheduler(data: Data = None, start: Start = None) -> None:
    """Start each hour's jobs. Without Redis, also run them."""
    from plumecast_cli.processes import run_roles

    run_roles(deployment(data=data, start=start), ["scheduler"])
