"""One run: a plan is trained and backtested on the record, and its results are cut for the pages."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import orjson
import polars as pl
from pydantic import TypeAdapter

from plumecast_core.forecast_reply import listed, rounded, stamps
from plumecast_core.hours import HORIZON
from plumecast_core.interpolation import METHODS
from plumecast_core.settings import Settings
from plumecast_core.store import experiments, models
from plumecast_core.workbench import Box, Frames, MappedForecast, Plan, RunReport, RunScore, RunSummary
from plumecast_models import backtest, scores
from plumecast_models.backends import training_device
from plumecast_models.options import with_options
from plumecast_models.recipes import recipe_named
from plumecast_models.record import Record
from plumecast_models.relevance import relevance_study
from plumecast_workers.registry import bundle_summary, expected_conditions
from plumecast_workers.workbench.spatial import Neighbourhood

EPISODES, SPREAD_OUT = 2, 4  # forecasts that get maps
PERCENTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
RELEVANCE_CASES, ROSES = 2, 12  # for each lead, and stations with a wind rose; they are much of a run's time
FRAME_PERMUTATIONS = 199

_SCORE = TypeAdapter(RunScore)  # keeps only its own fields


def run_plan(
    plan: Plan, record: Record, settings: Settings, progress: Callable[[float], None]
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The parts to store, and the changes to its row."""

    def stage(start: float, end: float) -> Callable[[float], None]:
        return lambda share: progress(start + (end - start) * share)

    began = time.perf_counter()
    name = with_options(plan.model, {"inputs": plan.inputs, "history": plan.history})
    recipe = recipe_named(name).sized(plan.steps or settings.steps, settings.units, settings.members)
    conditions = expected_conditions(record, bool(settings.data))
    device = training_device(settings.device)
    bundle = backtest.train_for(record, recipe, conditions, settings.seed, device, stage(0, 0.6))
    result = backtest.backtest(record, bundle, conditions, settings.backend, stage(0.6, 0.7))
    tables, study = scores.summary(result), None
    if not recipe.is_baseline:
        first = backtest.first_test_hour(record)
        study = relevance_study(
            bundle.load(), record, first, settings.explanation, RELEVANCE_CASES, stage(0.7, 0.95), ROSES
        )

    parts, pollutants = {}, [row["pollutant"] for row in tables["pollutants"]]
    for done, pollutant in enumerate(pollutants):
        hours = result.hours.filter(pollutant=pollutant)
        mapped = []
        for number, (frames, episode) in enumerate(_frames(hours, record)):
            parts[f"frames/{pollutant}/{number}"] = orjson.dumps(frames)
            mapped.append(_described(frames, episode))
            stage(0.95, 1)(done / len(pollutants))
        parts[f"report/{pollutant}"] = orjson.dumps(_report(pollutant, hours, tables, mapped, study))
    summary: RunSummary = {
        "name": name,
        "model": bundle.id,
        "servable": not recipe.is_baseline,
        "test_start": tables["start"],
        "test_end": tables["end"],
        "seconds": round(time.perf_counter() - began, 1),
        "scores": {row["pollutant"]: _SCORE.validate_python(row) for row in tables["pollutants"]},
    }
    if recipe.is_baseline:
        return parts, {"summary": summary}
    files = models.Files(bundle.manifest.model_dump_json(), bundle.weights, bundle.onnx)
    return parts | experiments.bundle_parts(files), {"summary": summary, "listing": bundle_summary(bundle)}


def _report(
    pollutant: str,
    hours: pl.DataFrame,
    tables: dict[str, Any],
    mapped: list[MappedForecast],
    study: dict[str, Any] | None,
) -> RunReport:
    def own(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [row for row in rows if row["pollutant"] == pollutant]

    leads = {row["lead"]: row for row in own(tables["leads"])}
    ours, naive = ([leads.get(lead + 1, {}).get(key) for lead in range(HORIZON)] for key in ("mae", "persistence_mae"))
    relevance = (
        [{**row, "method": study["method"], "drop": study["drop"]} for row in own(study["pollutants"])] if study else []
    )
    return {
        "pollutant": pollutant,
        "mae_by_lead": ours,
        "persistence_by_lead": naive,
        "error_map": [{key: row[key] for key in ("month", "hour", "mae")} for row in own(tables["error_map"])],
        "boxes": {by: _boxes(hours, by) for by in ("month", "hour")},
        "interpolation": {method: row[method] for row in own(tables["interpolation"]) for method in METHODS},
        "forecasts": mapped,
        "attention": tables["attention"],
        "selection": tables["selection"],
        "relevance": relevance[0] if relevance else None,
    }


def _boxes(hours: pl.DataFrame, by: str) -> list[Box]:
    def box(column: str) -> pl.Expr:
        return pl.concat_list(pl.col(column).quantile(level, "linear").round(1) for level in PERCENTILES)

    rows = hours.drop_nulls("measured").group_by(by).agg(measured=box("measured"), forecast=box("value")).sort(by)
    return [{"at": at, "measured": measured, "forecast": forecast} for at, measured, forecast in rows.iter_rows()]


def _frames(hours: pl.DataFrame, record: Record) -> list[tuple[Frames, bool]]:
    """The forecasts are chosen by their measurements alone, so that all runs show the same ones."""
    issues = hours.group_by("issued_at").agg(pl.col("measured").mean()).drop_nulls().sort("issued_at")
    episodes = issues.sort("measured", descending=True, maintain_order=True)["issued_at"][:EPISODES].to_list()
    others = issues["issued_at"][((np.arange(SPREAD_OUT) + 0.5) * len(issues) / SPREAD_OUT).astype(int)].to_list()
    ids = hours["station"].unique().sort().to_list()
    known = {each.id: (each.latitude, each.longitude) for each in record.stations}
    places = [known[name] for name in ids]
    around, found = Neighbourhood(np.array(places), FRAME_PERMUTATIONS), []
    for issued_at in dict.fromkeys(episodes + others):
        rows = hours.filter(issued_at=issued_at).sort("lead", "station")
        forecast, measured = (rounded(rows[name].to_numpy().reshape(-1, len(ids))) for name in ("value", "measured"))
        frames: Frames = {
            "stations": ids,
            "places": places,
            "time": stamps(issued_at, HORIZON),
            "forecast": [*map(listed, forecast)],
            "measured": [*map(listed, measured)],
            "residuals": [around.autocorrelation(errors) for errors in forecast - measured],
        }
        found.append((frames, issued_at in episodes))
    return found


def _described(frames: Frames, episode: bool) -> MappedForecast:
    forecast, measured = np.array(frames["forecast"], float), np.array(frames["measured"], float)
    sizes = {"forecast": np.fmax(forecast, measured), "error": abs(forecast - measured), "spread": forecast.std(0)}
    return {
        "time": frames["time"],
        "episode": episode,
        "measured": listed(rounded(np.ma.masked_invalid(measured).mean(1).filled(np.nan))),
        "ranges": {name: round(float(np.nanmax(values)), 1) for name, values in sizes.items()},
    }
