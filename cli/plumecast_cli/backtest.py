"""The command that measures accuracy."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer, echo

from plumecast_cli.options import Device, Json, ModelName, Seed, Steps, Units, settings

app = Typer()

FILE_COLUMNS = ["station", "issued_at", "time", "pollutant", "value", "lower", "upper"]


@app.command()
def backtest(
    data: Annotated[
        Path | None, Option(metavar="FOLDER", help="A data folder. By default, the stored record, or the demo.")
    ] = None,
    model: ModelName = None,
    steps: Steps = None,
    units: Units = None,
    seed: Seed = None,
    device: Device = None,
    conditions: Annotated[
        Literal["observed", "degraded", "late"], Option(help="Add errors to the weather, or make sensors late.")
    ] = "observed",
    by: Annotated[Literal["lead", "station"] | None, Option(help="Also show the scores for each of these.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the forecasts, as .parquet or .csv.")] = None,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a report with plots.")] = None,
    json: Json = False,
) -> None:
    """Train on all but the last year, forecast that year, and score it. Nothing is stored."""
    from plumecast_cli import backtest_report
    from plumecast_cli.terminal import print_json, print_table, progress_bar
    from plumecast_core import exporting
    from plumecast_core.errors import PlumecastError
    from plumecast_models import backtest as protocol
    from plumecast_models.backends import require_backend, training_device
    from plumecast_models.scores import summary
    from plumecast_workers.records import whole_record
    from plumecast_workers.registry import configured_recipe

    chosen = settings(data=data, model=model, steps=steps, units=units, seed=seed, device=device)
    recipe = configured_recipe(chosen)
    require_backend(chosen.backend)
    if out:
        exporting.require_table_name(out)
    if report and not report.parent.is_dir():
        raise PlumecastError(f"{report}: there is no folder {report.parent}.")
    record = whole_record(chosen)
    with progress_bar(f"Training {recipe.name}") as progress:
        bundle = protocol.train_for(record, recipe, conditions, chosen.seed, training_device(chosen.device), progress)
    with progress_bar("Forecasting") as progress:
        result = protocol.backtest(record, bundle, conditions, chosen.backend, progress)
    scored = summary(result)
    if out:
        exporting.write_table([result.hours.select(FILE_COLUMNS)], out)
    if report:
        report.write_text(backtest_report.html(scored, result.hours), encoding="utf-8")
    if json:
        return print_json(scored)
    echo(backtest_report.headline(scored))
    more = {"lead": ["leads", "episodes_by_day"], "station": ["stations", "episodes_by_station"], None: []}
    for name in ("pollutants", "episodes", *more[by]):
        if scored[name]:
            print_table(*backtest_report.table(scored[name]))
    return None
