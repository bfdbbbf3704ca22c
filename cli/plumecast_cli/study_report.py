"""A relevance study for people: tables, and one HTML page that needs nothing else."""

import calendar
from typing import TYPE_CHECKING, Any

import numpy as np

from plumecast_cli.backtest_report import Table, mae_columns
from plumecast_cli.plots import OTHER, OURS, ROSE, heat_map, label, page, panels, rose
from plumecast_core.sentence import measured_as
from plumecast_core.variables import VARIABLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Found = dict[str, Any]
INPUTS_SHOWN = 14
_VIEWS = {
    "hour": ("Local hour", [str(hour) if hour % 6 == 0 else "" for hour in range(24)]),
    "weekday": ("Weekday", [name[:2] for name in calendar.day_abbr]),
    "month": ("Month", [name[0] for name in calendar.month_abbr[1:]]),
    "work_free": ("Kind of day", ["Working", "Work-free"]),
}


def headline(study: Found) -> str:
    return (
        f"The highest forecasts of {study['name']} from {study['start'][:10]} to {study['end'][:10]}, "
        f"explained by {study['method']}. Relevance is in µg/m³."
    )


def inputs_table(found: Found, count: int) -> Table:
    def levels(row: Found) -> list[str]:
        if row["typical"] is None:
            return ["", ""]
        unit = VARIABLES[measured_as(row["variable"])].unit
        return [f"{row['typical']:.1f} {unit}", f"{row['overall_mean']:.1f} ± {row['overall_sd']:.1f}"]

    rows = [[_name(row), f"{row['relevance']:.1f}", *levels(row)] for row in found["inputs"][:count]]
    return [f"High {label(found['pollutant'])}", "Relevance", "Typical then", "Overall"], rows


def verdict(study: Found) -> str:
    if not study["pruning"]:
        return "Every input matters to some pollutant, so none is proposed for dropping."
    names, change = ", ".join(map(label, study["drop"])), study["pruning"]["mae_change"]
    return f"Inputs that matter little: {names}. Trained again without them, the MAE changes by {change:+.1%}."


def pruning_table(study: Found) -> Table:
    models = study["pruning"]["models"]
    headings, maes = mae_columns(models)
    return ["MAE, µg/m³", *headings, "Features", "Weights", "Training", "Forecasts"], [
        [
            title,
            *cells,
            str(row["features"]),
            f"{row['weights']:,}",
            f"{row['training_seconds']:.1f} s",
            f"{row['forecast_seconds']:.1f} s",
        ]
        for title, row, cells in zip(("All inputs", "Without them"), models, maes, strict=True)
    ]


def html(study: Found) -> str:
    return page(
        "study.html",
        study=study,
        headline=headline(study),
        verdict=verdict(study),
        pruning=study["pruning"] and pruning_table(study),
        pollutants=[
            {
                **found,
                "label": label(found["pollutant"]),
                "table": inputs_table(found, INPUTS_SHOWN),
                "by_lead": panels([found["inputs"][:INPUTS_SHOWN]], _by_lead, (10, 3.6)),
                "calendar": panels([*found["calendar"].items()], _by_calendar, (2.45, 2.2)),
                "roses": panels(sorted(found["roses"], key=lambda each: -sum(each["relevance"])), _rose, ROSE),
            }
            for found in study["pollutants"]
        ],
    )


def _name(row: Found) -> str:
    return f"{label(row['variable'])}, {row['period']}"


def _by_lead(axes: "Axes", rows: list[Found]) -> None:
    leads = range(1, len(rows[0]["by_lead"]) + 1)
    heat_map(axes, [row["by_lead"] for row in rows], leads, [*map(_name, rows)], "Relevance, µg/m³")
    axes.set(xlabel="Lead, h", xticks=[1, 6, 12, 18, 24])


def _by_calendar(axes: "Axes", view: tuple[str, Found]) -> None:
    (title, names), values = _VIEWS[view[0]], view[1]
    axes.bar(range(len(names)), np.array(values["relevance"], float), color=OURS)
    axes.set(title=title, xticks=range(len(names)), xticklabels=names, ylabel="µg/m³", ylim=0)
    cases = axes.twinx()
    cases.plot(values["cases"], color=OTHER, marker=".")
    cases.set(yticks=[], ylim=0)


def _rose(axes: "Axes", found: Found) -> None:
    toward = "no direction" if found["bearing"] is None else f"{found['bearing']}°, {sum(found['relevance']):.1f} µg/m³"
    rose(axes, f"{found['station']}\n{toward}", found["relevance"], OURS)
