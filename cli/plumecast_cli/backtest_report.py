"""A backtest's scores for people: tables, and one HTML page that needs nothing else."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from plumecast_cli.plots import HALF, OTHER, OURS, ROSE, WIDE, heat_map, label, page, panels, rose
from plumecast_core.variables import POLLUTANTS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Scores = dict[str, Any]
Table = tuple[list[str], list[list[str]]]
SAMPLE_ISSUES = 7
ROSES = 48  # stations at most
_HEADINGS = {
    "lead": "Lead", "day": "Day", "station": "Station", "mae": "MAE", "rmse": "RMSE", "bias": "Bias", "r2": "R²",
    "mape": "MAPE", "smape": "SMAPE", "fac2": "FAC2", "skill": "Skill", "mqi_f": "MQI_f", "coverage": "Cover",
    "pinball": "Pinball", "events": "Events", "hits": "Hits", "misses": "Misses", "false_alarms": "False",
    "csi": "CSI", "brier": "Brier", "climate_brier": "Climate",
    "nearest": "Nearest", "linear": "Linear", "cubic": "Cubic", "idw": "IDW", "rbf": "RBF",
}  # fmt: skip
_DIGITS = {"mape": 0, "smape": 0, "brier": 4, "climate_brier": 4}


def headline(scores: Scores) -> str:
    return (
        f"{scores['model']}, {scores['issues']} issues from {scores['start'][:10]} to {scores['end'][:10]}, "
        f"{scores['conditions']} conditions. Errors are in µg/m³."
    )


def table(rows: Sequence[Scores]) -> Table:
    def cell(name: str, value: object) -> str:
        return f"{value:.{_DIGITS.get(name, 2)}f}" if isinstance(value, float) else "" if value is None else str(value)

    names = [name for name in _HEADINGS if name in rows[0]]
    return ["", *map(_HEADINGS.__getitem__, names)], [
        [_label(row), *(cell(name, row[name]) for name in names)] for row in rows
    ]


def mae_columns(rows: Sequence[Scores]) -> Table:
    """Each row's `mae`, with a column for each pollutant."""
    names = [name for name in POLLUTANTS if any(name in row["mae"] for row in rows)]
    cells = [[f"{row['mae'][name]:.2f}" if name in row["mae"] else "" for name in names] for row in rows]
    return list(map(label, names)), cells


def leaderboard_table(rows: Sequence[Scores]) -> Table:
    headings, maes = mae_columns(rows)
    return ["Model", "Relative", *headings, "Cover", "Better", "Same", "Worse"], [
        [
            row["name"],
            f"{row['relative']:.3f}",
            *cells,
            f"{row['coverage']:.2f}",
            *([f"{each:.0%}" for each in row["odds"].values()] if row["odds"] else [""] * 3),
        ]
        for row, cells in zip(rows, maes, strict=True)
    ]


def years_table(runs: Sequence[Scores]) -> Table:
    headings, maes = mae_columns([{"mae": {row["pollutant"]: row["mae"] for row in run["pollutants"]}} for run in runs])
    rows = [[run["name"], run["start"][:10], *cells] for run, cells in zip(runs, maes, strict=True)]
    return ["Model", "Test year from", *headings], rows


def selection_table(selection: Scores) -> Table:
    mask, past = np.array(selection["mask"], float), np.array(selection["hours"]) < 0

    def share(values: np.ndarray) -> str:
        return f"{np.nanmean(values):.0%}" if np.isfinite(values).any() else ""

    rows = zip(selection["variables"], mask, strict=True)
    return [f"Selected: {selection['share']:.0%}", "Past hours", "Forecast hours"], [
        [label(name), share(row[past]), share(row[~past])] for name, row in rows
    ]


def html(runs: Sequence[tuple[Scores, pl.DataFrame]], board: Sequence[Scores]) -> str:
    """Each run is a backtest's summary and its hours."""
    return page(
        "backtest.html",
        leaderboard=leaderboard_table(board) if runs[1:] else None,
        runs=[_run(*run) for run in runs],
    )


def _run(scores: Scores, hours: pl.DataFrame) -> dict[str, Any]:
    pollutants = [row["pollutant"] for row in scores["pollutants"]]
    tables = "pollutants", "episodes", "episodes_by_day", "stations", "episodes_by_station", "interpolation"
    selection, attention = ([scores[name]] if scores[name] else [] for name in ("selection", "attention"))
    stations = attention[0]["stations"][:ROSES] if attention else []
    return {
        "headline": headline(scores),
        "scores": scores,
        "tables": {name: table(scores[name]) for name in tables if scores[name]},
        "by_lead": panels(pollutants, lambda axes, name: _by_lead(axes, name, scores)),
        "error_maps": panels(pollutants, lambda axes, name: _error_map(axes, name, scores)),
        "reliability": panels(scores["episodes"], lambda axes, event: _reliability(axes, event, scores)),
        "samples": panels(pollutants, lambda axes, name: _sample(axes, name, hours), WIDE),
        "extremes": panels(scores["extremes"], _extreme, HALF),
        "selection": panels(
            selection, _selection, (10, 1 + 0.22 * len(selection[0]["variables"])) if selection else WIDE
        ),
        "attention": panels(attention, _attention, (6, 4)),
        "neighbours": panels([each for each in stations if each["neighbours"]], _neighbours, ROSE),
    }


def _label(row: Scores) -> str:
    name = label(row["pollutant"])
    if "level" not in row:
        return name
    how = (
        f"{row['running']} h running"
        if row["running"] > 1
        else f"{row['hours']} h mean"
        if row["hours"] > 1
        else "peak"
    )
    return f"{name} > {row['level']:g}, {how}"


def _by_lead(axes: "Axes", pollutant: str, scores: Scores) -> None:
    rows = [row for row in scores["leads"] if row["pollutant"] == pollutant]
    for name, title, colour in (("mae", "Forecast", OURS), ("persistence_mae", "Persistence", OTHER)):
        axes.plot([row["lead"] for row in rows], [row[name] for row in rows], color=colour, label=title)
    axes.set(
        title=label(pollutant), xlabel="Lead, h", ylabel="MAE, µg/m³", ylim=0, xticks=[1, *range(12, len(rows) + 1, 12)]
    )
    axes.legend(frameon=False, loc="lower right")


def _reliability(axes: "Axes", event: Scores, scores: Scores) -> None:
    rows = [row for row in scores["reliability"] if _label(row) == _label(event)]
    given, seen = ([row[name] for row in rows] for name in ("probability", "frequency"))
    axes.plot([0, 1], [0, 1], color=OTHER, linestyle=":")
    axes.scatter(given, seen, [3 * min(row["cases"], 900) ** 0.5 for row in rows], OURS, clip_on=False)
    axes.set(title=_label(event), xlabel="Probability given", ylabel="Share that happened", xlim=(0, 1), ylim=(0, 1))


def _sample(axes: "Axes", pollutant: str, hours: pl.DataFrame) -> None:
    """The two weeks around the highest day's mean."""
    hours = hours.filter(pollutant=pollutant)
    totals = hours.group_by("station", "issued_at").agg(pl.col("measured").sum())
    station, worst, _ = totals.sort("measured", "station").row(-1)
    own = hours.filter(station=station)
    issues = own["issued_at"].unique().to_frame().sort((pl.col("issued_at") - worst).abs()).head(SAMPLE_ISSUES)
    rows = own.join(issues, "issued_at").sort("time")
    time, lower, upper, value, measured = (
        rows[name].to_numpy() for name in ("time", "lower", "upper", "value", "measured")
    )
    axes.fill_between(time, lower, upper, color=OURS, alpha=0.2, linewidth=0, label="80 % interval")
    axes.plot(time, value, color=OURS, label="Forecast")
    axes.plot(time, measured, color="black", linewidth=0.8, label="Measured")
    axes.set_title(f"{label(pollutant)} at {station}")
    axes.set(ylabel="µg/m³", ylim=0)
    axes.tick_params(labelsize=8)
    axes.legend(frameon=False, ncols=3, fontsize=8, loc="upper left")


def _error_map(axes: "Axes", pollutant: str, scores: Scores) -> None:
    cells = {(row["hour"], row["month"]): row["rmse"] for row in scores["error_map"] if row["pollutant"] == pollutant}
    months, hours = range(1, 13), range(24)
    heat_map(axes, [[cells.get((hour, month)) for month in months] for hour in hours], months, hours, "RMSE, µg/m³")
    axes.set(title=label(pollutant), xlabel="Month", ylabel="Local hour", xticks=[1, 4, 7, 10], yticks=[0, 6, 12, 18])


def _extreme(axes: "Axes", row: Scores) -> None:
    leads = range(1, len(row["value"]) + 1)
    axes.plot(leads, row["value"], color=OURS, label="Forecast")
    axes.plot(leads, np.array(row["measured"], float), color="black", linewidth=0.8, label="Measured")
    title = f"{row['rank'].title()} {label(row['pollutant'])}: {row['station']}, {row['issued_at'][:10]}"
    axes.set(title=title, xlabel="Lead, h", ylabel="µg/m³", ylim=0)
    axes.legend(frameon=False)


def _selection(axes: "Axes", selection: Scores) -> None:
    heat_map(axes, selection["mask"], selection["hours"], [*map(label, selection["variables"])], "Share selected")
    axes.set(xlabel="Hours from the issue")


def _attention(axes: "Axes", attention: Scores) -> None:
    heat_map(axes, attention["hours"], attention["past_hours"], range(1, len(attention["hours"]) + 1), "Mean weight")
    axes.set(xlabel="Hours from the issue", ylabel="Lead, h")


def _neighbours(axes: "Axes", station: Scores) -> None:
    rose(axes, station["station"], station["wind_rose"], OTHER)
    edge, farthest = axes.get_ylim()[1], max(each["distance_km"] for each in station["neighbours"]) or 1
    for each in station["neighbours"]:
        place = np.radians(each["bearing"]), 0.85 * edge * (each["distance_km"] / farthest) ** 0.5
        axes.scatter(*place, 400 * np.mean(each["weights"]), OURS, alpha=0.8, zorder=3)
