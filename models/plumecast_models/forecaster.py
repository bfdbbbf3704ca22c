"""A bundle at work: from a record to each station's forecast."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np
import torch

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON, LONGEST_HORIZON
from plumecast_core.results import HOURS_BEFORE, Calibration, Forecast
from plumecast_core.variables import WEATHER
from plumecast_models import correction
from plumecast_models.backends import open_backend
from plumecast_models.bundle import Bundle
from plumecast_models.record import LOOKBACK, Record
from plumecast_models.threads import torch_threads
from plumecast_models.windows import Windows


class Forecaster:
    @torch_threads(1)
    def __init__(self, bundle: Bundle, backend: str = "auto") -> None:
        self.id = bundle.id
        self.model = bundle.load()
        self.backend = open_backend(self.model, bundle.onnx, backend)

    @torch_threads(1)
    def forecast(
        self,
        record: Record,
        issued_at: datetime,
        stations: Sequence[int],
        calibrations: Mapping[str, Calibration] | None = None,
        conditions: Callable[[Windows], Windows] | None = None,
    ) -> tuple[list[Forecast], Windows]:
        """Forecasts for some of the record's stations, and the windows to explain them from.

        The record needs the LOOKBACK hours before the issue, and the weather for the hours from it.
        """
        scaling = self.model.scaling
        record = _as_of(record, record.hour(issued_at))
        windows = self.model.cutter(record).cut(torch.tensor(stations), torch.tensor(LOOKBACK))
        windows = conditions(windows) if conditions else windows
        horizon = self.model.recipe.horizon
        raw, later = self.model.anomalies(windows, self.backend.run, horizon).split([HORIZON, horizon - HORIZON], 1)
        beyond, ahead = scaling.concentration(later, windows.station).numpy(), windows.weather[-horizon:][:HORIZON]
        own = [(calibrations or {}).get(record.stations[index].id) for index in stations]
        own = [
            each if each and each.model == self.id and issued_at - each.issued_at <= correction.MEMORY else None
            for each in own
        ]
        anomalies = raw
        if any(own):
            inputs = correction.regressors(raw[1], ahead, torch.tensor(issued_at.hour), scaling)
            anomalies = correction.corrected(raw, inputs, own)
        predicted = scaling.concentration(anomalies, windows.station).numpy()
        if not np.isfinite(predicted).all():
            raise PlumecastError(f"Model {self.id} gave a value that is not a number.")

        measured = np.isfinite(windows.own.numpy())[::-1]
        ages = np.where(measured.any(0), measured.argmax(0), -1).tolist()
        before = scaling.concentration(windows.own[-HOURS_BEFORE:], windows.station).numpy().round(3)
        weather, packed = ahead.numpy(), raw.half().numpy()
        complete = np.isfinite(weather[..., [WEATHER.index(name) for name in scaling.weather]]).all(-1).sum(0).tolist()
        forecasts = []
        for window, (index, number) in enumerate(zip(stations, windows.station.tolist(), strict=True)):
            station = record.stations[index]
            kept = [column for column, name in enumerate(scaling.pollutants) if name in station.pollutants]
            lower, value, upper = predicted[:, :, window].take(kept, -1)
            forecasts.append(
                Forecast(
                    station=station.id,
                    issued_at=issued_at,
                    model=self.id,
                    pollutants=[scaling.pollutants[column] for column in kept],
                    value=value,
                    lower=lower,
                    upper=upper,
                    anomalies=packed[:, :, window],
                    before=before[:, window].take(kept, -1),
                    input_age=[age if (age := ages[window][column]) >= 0 else None for column in kept],
                    training_hours=[scaling.hours[number][column] for column in kept],
                    weather=weather[:, window],
                    weather_hours=complete[window] if scaling.weather else None,
                    weather_issued_at=None,
                    beyond=beyond[:, :, window].take(kept, -1) if beyond.size else None,
                )
            )
        return forecasts, windows


def _as_of(record: Record, hour: int) -> Record:
    """Later measurements go before screening, which looks at whole runs."""
    record = record.between(hour - LOOKBACK, hour + LONGEST_HORIZON)
    pollutants = record.pollutants.copy()
    pollutants[:, LOOKBACK:] = np.nan
    return replace(record, pollutants=pollutants).screened()
