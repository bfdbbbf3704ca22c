"""Commands that train and manage models."""

import threading
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from plumecast_cli.options import Data, Device, Json, ModelName, Seed, Start, Steps, Units, deployment

app = Typer()
stored = Typer(no_args_is_help=True)
app.add_typer(stored, name="models", help="List, promote, roll back and export models.")

ModelId = Annotated[str, Argument(metavar="ID", help="As `plumecast models list` shows it.")]


@app.command()
def train(
    model: ModelName = None,
    steps: Steps = None,
    units: Units = None,
    seed: Seed = None,
    device: Device = None,
    data: Data = None,
    start: Start = None,
    json: Json = False,
) -> None:
    """Train a model on the stored record. It is promoted if it beats the one that serves."""
    from plumecast_cli.terminal import print_json, print_table, progress_bar
    from plumecast_workers import replay
    from plumecast_workers.ingest import Ingest
    from plumecast_workers.registry import configured_recipe, train_model

    opened = deployment(model=model, steps=steps, units=units, seed=seed, device=device, data=data, start=start)
    recipe = configured_recipe(opened.settings)
    recipe.require_servable()
    if replay.begin(opened):
        Ingest(opened, threading.Event()).poll()
    with progress_bar(f"Training {recipe.name}") as progress:
        bundle, promoted, reason = train_model(opened, recipe, progress)
    scores = bundle.manifest.scores
    if json:
        print_json(
            {
                "id": bundle.id,
                "promoted": promoted,
                "reason": reason,
                "scores": {name: dict(score) for name, score in scores.items()},
            }
        )
        return
    rows = ((name, score.mae, score.persistence_mae) for name, score in scores.items())
    print_table(["Pollutant", "Validation MAE, µg/m³", "Persistence"], rows)
    echo(f"{bundle.id} is {'promoted' if promoted else 'stored but not promoted'}, as {reason}.")


@stored.command()
def kinds(json: Json = False) -> None:
    """Show the names that --model takes, and their options, as in stagru+cell=lstm+history=48."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_models.recipes import catalogue

    listing = catalogue()
    if json:
        return print_json(listing)

    def common(kinds: list[dict[str, Any]], without: list[str]) -> list[str]:
        return [
            name
            for name in kinds[0]["options"]
            if name not in without and all(name in each["options"] for each in kinds)
        ]

    shared = common(listing, [])
    networks = common([each for each in listing if each["servable"]], shared)
    own = (common([each], shared + networks) for each in listing)
    rows = ((each["name"], each["about"], ", ".join(options)) for each, options in zip(listing, own, strict=True))
    print_table(["Name", "Model", "Options"], rows)
    echo(f"All take {', '.join(shared)}.\nNetworks also take {', '.join(networks)}.")
    return echo("Options follow the name: stagru+cell=lstm+history=48+wrapped.")


@stored.command("list")
def list_models(data: Data = None, start: Start = None, json: Json = False) -> None:
    """Show the stored models, newest first."""
    from plumecast_cli.terminal import print_json, print_table
    from plumecast_core.store import models

    with deployment(data=data, start=start).store.read() as db:
        listing = models.listing(db)
    if json:
        print_json(listing)
    elif not listing:
        echo("There is no model yet. `plumecast up` or `plumecast train` makes one.")
    else:
        print_table(
            ["Id", "Serving", "Data until", "Networks × steps", "Validation MAE, µg/m³"],
            (
                (
                    model["id"],
                    "pinned" if model["pinned"] else "yes" if model["current"] else "",
                    model["data_end"][:10],
                    f"{model['members']} × {model['steps']}",
                    ", ".join(f"{name} {score['mae']:.1f}" for name, score in model["scores"].items()),
                )
                for model in listing
            ),
        )


@stored.command()
def promote(model: ModelId, data: Data = None, start: Start = None) -> None:
    """Serve this model from the next issue on, and pin it."""
    from plumecast_core.store import models
    from plumecast_workers.registry import load_bundle

    with deployment(data=data, start=start).store.write(lock="serving") as db:
        load_bundle(db, model).load()
        models.promote(db, model, pin=True)
    echo(f"{model} serves from the next issue, and is pinned.")


@stored.command()
def rollback(data: Data = None, start: Start = None) -> None:
    """Go back to the model that served before, and pin it."""
    from plumecast_core.store import models
    from plumecast_workers.registry import load_bundle

    with deployment(data=data, start=start).store.write(lock="serving") as db:
        model = models.roll_back(db)
        load_bundle(db, model).load()
    echo(f"{model} serves from the next issue, and is pinned.")


@stored.command()
def unpin(data: Data = None, start: Start = None) -> None:
    """Let a better model replace the one that serves again."""
    from plumecast_core.store import models

    with deployment(data=data, start=start).store.write(lock="serving") as db:
        if current := models.serving(db).current:
            models.promote(db, current, pin=False)
    echo("No model is pinned.")


@stored.command()
def export(
    out: Annotated[Path, Option(metavar="FOLDER", help="Where to write it.")],
    model: Annotated[str | None, Argument(metavar="[ID]", help="By default, the one that serves.")] = None,
    data: Data = None,
    start: Start = None,
) -> None:
    """Write a model's manifest, weights and ONNX graph to a folder."""
    from dataclasses import replace

    from plumecast_core.errors import PlumecastError
    from plumecast_core.store import models
    from plumecast_models import onnx_graph
    from plumecast_workers.registry import load_bundle

    with deployment(data=data, start=start).store.read() as db:
        if not (model := model or models.serving(db).current):
            raise PlumecastError("There is no model yet. `plumecast train` makes one.")
        bundle = load_bundle(db, model)
    if not bundle.onnx and onnx_graph.installed():
        bundle = replace(bundle, onnx=onnx_graph.export(bundle.load()))
    bundle.write(out)
    echo(f"Wrote {model} to {out}{'' if bundle.onnx else ', without a graph: that needs the onnx extra'}.")
