"""A bundle at work: from a record to each station's forecast."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np
import torch

from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HORIZON
from plumecast_core.results import HOURS_BEFORE, Forecast
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models.backends import open_backend
from plumecast_models.bundle import Bundle
from plumecast_models.record import Record
from plumecast_models.threads import torch_threads
from plumecast_models.windows import LOOKBACK, Windows


class Forecaster:
    @torch_threads(1)
    def __init__(self, bundle: Bundle, backend: str = "auto") -> None:
        self.id = bundle.id
        self.model = bundle.load()
        self.backend = open_backend(self.model, bundle.onnx, backend)

    @torch_threads(1)
    def forecast(self, record: Record, issued_at: datetime, stations: Sequence[int]) -> tuple[list[Forecast], Windows]:
        """Forecasts for some of the record's stations, and the windows to explain them from.

        The record needs the LOOKBACK hours before the issue, and the weather for the hours from it.
        """
        scaling, hour = self.model.scaling, LOOKBACK
        record = record.between(record.hour(issued_at) - LOOKBACK, record.hour(issued_at) + HORIZON)
        record = replace(record, pollutants=record.pollutants.copy())
        record.pollutants[:, hour:] = np.nan  # before screening, which looks at whole runs
        record = record.screened()
        windows = self.model.cutter(record).cut(torch.tensor(stations), torch.tensor(hour))
        predicted = self.model.predict(windows, self.backend.run).numpy()
        if not np.isfinite(predicted).all():
            raise PlumecastError(f"Model {self.id} gave a value that is not a number.")
        measured = windows.own.isfinite().flip(0)
        ages = torch.where(measured.any(0), measured.byte().argmax(0), LOOKBACK).tolist()
        weather = windows.weather[-HORIZON:].numpy()
        complete = np.isfinite(weather[..., [WEATHER.index(name) for name in scaling.weather]]).all(-1).sum(0)

        numbers = windows.station.tolist()

        forecasts = []
        for window, index in enumerate(stations):
            station = record.stations[index]
            names = [name for name in scaling.pollutants if name in station.pollutants]
            kept = [scaling.pollutants.index(name) for name in names]
            lower, value, upper = predicted[:, :, window][..., kept]
            before = record.pollutants[index, hour - HOURS_BEFORE : hour]
            forecasts.append(
                Forecast(
                    station=station.id,
                    issued_at=issued_at,
                    model=self.id,
                    pollutants=names,
                    value=value,
                    lower=lower,
                    upper=upper,
                    before=np.maximum(before[:, [POLLUTANTS.index(name) for name in names]], 0),
                    input_age=[age if (age := ages[window][column]) < LOOKBACK else None for column in kept],
                    training_hours=[scaling.hours[numbers[window]][column] for column in kept],
                    weather=weather[:, window],
                    weather_hours=complete[window] if scaling.weather else None,
                    weather_issued_at=None,
                )
            )
        return forecasts, windows
