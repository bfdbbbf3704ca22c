"""Commands that study and tune models."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer, echo

from plumecast_cli.options import Device, Folder, Json, ModelName, Seed, Steps, Units, settings

app = Typer()

INPUTS_PRINTED = 5
TRIALS_PRINTED = 10


@app.command()
def study(
    data: Folder = None,
    model: ModelName = None,
    steps: Steps = None,
    units: Units = None,
    seed: Seed = None,
    device: Device = None,
    cases: Annotated[int, Option(min=1, max=200, help="The highest forecasts to explain for each lead.")] = 12,
    report: Annotated[Path, Option(metavar="FILE.html", help="Where to write the report.")] = Path("study.html"),
    json: Json = False,
) -> None:
    """Find what lies behind a model's highest forecasts, and which inputs it can do without."""
    from plumecast_cli import plots, study_report
    from plumecast_cli.terminal import print_json, print_table, progress_bar
    from plumecast_models import pruning
    from plumecast_models.backends import training_device
    from plumecast_workers.records import whole_record
    from plumecast_workers.registry import configured_recipe

    chosen = settings(data=data, model=model, steps=steps, units=units, seed=seed, device=device)
    recipe, where = configured_recipe(chosen), training_device(chosen.device)
    plots.require_folder(report)
    record = whole_record(chosen)
    with progress_bar(f"Studying {recipe.name}") as progress:
        found = pruning.study(record, recipe, chosen.seed, where, chosen.explanation, cases, progress)
    report.write_text(study_report.html(found), encoding="utf-8")
    if json:
        return print_json(found)
    echo(study_report.headline(found))
    for pollutant in found["pollutants"]:
        print_table(*study_report.inputs_table(pollutant, INPUTS_PRINTED))
    echo(study_report.verdict(found))
    if found["pruning"]:
        print_table(*study_report.pruning_table(found))
    return echo(f"Wrote {report}.")


@app.command()
def tune(
    data: Folder = None,
    model: ModelName = None,
    steps: Steps = None,
    seed: Seed = None,
    device: Device = None,
    trials: Annotated[int, Option(min=1, max=1000, help="In all, counting those of earlier runs.")] = 20,
    journal: Annotated[
        Path | None, Option(metavar="FILE", help="Where trials are kept. By default, tuning.log in the home folder.")
    ] = None,
    json: Json = False,
) -> None:
    """Search for a model's best options, on the time before the test year. Run it again to resume."""
    from plumecast_cli import plots
    from plumecast_cli.backtest_report import mae_columns
    from plumecast_cli.terminal import print_json, print_table, progress_bar
    from plumecast_models import tuning
    from plumecast_models.backends import training_device
    from plumecast_workers.records import whole_record
    from plumecast_workers.registry import configured_recipe

    chosen = settings(data=data, model=model, steps=steps, seed=seed, device=device)
    recipe, where = configured_recipe(chosen), training_device(chosen.device)
    if journal:
        plots.require_folder(journal)
    else:
        chosen.home.mkdir(parents=True, exist_ok=True)
    record = whole_record(chosen)
    with progress_bar(f"Tuning {recipe.name}") as progress:
        tried = tuning.tune(record, recipe, trials, journal or chosen.home / "tuning.log", chosen.seed, where, progress)
    rows = [each._asdict() for each in tried]
    if json:
        return print_json(rows)
    headings, maes = mae_columns(rows[:TRIALS_PRINTED])
    cells = ([each.name, each.error, *own] for each, own in zip(tried, maes, strict=False))
    print_table(["Validation MAE, µg/m³", "Mean", *headings], cells)
    untuned = next(each for each in tried if each.name == recipe.name)
    return echo(
        f"Best of {len(tried)}: --model {tried[0].name}, at {tried[0].error / untuned.error:.1%} of the untuned error."
    )
