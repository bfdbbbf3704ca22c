"""Commands for subscriptions."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, Json, Start
from plumecast_cli.stores import Demo, named_deployment
from plumecast_core.errors import PlumecastError

if TYPE_CHECKING:
    from pathlib import Path

    from plumecast_core.deployment import Deployment

app = Typer(no_args_is_help=True, name="webhooks", help="Add, test and remove webhooks, and see their deliveries.")

Name = Annotated[str, Argument(metavar="ID", help="As `plumecast webhooks list` shows it.")]


def _opened(data: "Path | None", start: str | None, demo: bool) -> "Deployment":
    """With the settings' subscribers, even if the service has not run since they were written."""
    from plumecast_core.alerts.desk import open_desk
    from plumecast_core.store import subscriptions

    opened = named_deployment(data, start, demo)
    with open_desk(opened) as desk:
        subscriptions.follow_settings(desk.db, opened.settings.alerts, desk.test, desk.clock, only_add=True)
    return opened


@app.command()
def add(
    url: str,
    name: Annotated[str | None, Option("--id", help="By default, a random one.")] = None,
    pollutant: Annotated[list[str] | None, Option(help="Only this one; may be repeated.")] = None,
    zone: Annotated[list[str] | None, Option(help="Only this one; may be repeated.")] = None,
    severity: Annotated[str, Option(help="Only from minor, moderate, severe or extreme up.")] = "minor",
    service: Annotated[bool, Option(help="Also say when the service is degraded, and when it recovers.")] = True,
    data: Data = None,
    start: Start = None,
    demo: Demo = False,
    json: Json = False,
) -> None:
    """Subscribe a URL, and print its signing secret. That cannot be shown again."""
    from pydantic import ValidationError

    from plumecast_cli.terminal import notices, print_json
    from plumecast_core.alerts.desk import open_desk
    from plumecast_core.alerts.settings import NewWebhook
    from plumecast_core.errors import first_problem

    interest = {"pollutants": pollutant or [], "zones": zone or [], "severity": severity, "service": service}
    try:
        wanted = NewWebhook.model_validate({"url": url, "id": name, **interest})
    except ValidationError as error:
        raise PlumecastError(first_problem(error.errors())) from None
    opened = named_deployment(data, start, demo)
    with open_desk(opened) as desk:
        added, secret = desk.subscribe(wanted, opened.settings.alerts)
    if json:
        return print_json({"id": added.name, "secret": secret})
    notices.print(f"Added {added.name}; `plumecast webhooks test {added.name}` tries it. Its secret is:")
    return echo(secret)


@app.command("list")
def list_webhooks(data: Data = None, start: Start = None, demo: Demo = False, json: Json = False) -> None:
    """Show the webhooks and channels."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import subscriptions

    with _opened(data, start, demo).store.read() as db:
        listing = subscriptions.listing(db, ended=True)
    if json:
        return print_json([each._asdict() for each in listing])
    rows = (
        (
            each.name,
            each.address,
            ", ".join([*each.interest.pollutants, *each.interest.zones]) or "all",
            each.interest.severity,
            each.ended_because,
        )
        for each in listing
    )
    return print_table(["Id", "Address", "Hears of", "From", "Ended"], rows)


@app.command()
def remove(name: Name, data: Data = None, start: Start = None, demo: Demo = False) -> None:
    """End a subscription, and drop what is waiting for it."""
    from plumecast_core.alerts.desk import open_desk
    from plumecast_core.store import subscriptions

    with open_desk(_opened(data, start, demo)) as desk:
        subscriptions.remove(desk.db, name, desk.clock)
    echo(f"{name} is removed.")


@app.command()
def test(name: Name, data: Data = None, start: Start = None, demo: Demo = False) -> None:
    """Send a test message now, and say how it went."""
    from plumecast_workers.alerts.courier import Courier

    delivery = Courier(_opened(data, start, demo)).test(name)
    outcome = delivery["attempts"][-1]["outcome"] if delivery["attempts"] else "Earlier messages are holding it up."
    if delivery["status"] != "delivered":
        raise PlumecastError(f"{name} did not take the test: {outcome}")
    echo(f"{name} took the test: {outcome}")


@app.command()
def deliveries(
    name: Annotated[str | None, Argument(metavar="[ID]", help="By default, all.")] = None,
    limit: Annotated[int, Option(min=1, max=10**6)] = 50,
    data: Data = None,
    start: Start = None,
    demo: Demo = False,
    json: Json = False,
) -> None:
    """Show the delivery log, newest first."""
    from plumecast_cli.terminal import print_deliveries, print_json
    from plumecast_core.store import outbox, subscriptions

    with _opened(data, start, demo).store.read() as db:
        log = outbox.delivery_log(db, limit, name and subscriptions.require(db, name, ended=True).name)
    return print_json(log) if json else print_deliveries(log)
