"""Explanations in µg/m³, for every output of a forecast."""

from collections.abc import Iterator, Sequence
from itertools import chain

import torch
from torch import Tensor

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_core.results import Explanation, Forecast
from plumecast_core.variables import WEATHER
from plumecast_models import calendar as cal
from plumecast_models.attribution import attribution_by
from plumecast_models.forecaster import Forecaster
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
    size = GPU_BATCH if forecaster.backend.device == "cuda" else BATCH

    def explained(first: int) -> list[Explanation]:
        batch = slice(first, first + size)
        return list(_explain_batch(forecaster, windows[batch], forecasts[batch], method))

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

    # z² − z₀² = (z − z₀)(z + z₀), so this factor takes shares of a square root to µg/m³ exactly.
    factor = served + centre if scaling.power == 2 else torch.ones_like(root)
    later = torch.stack([served - root - floor, floor], 1)
    parts = torch.cat([shares.parts * spread, later], 1) * factor[:, None]
    contributions = parts.permute(2, 0, 3, 1).numpy()
    hourly = attribution.by_hour(peaks) * (spread * factor.gather(0, peaks[None])[0])[..., None, None]
    shown = max(HOURS_SHOWN, model.features.past_hours) + HORIZON
    inputs = _inputs(windows, scaling, attribution.variables, shown)
    weather = {name: (scaling.weather_mean[name], scaling.weather_sd[name]) for name in scaling.weather}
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
            usual=weather | dict(zip(scaling.pollutants, usual, strict=True)),
        )


def _inputs(windows: Windows, scaling: Scaling, variables: Sequence[str], hours: int) -> Tensor:
    """Each variable's own values, [hour, window, variable], ending with the last lead."""

    def with_leads(anomalies: Tensor) -> tuple[Tensor, ...]:
        values = scaling.concentration(anomalies, windows.station)
        return torch.nn.functional.pad(values, (0, 0, 0, 0, 0, HORIZON), value=torch.nan).unbind(-1)

    calendar = windows.calendar
    series = {
        **dict(zip(scaling.pollutants, with_leads(windows.own), strict=True)),
        **dict(zip([f"{name}_nearby" for name in scaling.pollutants], with_leads(windows.neighbours), strict=True)),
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
