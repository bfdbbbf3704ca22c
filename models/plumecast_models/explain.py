"""Explanations in µg/m³, for every output of a forecast."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch import Tensor

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_core.results import Explanation, Forecast
from plumecast_core.variables import WEATHER
from plumecast_models import calendar as cal
from plumecast_models.attention_maps import attention, selection
from plumecast_models.attribution import attribution_by, method_for
from plumecast_models.forecaster import Forecaster
from plumecast_models.model import Model
from plumecast_models.scaling import Scaling
from plumecast_models.threads import side_by_side
from plumecast_models.windows import Windows

BATCH = 6  # windows; with some 35 slots each, more would fall out of a CPU's cache
GPU_BATCH = 128
HOURS_SHOWN = 48  # before the issue, at least; older hours are summed
AGREEMENT = 2e-3  # between a back end and the explaining pass, in standard deviations
_CALENDAR_INPUTS = {"hour": cal.HOUR_OF_DAY, "season": cal.MONTH, "year": cal.YEAR}


def explain(
    forecaster: Forecaster, windows: Windows, forecasts: Sequence[Forecast], method: str = "lrp"
) -> list[Explanation]:
    """One explanation for each forecast, from the windows that those were made from."""
    forecaster.model.recipe.require_servable()
    method, chosen = method_for(forecaster.model.network, method), selection(forecaster.model)
    mask = {"selectable": chosen.variables, "selection": chosen.mask.astype(np.float16)} if chosen else {}
    size = GPU_BATCH if forecaster.backend.device == "cuda" else BATCH

    def explained(first: int) -> list[Explanation]:
        batch = slice(first, first + size)
        explanations = _explain_batch(forecaster, windows[batch], forecasts[batch], method)
        looks = _looks(forecaster.model, windows[batch])
        return [each.model_copy(update=mask | look) for each, look in zip(explanations, looks, strict=True)]

    return list(chain(*side_by_side(explained, range(0, len(forecasts), size), forecaster.model.threads)))


def _explain_batch(
    forecaster: Forecaster, windows: Windows, forecasts: Sequence[Forecast], method: str
) -> Iterator[Explanation]:
    model = forecaster.model
    scaling = model.scaling
    blocks = model.features.channels(windows, scaling)
    attribution = attribution_by(method, model.network, model.features, blocks, windows)
    shares = attribution.by_group()

    centre, spread = scaling.levels(windows.station)
    root = centre + spread * shares.output  # [lead, window, pollutant]
    served = root.clamp(min=0)
    floor = served - root
    columns = [[scaling.pollutants.index(name) for name in forecast.pollutants] for forecast in forecasts]
    peaks = torch.zeros(root.shape[1:], dtype=torch.long)
    for index, (forecast, kept) in enumerate(zip(forecasts, columns, strict=True)):
        output = torch.from_numpy(forecast.anomalies[1]).float()
        if not torch.allclose(output, shares.output[:, index], rtol=AGREEMENT, atol=AGREEMENT):
            raise PlumecastError(f"Back end {forecaster.backend.name} disagrees with torch at {forecast.station}.")
        value = torch.from_numpy(forecast.value)
        served[:, index, kept], peaks[index, kept] = value ** (1 / scaling.power), value.argmax(0)

    factor = scaling.share_factor(served, windows.station)
    later = torch.stack([served - root - floor, floor], 1)
    parts = torch.cat([shares.parts * spread, later], 1) * factor[:, None]
    contributions = parts.permute(2, 0, 3, 1).numpy()
    hourly = attribution.by_hour(peaks) * (spread * factor.gather(0, peaks[None])[0])[..., None, None]
    shown = max(HOURS_SHOWN, model.features.past_hours) + HORIZON
    inputs = input_values(windows, scaling, attribution.variables, shown)
    weather = {name: (scaling.weather_mean[name], scaling.weather_sd[name]) for name in scaling.weather}
    gases = {name: (mean**2, (mean + sd) ** 2 - mean**2) for name, (mean, sd) in scaling.extras.items()}
    baseline = (centre**scaling.power).numpy()
    deviation = (centre + spread) ** scaling.power - centre**scaling.power
    for index, (forecast, kept) in enumerate(zip(forecasts, columns, strict=True)):
        usual = zip(baseline[index].tolist(), deviation[index].tolist(), strict=True)
        yield Explanation(
            station=forecast.station,
            issued_at=forecast.issued_at,
            model=forecast.model,
            method=method,
            pollutants=forecast.pollutants,
            value=forecast.value,
            baseline=baseline[index, kept],
            groups=[*attribution.groups, ("correction", "past"), ("clipping", "forecast")],
            contributions=contributions[index][:, kept],
            variables=attribution.variables,
            hourly=hourly[index, kept, -shown:].half().numpy(),
            earlier=hourly[index, kept, :-shown].sum(1).numpy(),
            inputs=inputs[:, index].numpy(),
            usual=weather | gases | dict(zip(scaling.pollutants, usual, strict=True)),
        )


def _looks(model: Model, windows: Windows) -> Iterator[dict[str, Any]]:
    """Each window's attention, as fields of its explanation."""
    weights = attention(model, windows)
    for index in range(len(windows.station)):
        look: dict[str, Any] = {"attention": weights.hours[:, index].half().numpy()} if weights else {}
        if weights and weights.neighbours is not None and windows.nearby:
            look["neighbours"] = names = [name for name in windows.nearby.ids[index].tolist() if name]
            look["neighbour_attention"] = weights.neighbours[:, index, : len(names)].half().numpy()
        yield look


def input_values(windows: Windows, scaling: Scaling, variables: Sequence[str], hours: int) -> Tensor:
    """Each variable's own values, [hour, window, variable], ending with the last lead."""
    windows = windows.served()

    def with_leads(names: Iterable[str], values: Tensor) -> dict[str, Tensor]:
        padded = torch.nn.functional.pad(values, (0, 0, 0, 0, 0, HORIZON), value=torch.nan)
        return dict(zip(names, padded.unbind(-1), strict=True))

    def pollutants(suffix: str, anomalies: Tensor) -> dict[str, Tensor]:
        names = (name + suffix for name in scaling.pollutants)
        return with_leads(names, scaling.concentration(anomalies, windows.station))

    calendar = windows.calendar
    series = {
        **pollutants("", windows.own),
        **pollutants("_nearby", windows.neighbours),
        **({} if windows.earlier is None else pollutants("_earlier", windows.earlier.nanmean(2))),
        **({} if windows.extras is None else with_leads(scaling.extras, scaling.extra_concentrations(windows.extras))),
        **dict(zip(WEATHER, windows.weather.unbind(-1), strict=True)),
        **{name: calendar[..., column] + (name == "season") for name, column in _CALENDAR_INPUTS.items()},
        # 1 is Monday and 7 Sunday; 8 is a public holiday from Monday to Friday.
        "weekday": torch.where(
            (calendar[..., cal.WORK_FREE] > 0) & (calendar[..., cal.WEEKDAY] < 5),
            8,
            calendar[..., cal.WEEKDAY] + 1,
        ),
    }
    table = torch.full((hours, len(windows.station), len(variables)), torch.nan)
    for column, name in enumerate(variables):
        if name in series:
            table[-len(series[name]) :, :, column] = series[name][-hours:]
    return table
