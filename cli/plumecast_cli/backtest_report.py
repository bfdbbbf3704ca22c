"""A backtest's scores for people: tables, and one HTML page that needs nothing else."""

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import jinja2
import polars as pl

from plumecast_core.variables import VARIABLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Scores = dict[str, Any]
OURS, OTHER = "#0b6e99", "#8a8f98"
SAMPLE_ISSUES = 7
_HEADINGS = {
    "lead": "Lead", "day": "Day", "station": "Station", "mae": "MAE", "rmse": "RMSE", "bias": "Bias", "r2": "R²",
    "mape": "MAPE", "smape": "SMAPE", "fac2": "FAC2", "skill": "Skill", "mqi_f": "MQI_f", "coverage": "Cover",
    "pinball": "Pinball", "events": "Events", "hits": "Hits", "misses": "Misses", "false_alarms": "False",
    "csi": "CSI", "brier": "Brier", "climate_brier": "Climate",
}  # fmt: skip
_DIGITS = {"mape": 0, "smape": 0, "brier": 4, "climate_brier": 4}


def headline(scores: Scores) -> str:
    return (
        f"{scores['model']}, {scores['issues']} issues from {scores['start'][:10]} to {scores['end'][:10]}, "
        f"{scores['conditions']} conditions. Errors are in µg/m³."
    )


def table(rows: Sequence[Scores]) -> tuple[list[str], list[list[str]]]:
    def cell(name: str, value: object) -> str:
        return f"{value:.{_DIGITS.get(name, 2)}f}" if isinstance(value, float) else "" if value is None else str(value)

    names = [name for name in _HEADINGS if name in rows[0]]
    return ["", *map(_HEADINGS.__getitem__, names)], [
        [_label(row), *(cell(name, row[name]) for name in names)] for row in rows
    ]


def html(scores: Scores, hours: pl.DataFrame) -> str:
    pages = jinja2.Environment(loader=jinja2.PackageLoader("plumecast_cli", "templates"), autoescape=True)
    pollutants = [row["pollutant"] for row in scores["pollutants"]]
    return pages.get_template("backtest.html").render(
        headline=headline(scores),
        scores=scores,
        tables={
            name: table(scores[name])
            for name in ("pollutants", "episodes", "episodes_by_day", "stations", "episodes_by_station")
            if scores[name]
        },
        by_lead=_panels(pollutants, lambda axes, name: _by_lead(axes, name, scores)),
        reliability=_panels(scores["episodes"], lambda axes, event: _reliability(axes, event, scores)),
        samples=_panels(pollutants, lambda axes, name: _sample(axes, name, hours), wide=True),
    )


def _label(row: Scores) -> str:
    name = VARIABLES[row["pollutant"]].label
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


def _panels(items: Sequence[Any], draw: Callable[["Axes", Any], None], wide: bool = False) -> list[str]:
    from matplotlib.figure import Figure

    drawings = []
    for item in items:
        figure = Figure(figsize=(10, 2.2) if wide else (3.2, 2.6), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        draw(axes, item)
        figure.savefig(
            text := io.StringIO(), format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
        drawings.append(text.getvalue()[text.getvalue().index("<svg") :])
    return drawings


def _by_lead(axes: "Axes", pollutant: str, scores: Scores) -> None:
    rows = [row for row in scores["leads"] if row["pollutant"] == pollutant]
    for name, label, colour in (("mae", "Forecast", OURS), ("persistence_mae", "Persistence", OTHER)):
        axes.plot([row["lead"] for row in rows], [row[name] for row in rows], color=colour, label=label)
    axes.set(
        title=VARIABLES[pollutant].label, xlabel="Lead, h", ylabel="MAE, µg/m³", ylim=0, xticks=[1, 12, 24, 36, 48]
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
    axes.set_title(f"{VARIABLES[pollutant].label} at {station}", parse_math=False)
    axes.set(ylabel="µg/m³", ylim=0)
    axes.tick_params(labelsize=8)
    axes.legend(frameon=False, ncols=3, fontsize=8, loc="upper left")
