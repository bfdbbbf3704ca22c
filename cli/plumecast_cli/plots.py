"""What the HTML reports share: one self-contained page, and plots as inline SVG."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import numpy as np

from plumecast_core.compass import SECTORS
from plumecast_core.errors import PlumecastError
from plumecast_core.sentence import measured_as
from plumecast_core.variables import VARIABLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

OURS, OTHER = "#0b6e99", "#8a8f98"
SMALL, HALF, WIDE, ROSE = (3.2, 2.6), (5, 2.8), (10, 2.2), (2, 2.3)  # inches


def require_folder(report: Path) -> None:
    if not report.parent.is_dir():
        raise PlumecastError(f"{report}: there is no folder {report.parent}.")


def page(template: str, **values: Any) -> str:
    pages = jinja2.Environment(loader=jinja2.PackageLoader("plumecast_cli", "templates"), autoescape=True)
    return pages.get_template(template).render(**values)


def label(variable: str) -> str:
    measured = measured_as(variable)
    return (
        VARIABLES[measured].label + variable.removeprefix(measured).replace("_", " ")
        if measured in VARIABLES
        else variable
    )


def panels(items: Sequence[Any], draw: Callable[["Axes", Any], None], size: tuple[float, float] = SMALL) -> list[str]:
    """One plot for each item. Those of size ROSE are polar, with north at the top."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    drawings = []
    # Station ids are text, never formulas.
    with rc_context(
        {
            "text.parse_math": False,
            "svg.fonttype": "none",
            "font.size": 9,
            "axes.spines.top": False,
            "axes.spines.right": False,
        }
    ):
        for item in items:
            figure = Figure(figsize=size, layout="constrained")
            compass = {"projection": "polar", "theta_offset": np.pi / 2, "theta_direction": -1}
            draw(figure.subplots(subplot_kw=compass if size == ROSE else {}), item)
            metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
            figure.savefig(text := io.StringIO(), format="svg", metadata=metadata)
            drawings.append(text.getvalue()[text.getvalue().index("<svg") :])
    return drawings


def heat_map(axes: "Axes", rows: Any, columns: Sequence[int], names: Sequence[str] | range, unit: str) -> None:
    """`rows` has a value or None for each name and column."""
    top = names[0] if isinstance(names, range) else 0
    edges = columns[0] - 0.5, columns[-1] + 0.5, top + len(names) - 0.5, top - 0.5
    image = axes.imshow(np.array(rows, float), "Blues", aspect="auto", interpolation="none", extent=edges, vmin=0)
    axes.figure.colorbar(image, label=unit, pad=0.02)
    axes.set_facecolor("#d9d4cc")
    if not isinstance(names, range):
        axes.set_yticks(range(len(names)), names)


def rose(axes: "Axes", title: str, petals: Sequence[float], colour: str) -> None:
    width = 2 * np.pi / SECTORS
    axes.bar(np.arange(SECTORS) * width, petals, 0.9 * width, color=colour)
    axes.set_xticks(np.arange(4) * np.pi / 2, "NESW")
    axes.tick_params(pad=-3)
    axes.set(yticks=[], ylim=(0, 1.1 * max(petals) or 1))
    axes.set_title(title, fontsize=9)
