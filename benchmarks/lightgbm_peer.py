"""The peer to beat: gradient-boosted trees on lags, weather and calendar, one model for each pollutant."""

import lightgbm
import numpy as np
import torch

from plumecast_core.hours import HORIZON
from plumecast_core.variables import POLLUTANTS, WEATHER
from plumecast_models import backtest
from plumecast_models.record import LOOKBACK, Record
from plumecast_models.scaling import Scaling
from plumecast_models.windows import WindowCutter

ROWS = 400_000
ROWS_PER_WINDOW = 4
VALIDATION_HOURS = 2190
PARAMETERS = {
    "objective": "huber",
    "num_leaves": 96,
    "learning_rate": 0.06,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "verbose": -1,
    "seed": 0,
}


class Peer:
    """It reads the same windows as Plumecast, so it meets the same weather errors and late sensors."""

    def __init__(self, record: Record, conditions: backtest.Conditions = "observed") -> None:
        self._record, self._conditions = record, conditions
        received = backtest.as_received(record, conditions)
        self._split = backtest.first_test_hour(record)
        self._targets = received.pollutants[:, : self._split]
        self._scaling = Scaling.fit(received.between(0, self._split), 2, by_station=False)
        self._cutter = WindowCutter(received, self._scaling, HORIZON)
        self._random = torch.Generator().manual_seed(0)
        self.models: dict[str, lightgbm.Booster] = {}

    def fit(self) -> "Peer":
        random = np.random.default_rng(0)
        for name in self._scaling.pollutants:
            values = self._targets[..., POLLUTANTS.index(name)]
            stations, issues = np.nonzero(np.isfinite(values[:, :-HORIZON]))
            chosen = random.integers(len(issues), size=ROWS // ROWS_PER_WINDOW)
            stations, issues = stations[chosen], issues[chosen]
            leads = random.integers(HORIZON, size=(ROWS_PER_WINDOW, len(issues)))
            target = np.sqrt(np.maximum(values[stations, issues + leads], 0)).T.ravel()
            inputs = self._inputs(name, stations, issues, leads)[np.isfinite(target)]
            late = (issues >= self._split - VALIDATION_HOURS).repeat(ROWS_PER_WINDOW)[np.isfinite(target)]
            whole = lightgbm.Dataset(
                inputs, target[np.isfinite(target)], categorical_feature=[0], params=PARAMETERS
            ).construct()
            parts = [whole.subset(np.flatnonzero(part).tolist()) for part in (~late, late)]
            stop = lightgbm.early_stopping(50, verbose=False)
            trial = lightgbm.train(PARAMETERS, parts[0], 700, [parts[1]], callbacks=[stop])
            self.models[name] = lightgbm.train(PARAMETERS, whole, max(trial.best_iteration, 150))
        return self

    def mae(self) -> dict[str, float]:
        """On the test period."""
        grid = np.meshgrid(range(len(self._record.stations)), backtest.issue_hours(self._record))
        stations, issues = (each.ravel() for each in grid)
        leads = np.arange(HORIZON)[:, None].repeat(len(issues), 1)
        result = {}
        for name, model in self.models.items():
            measured = self._record.pollutants[stations, issues + leads, POLLUTANTS.index(name)].T.ravel()
            known = np.isfinite(measured)
            forecast = np.maximum(model.predict(self._inputs(name, stations, issues, leads)[known]), 0) ** 2
            result[name] = float(np.abs(forecast - measured[known]).mean())
        return result

    def _inputs(self, name: str, stations: np.ndarray, issues: np.ndarray, leads: np.ndarray) -> np.ndarray:
        parts = (slice(first, first + 2048) for first in range(0, len(issues), 2048))
        return np.concatenate(
            [
                self._rows(name, *(torch.from_numpy(each[..., part]) for each in (stations, issues, leads)))
                for part in parts
            ]
        )

    def _rows(self, name: str, stations: torch.Tensor, issues: torch.Tensor, leads: torch.Tensor) -> np.ndarray:
        windows = backtest.under(self._conditions, self._cutter.cut(stations, issues), self._random)
        column, window = self._scaling.pollutants.index(name), torch.arange(len(issues))
        columns = [stations, leads]
        for series in (windows.own[..., column], windows.neighbours[..., column]):
            age = (series == series).flip(0).byte().argmax(0)
            same_hour = series.view(7, 24, -1)[:, leads % 24, window]
            columns += [series[LOOKBACK - 1 - age, window], age, same_hour[-1], same_hour.nanmean(0)]
            columns += [series[-hours:].nanmean(0) for hours in (3, 24, LOOKBACK)]
        columns += windows.own[-6:].nanmean(0).unbind(-1)  # the other pollutants
        weather = dict(zip(WEATHER, windows.regional_weather.unbind(-1), strict=True))
        angle = weather["wind_direction"].deg2rad()
        parts = [weather["wind_speed"] * angle.sin(), weather["wind_speed"] * angle.cos()]
        at = HORIZON + leads
        columns += windows.weather[at, window][..., :4].unbind(-1)
        columns.append(weather.pop("wind_direction")[at, window])
        for series in (*weather.values(), *parts):
            total, count = series.nan_to_num().cumsum(0), (series == series).cumsum(0)
            columns += [series[at, window], series[HORIZON - 24 : HORIZON].nanmean(0)]
            columns += [
                (total[at, window] - total[at - hours, window]) / (count[at, window] - count[at - hours, window])
                for hours in (4, 12, 24, 48)
            ]
        columns += windows.calendar[at, window][..., :5].unbind(-1)
        return (
            torch.stack([each.float().expand(leads.shape) for each in columns], -1)
            .transpose(0, 1)
            .flatten(0, 1)
            .numpy()
        )
