"""The command that measures accuracy."""

from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option, Typer, echo

from plumecast_cli.options import MODEL_HELP, Device, Folder, Json, Seed, Steps, Units, settings
from plumecast_core.errors import PlumecastError

app = Typer()

FILE_COLUMNS = ["station", "issued_at", "time", "pollutant", "value", "lower", "upper"]
MAX_MODELS = 32
By = Literal["lead", "station", "interpolation"]
_MORE = {
    "lead": ["leads", "episodes_by_day"],
    "station": ["stations", "episodes_by_station"],
    "interpolation": ["interpolation"],
    None: [],
}


@app.command()
def backtest(
    data: Folder = None,
    models: Annotated[
        list[str] | None, Option("--model", metavar="NAME", help=f"{MODEL_HELP} Repeat it for a leaderboard.")
    ] = None,
    steps: Steps = None,
    units: Units = None,
    seed: Seed = None,
    device: Device = None,
    conditions: Annotated[
        Literal["observed", "degraded", "late"], Option(help="Add errors to the weather, or make sensors late.")
    ] = "observed",
    years: Annotated[int, Option(min=1, help="Test each of the last N years, training on the time before it.")] = 1,
    by: Annotated[By | None, Option(help="Also show the scores for each of these.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the forecasts, as .parquet or .csv.")] = None,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a report with plots.")] = None,
    json: Json = False,
) -> None:
    """Train on all but the last year, forecast that year, and score it. Nothing is stored."""
    import polars as pl

    from plumecast_cli import backtest_report, plots
    from plumecast_cli.terminal import print_json, progress_bar
    from plumecast_core import exporting
    from plumecast_models import backtest as protocol
    from plumecast_models.backends import require_backend, training_device
    from plumecast_models.comparison import leaderboard
    from plumecast_models.scores import summary
    from plumecast_workers.records import whole_record
    from plumecast_workers.registry import configured_recipe

    chosen = settings(data=data, steps=steps, units=units, seed=seed, device=device)
    recipes = {name: configured_recipe(chosen.model_copy(update={"model": name})) for name in models or [chosen.model]}
    if len(recipes) > MAX_MODELS:
        raise PlumecastError(f"A leaderboard takes at most {MAX_MODELS} models.")
    require_backend(chosen.backend)
    if out:
        exporting.require_table_name(out)
    if report:
        plots.require_folder(report)
    records, runs = protocol.yearly_records(whole_record(chosen), years), []
    for name, record in product(recipes, records):
        with progress_bar(f"Training {name}") as progress:
            where = training_device(chosen.device)
            bundle = protocol.train_for(record, recipes[name], conditions, chosen.seed, where, progress)
        with progress_bar("Forecasting") as progress:
            result = protocol.backtest(record, bundle, conditions, chosen.backend, progress)
        runs.append((summary(result), result.hours))
    hours = {name: pl.concat(each for scores, each in runs if scores["name"] == name) for name in recipes}
    board, summaries = leaderboard(hours), [scores for scores, _ in runs]
    if out:
        columns = FILE_COLUMNS + ["model"] * (len(hours) > 1)
        exporting.write_table(
            [each.with_columns(model=pl.lit(name)).select(columns) for name, each in hours.items()], out
        )
    if report:
        report.write_text(backtest_report.html(runs, board), encoding="utf-8")
    if json:
        return print_json({"leaderboard": board, "backtests": summaries} if runs[1:] else summaries[0])
    return _print(summaries, board, by)


def _print(summaries: list[dict[str, Any]], board: list[dict[str, Any]], by: By | None) -> None:
    from plumecast_cli import backtest_report
    from plumecast_cli.terminal import print_table

    for scores in summaries if by or not summaries[1:] else ():
        echo(backtest_report.headline(scores))
        for name in ("pollutants", "episodes", *_MORE[by]):
            if scores[name]:
                print_table(*backtest_report.table(scores[name]))
        if scores["selection"]:
            print_table(*backtest_report.selection_table(scores["selection"]))
    if summaries[1:]:
        echo(f"MAE in µg/m³ from {summaries[0]['start'][:10]} to {summaries[-1]['end'][:10]}.")
    if len(summaries) > len(board):
        print_table(*backtest_report.years_table(summaries))
    if board[1:]:
        print_table(*backtest_report.leaderboard_table(board))
        echo("Better, same, worse: how likely a model is over 1 % ahead of the leader, within 1 %, or behind.")
