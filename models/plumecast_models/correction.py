"""Learning from the service's own recent errors.

A station's errors have patterns that outlast an episode: a level that has shifted, a rush hour that has
moved, a new source upwind. For each station and pollutant, a robust ridge regression of recent errors on the
forecast, the hour and the weather finds them. The same errors keep the intervals at 80 %.
"""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
import torch
from torch import Tensor

from plumecast_core.hours import HORIZON, HOUR
from plumecast_core.results import Calibration, Forecast
from plumecast_core.variables import WEATHER
from plumecast_models import calibration
from plumecast_models.features import waves
from plumecast_models.model import Model
from plumecast_models.record import Record
from plumecast_models.scaling import Scaling
from plumecast_models.threads import torch_threads
from plumecast_models.validation import measurements

SPACING = (HORIZON + 1) * HOUR  # between the issues that are looked at: no overlap, and each hour gets its turn
ISSUES = 30
MEMORY = 20 * SPACING
RIDGE = 60.0
ROBUST = 0.3  # standard deviations; larger errors count by their size, not its square
LIMIT = 0.75  # standard deviations, so that a faulty analyser cannot drag a forecast far


def issues_to_learn_from(now: datetime) -> list[datetime]:
    return [now - back * SPACING for back in range(ISSUES, 0, -1)]


def regressors(median: Tensor, weather: Tensor, issue_hour: Tensor, scaling: Scaling) -> Tensor:
    """[lead, window, regressor], from the network's anomalies, the weather ahead and each issue's UTC hour."""
    lead = torch.arange(HORIZON)[:, None].expand(-1, median.shape[1])
    columns = [torch.ones_like(median[..., :1]), 0.35 * median, 0.5 * waves((issue_hour + lead) / 24, 2)]
    for name in scaling.weather:
        values = weather[..., WEATHER.index(name)]
        if name == "wind_direction":
            columns.append(0.45 * waves(values / 360, 2))
        elif name in ("temperature", "humidity", "wind_speed"):
            columns.append(0.4 * (values[..., None] - scaling.weather_mean[name]) / scaling.weather_sd[name])
    # In the first hours, the last measurements already carry the shift.
    return torch.cat(columns, -1).nan_to_num() * (1 - torch.exp(-(lead[..., None] + 1) / 6))


def corrected(predicted: Tensor, inputs: Tensor, calibrations: Sequence[Calibration | None]) -> Tensor:
    """`predicted` is [(lower, median, upper), lead, window, pollutant], and `inputs` its regressors."""
    known = [window for window, each in enumerate(calibrations) if each]
    if not known:
        return predicted
    coefficients = torch.from_numpy(np.stack([each.coefficients for each in calibrations if each]))
    widths = torch.from_numpy(np.stack([each.widths for each in calibrations if each], 2))
    shift = torch.einsum("lwr,wpr->lwp", inputs[:, known], coefficients).clamp(-LIMIT, LIMIT)
    result = predicted.clone()
    result[:, :, known] = calibration.stretched(predicted[:, :, known], widths) + shift
    return result


@torch_threads(1)
def learn(model: Model, past: Sequence[Forecast], record: Record, now: datetime) -> list[Calibration]:
    """From one model's earlier forecasts, and a record of what has been measured by `now`."""
    scaling, record = model.scaling, record.screened()
    rows = {station.id: row for row, station in enumerate(record.stations)}
    since = {station.id: max(station.moved_at or record.start, record.start) for station in record.stations}
    past = [each for each in past if each.station in rows and each.issued_at >= since[each.station]]
    if not past:
        return []
    stations = torch.tensor([rows[each.station] for each in past])
    numbers = scaling.numbers([station.site for station in record.stations])[stations]
    measured = measurements(model, record, stations, torch.tensor([record.hour(each.issued_at) for each in past]))
    outcomes = scaling.anomaly(measured, numbers)
    raw = torch.from_numpy(np.stack([each.anomalies for each in past], 2)).float()
    weather = torch.from_numpy(np.stack([each.weather for each in past], 1))
    issue_hours = torch.tensor([each.issued_at.hour for each in past])
    recency = torch.tensor([(each.issued_at - now) / MEMORY for each in past]).exp()

    served = np.full(measured.shape, np.nan, np.float32)
    for window, each in enumerate(past):
        served[:, window, [scaling.pollutants.index(name) for name in each.pollutants]] = each.value
    # No interval reaches below zero, so a reading there is outside however wide it is.
    reached = outcomes.where(~(measured < 0), -1e3)
    widths = calibration.widths(raw - raw[1] + scaling.anomaly(torch.from_numpy(served), numbers), reached)

    calibrations = []
    for row in stations.unique().tolist():
        own = (stations == row).nonzero()[:, 0]
        inputs = regressors(raw[1][:, own], weather[:, own], issue_hours[own], scaling)
        coefficients = _fit(inputs, outcomes[:, own] - raw[1][:, own], recency[own])
        calibrations.append(
            Calibration(
                station=record.stations[row].id,
                issued_at=now,
                model=past[0].model,
                coefficients=coefficients.numpy(),
                widths=widths[:, :, 0].numpy(),
            )
        )
    return calibrations


def _fit(inputs: Tensor, errors: Tensor, recency: Tensor) -> Tensor:
    """[pollutant, regressor], by reweighted least squares."""
    x = inputs.flatten(0, 1)
    weights = ((errors == errors) * recency[:, None]).flatten(0, 1).T
    y = errors.nan_to_num().flatten(0, 1).T
    coefficients = torch.zeros(len(y), x.shape[1])
    for _ in range(3):
        weighted = x.T * (weights / ((y - coefficients @ x.T).abs() + ROBUST))[:, None]
        coefficients = torch.linalg.solve(weighted @ x + RIDGE * torch.eye(x.shape[1]), weighted @ y[..., None])[..., 0]
    return coefficients
