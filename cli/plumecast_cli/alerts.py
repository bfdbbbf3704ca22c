"""Commands for a duty officer."""

import getpass
from typing import Annotated

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, From, Json, Start, To, deployment, time_option

app = Typer(
    no_args_is_help=True, name="alerts", help="List, acknowledge and cancel alerts, mute stations, and ask why."
)

AlertId = Annotated[str, Argument(metavar="ALERT", help="As `plumecast alerts list` shows it.")]
StationId = Annotated[str, Argument(metavar="STATION")]
Reason = Annotated[str, Option(help="Why, for the log.")]
Officer = Annotated[
    str, Option("--by", default_factory=getpass.getuser, show_default=False, help="Who. By default, the user.")
]


@app.command("list")
def list_alerts(since: From = None, to: To = None, data: Data = None, start: Start = None, json: Json = False) -> None:
    """Show the alerts in force, or with --from those of a period."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.alerts.replies import alert_reply
    from plumecast_core.store import alerts

    opened = deployment(data=data, start=start)
    with opened.store.read() as db:
        found = alerts.during(db, time_option("--from", since), time_option("--to", to))
    replies = [alert_reply(each, bool(opened.settings.data)) for each in found]
    if json:
        return print_json(replies)
    if not replies:
        return echo("There is no alert.")
    rows = (
        (each["id"], each["status"], each["headline"], each["onset"], f"{each['peak']:.0f}", len(each["stations"]))
        for each in replies
    )
    return print_table(["Alert", "Status", "What", "Onset", "Peak", "Stations"], rows)


@app.command()
def rules(data: Data = None, start: Start = None, json: Json = False) -> None:
    """Show the rules that the settings put in force, and their zones."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import stations
    from plumecast_workers import replay

    opened = deployment(data=data, start=start)
    replay.begin(opened)
    with opened.store.read() as db:
        book = opened.settings.rule_book(stations.active(db))
    if json:
        return print_json(book.model_dump())
    rows = (
        (
            name,
            rule.pollutant,
            rule.condition(None if rule.percentile else rule.level),
            f"{rule.probability:.0%}",
            rule.severity,
            rule.zone or "all",
        )
        for name, rule in book.rules.items()
    )
    print_table(["Rule", "Pollutant", "Condition", "Warns at", "Severity", "Zones"], rows)
    return print_table(["Zone", "Stations"], ((zone, len(members)) for zone, members in book.zones.items()))


@app.command()
def acknowledge(alert: AlertId, by: Officer, reason: Reason = "", data: Data = None, start: Start = None) -> None:
    """Mark an alert as seen, until it gets worse."""
    from plumecast_core.alerts.desk import open_desk

    with open_desk(deployment(data=data, start=start)) as desk:
        desk.acknowledge(alert, by, reason)
    echo(f"Alert {alert} is acknowledged.")


@app.command()
def cancel(alert: AlertId, by: Officer, reason: Reason = "", data: Data = None, start: Start = None) -> None:
    """Withdraw an alert. Its episode raises another only if it gets worse."""
    from plumecast_core.alerts.desk import open_desk

    with open_desk(deployment(data=data, start=start)) as desk:
        desk.cancel(alert, by, reason)
    echo(f"Alert {alert} is cancelled, and its subscribers will be told.")


@app.command()
def mute(
    station: StationId,
    until: Annotated[str, Option(metavar="TIME", help="In UTC, within 30 days.")],
    by: Officer,
    reason: Reason = "",
    data: Data = None,
    start: Start = None,
) -> None:
    """Keep a station out of all alerts, measured ones too."""
    from plumecast_core.alerts.desk import open_desk
    from plumecast_core.hours import stamp_if

    with open_desk(deployment(data=data, start=start)) as desk:
        action = desk.mute(station, time_option("--until", until), by, reason)
    echo(f"Station {station} is muted until {stamp_if(action.until)}.")


@app.command()
def unmute(station: StationId, by: Officer, data: Data = None, start: Start = None) -> None:
    """End a station's mute."""
    from plumecast_core.alerts.desk import open_desk

    with open_desk(deployment(data=data, start=start)) as desk:
        desk.mute(station, None, by, "")
    echo(f"Station {station} is not muted.")


@app.command("log")
def action_log(
    limit: Annotated[int, Option(min=1, max=10**6)] = 100, data: Data = None, start: Start = None, json: Json = False
) -> None:
    """Show what officers have done, newest first."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import alerts

    with deployment(data=data, start=start).store.read() as db:
        actions = alerts.action_log(db, limit)
    if json:
        return print_json([each._asdict() for each in actions])
    return print_table(["At", "Action", "On", "By", "Reason", "Until"], actions)


@app.command()
def why(
    station: Annotated[str, Option(metavar="ID")],
    at: Annotated[str | None, Option(metavar="TIME", help="In UTC. By default, now.")] = None,
    data: Data = None,
    start: Start = None,
    json: Json = False,
) -> None:
    """Say why there was, or was not, a warning for a station."""
    from plumecast_cli.terminal import print_deliveries, print_json, print_table
    from plumecast_core.alerts.rules import Rule
    from plumecast_workers.alerts.why import why as ask

    store = deployment(data=data, start=start).store
    with store.read() as db:
        answer = ask(db, station, time_option("--at", at), store.now(db))
    if json:
        return print_json(answer)
    echo(f"Station {station} in the hour from {answer['hour']}. Model: {answer['model'] or 'none issued a forecast'}.")
    for each in answer["rules"]:
        rule, age = Rule(**each["rule"]), each["input_age_hours"]
        leads = f"{rule.leads[0]} to {rule.leads[1]} h ahead"
        echo(f"\n{each['name']}: {rule.pollutant} {rule.condition(each['level'])}, {leads}.")
        echo(f"  {each['answer']}" + ("" if age is None else f" The last measurement was {age} h old."))
    if not answer["rules"]:
        echo("No rule applied to it then.")
    if answer["actions"]:
        print_table(
            ["At", "Action", "On", "By", "Reason", "Until"], (list(each.values()) for each in answer["actions"])
        )
    return print_deliveries(answer["deliveries"]) if answer["deliveries"] else None
