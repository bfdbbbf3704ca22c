"""What lies behind a model's highest forecasts, after Mirzavand Borujeni et al. 2023 (Sci Rep 13, 9940)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from plumecast_core import compass
from plumecast_core.errors import PlumecastError
from plumecast_core.forecast_reply import listed, rounded
from plumecast_core.hours import HORIZON, stamp
from plumecast_core.sentence import measured_as
from plumecast_core.variables import VARIABLES
from plumecast_models import calendar as cal
from plumecast_models.attribution import attribution_by, method_for
from plumecast_models.explain import input_values
from plumecast_models.model import Model
from plumecast_models.options import DROPPABLE
from plumecast_models.record import LOOKBACK, Record
from plumecast_models.threads import side_by_side, torch_threads
from plumecast_models.trials import stage
from plumecast_models.windows import WindowCutter, Windows

LEADS = 24  # the first day, as in the paper
CANDIDATES = 8192  # windows among which the highest are sought
CASES = 12  # for each lead, and seven times as many for each station's rose
ROSES = 48  # stations at most, spread over those that measure the pollutant
BATCH = 16
NEGLIGIBLE = 0.03  # of a pollutant's absolute relevance
PERIODS = ("past", "forecast")
# For each view: the input whose relevance it shows, the calendar's column, and how many values that has.
CALENDAR = {
    "hour": ("hour", cal.HOUR_OF_DAY, 24),
    "weekday": ("weekday", cal.WEEKDAY, 7),
    "month": ("season", cal.MONTH, 12),
    "work_free": ("weekday", cal.WORK_FREE, 2),
}


@dataclass(frozen=True)
class _Cases:
    """Single outputs, each with its relevance in µg/m³."""

    variables: list[str]
    relevance: Tensor  # [case, period, variable]
    inputs: Tensor  # the same shape: the past day's mean, and the value at the hour explained
    calendar: Tensor  # [case, column], at the hour explained


@torch_threads(1)
def relevance_study(
    model: Model,
    record: Record,
    first: int,
    method: str = "lrp",
    cases: int = CASES,
    progress: Callable[[float], None] = lambda share: None,
    roses: int = ROSES,
) -> dict[str, Any]:
    """Of forecasts issued from hour `first` on, as JSON has it."""
    model.recipe.require_servable()
    record, method = record.screened().with_measured_pollutants(), method_for(model.network, method)
    cutter = model.cutter(record)
    pairs = torch.cartesian_prod(torch.arange(len(record.stations)), torch.arange(first, record.hours - LEADS))
    pairs = pairs[torch.randperm(len(pairs), generator=torch.Generator().manual_seed(0))[:CANDIDATES]]
    medians = torch.cat([model.predict(cutter.cut(*some.T))[1, :LEADS] for some in pairs.split(1024)], 1)
    pollutants, names = [], model.scaling.pollutants
    for output, name in enumerate(names):
        measures = torch.tensor([name in station.pollutants for station in record.stations])[pairs[:, 0]]
        if measures.any():
            some = pairs[measures], medians[:, measures, output]
            found = _pollutant(
                model, record, cutter, method, output, *some, cases, roses, stage(progress, output, len(names))
            )
            pollutants.append({"pollutant": name, **found})
    if not pollutants:
        raise PlumecastError("The record has none of the model's pollutants.")
    shares = {name: max(each["shares"][name] for each in pollutants) for name in pollutants[0]["shares"]}
    droppable = [name for name in DROPPABLE if name in shares and name not in model.recipe.dropped]
    return {
        "name": model.recipe.name,
        "method": method,
        "start": stamp(record.time(first)),
        "end": stamp(record.time(record.hours)),
        "pollutants": pollutants,
        "drop": [name for name in droppable if shares[name] < NEGLIGIBLE],
    }


def _pollutant(
    model: Model,
    record: Record,
    cutter: WindowCutter,
    method: str,
    output: int,
    pairs: Tensor,
    medians: Tensor,
    count: int,
    most_roses: int,
    progress: Callable[[float], None],
) -> dict[str, Any]:
    """`pairs` are the candidates' stations and issues, and `medians` [lead, candidate] their forecasts."""

    def explained(chosen: Tensor, leads: Tensor) -> _Cases:
        return _explained(model, cutter, method, output, pairs[chosen], leads, medians[leads, chosen])

    count = min(count, len(pairs))
    highest = medians.topk(count, 1)
    top = explained(highest.indices.flatten(), torch.arange(LEADS).repeat_interleave(count))
    some = cutter.cut(*pairs[:1024].T)
    overall = _inputs(model, some, top.variables, torch.arange(len(some.station)) % LEADS)
    size = top.relevance.abs().sum((0, 1))
    roses, rows = [], pairs[:, 0].unique()
    wanted = min(most_roses, len(rows)) if "wind_direction" in top.variables else 0
    for row in rows[torch.linspace(0, len(rows) - 1, wanted).round().long()].tolist():
        # One station's very highest forecasts come from a few episodes, with a few winds. So a rose draws on its
        # highest quarter, with one lead of each candidate. Candidates are in random order.
        own = (pairs[:, 0] == row).nonzero()[:, 0]
        high = own[medians[own % LEADS, own].topk(1 + len(own) // 4).indices].sort().values
        rose = _rose(*(explained(some, some % LEADS) for some in (high[: 5 * count], own[: 2 * count])))
        roses.append({"station": record.stations[row].id, **rose})
        progress((row + 1) / len(record.stations))
    progress(1)
    return {
        "cases": LEADS * count,
        "mean": round(float(highest.values.mean()), 1),
        "overall_mean": round(float(medians.mean()), 1),
        "inputs": _by_input(top, overall),
        "shares": dict(zip(top.variables, _listed(size / size.sum().clamp(min=1e-9), 4), strict=True)),
        "calendar": {name: _by_calendar(top, *view) for name, view in CALENDAR.items()},
        "roses": roses,
    }


def _explained(
    model: Model, cutter: WindowCutter, method: str, output: int, pairs: Tensor, leads: Tensor, values: Tensor
) -> _Cases:
    scaling = model.scaling

    def explain(cases: Tensor) -> _Cases:
        windows, lead = cutter.cut(*pairs[cases].T), leads[cases]
        blocks = model.features.channels(windows, scaling)
        attribution = attribution_by(method, model.network, model.features, blocks, windows)
        factor = scaling.share_factor(values[cases, None] ** (1 / scaling.power), windows.station)
        factor = (factor * scaling.levels(windows.station)[1])[:, output]
        hourly = attribution.by_hour(lead[:, None], [output])[:, 0] * factor[:, None, None]
        variables = attribution.variables
        return _Cases(
            variables,
            torch.stack([period.sum(1) for period in hourly.split([LOOKBACK, HORIZON], 1)], 1),
            _inputs(model, windows, variables, lead),
            windows.served().calendar[lead - HORIZON, torch.arange(len(lead))],
        )

    parts = side_by_side(explain, torch.arange(len(leads)).split(BATCH), model.threads)
    joined = (torch.cat([getattr(each, name) for each in parts]) for name in ("relevance", "inputs", "calendar"))
    return _Cases(parts[0].variables, *joined)


def _inputs(model: Model, windows: Windows, variables: Sequence[str], leads: Tensor) -> Tensor:
    past, ahead = input_values(windows, model.scaling, variables, 24 + HORIZON).split([24, HORIZON])
    return torch.stack([past.nanmean(0), ahead[leads, torch.arange(len(leads))]], 1)


def _by_input(top: _Cases, overall: Tensor) -> list[dict[str, Any]]:
    """Most relevant first. As in the paper, only relevance that raises a forecast counts."""
    by_lead = top.relevance.clamp(min=0).unflatten(0, (LEADS, -1)).mean(1)
    mean = overall.nanmean(0)
    levels = torch.stack([top.inputs.nanmean(0), mean, (overall - mean).square().nanmean(0).sqrt()], -1)
    levels[:, [measured_as(name) not in VARIABLES or name == "wind_direction" for name in top.variables]] = torch.nan
    rows: list[dict[str, Any]] = [
        {
            "variable": variable,
            "period": period,
            "relevance": round(float(by_lead[:, when, index].mean()), 3),
            "by_lead": _listed(by_lead[:, when, index], 3),
            **dict(zip(("typical", "overall_mean", "overall_sd"), _listed(levels[when, index], 2), strict=True)),
        }
        for when, period in enumerate(PERIODS)
        for index, variable in enumerate(top.variables)
        if top.relevance[:, when, index].any()
    ]
    return sorted(rows, key=lambda row: -row["relevance"])


def _by_calendar(top: _Cases, variable: str, position: int, classes: int) -> dict[str, Any]:
    """For each value: the share of the cases that have it, and their mean positive relevance of that input."""
    values, relevance = top.calendar[:, position].long(), top.relevance[..., top.variables.index(variable)].sum(1)
    counts = values.bincount(minlength=classes)
    totals = values.bincount(relevance.clamp(min=0), classes)
    return {"cases": _listed(counts / len(values), 3), "relevance": _listed(totals / counts, 3)}


def _rose(high: _Cases, usual: _Cases) -> dict[str, Any]:
    """Wind is named by where it comes from, so the rose points toward a source.

    A network may as well learn "less from elsewhere" as "more from there", so relevance counts from its usual level.
    """
    wind = high.variables.index("wind_direction")
    raised = high.relevance[..., wind].sum(1) - usual.relevance[..., wind].sum(1).mean()
    sectors = compass.by_sector(high.inputs[:, 1, wind].numpy(), raised.numpy())
    petals = torch.from_numpy(sectors).clamp(min=0) / len(raised)
    toward = (petals * torch.exp(2j * torch.pi * torch.arange(compass.SECTORS) / compass.SECTORS)).sum()
    return {
        "relevance": _listed(petals, 3),
        "bearing": compass.bearing(float(toward.imag), float(toward.real)) if petals.any() else None,
        "focus": round(float(toward.abs() / petals.sum().clamp(min=1e-9)), 2),  # 1 if all comes from one sector
    }


def _listed(values: Tensor, digits: int) -> list[float | None]:
    return listed(rounded(values.numpy(), digits))
