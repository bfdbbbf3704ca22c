"""From windows to a network's inputs, in two steps.

`channels` does all that is not linear, hour by hour and one variable at a time. `expand` then only forms
weighted sums over hours. So relevance can be followed back through it, and a weekly mean's share lands on
the hours that made it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from plumecast_core.variables import WEATHER
from plumecast_models import calendar as cal
from plumecast_models.recipes import Recipe
from plumecast_models.record import LOOKBACK
from plumecast_models.scaling import Scaling
from plumecast_models.windows import Windows


class Block(NamedTuple):
    """Channels that cover the same hours. Zero means the usual level, or unknown."""

    values: Tensor  # [hour, window, channel]
    first: int  # its first hour, counted from the issue
    variables: Sequence[str]  # what each channel speaks of


class Features(Protocol):
    past_hours: int  # of weather and calendar
    frames: int  # as `Sizes` describes them

    def frame(self, pollutants: int) -> int: ...

    def channels(self, windows: Windows, scaling: Scaling) -> dict[str, Block]: ...

    def expand(self, channels: Mapping[str, Tensor], windows: Windows) -> tuple[Tensor, Tensor]:
        """The encoder's and the decoder's inputs, [hour, window, feature]. Linear in `channels`."""


def block(first: int, columns: Sequence[tuple[str, Tensor]]) -> Block:
    """Joins columns, each [hour, window] or [hour, window, channel]."""
    wide = [(name, torch.atleast_3d(values)) for name, values in columns]
    variables = [name for name, values in wide for _ in range(values.shape[-1])]
    return Block(torch.cat([values for _, values in wide], -1).nan_to_num_(), first, variables)


def column(weather: Tensor, name: str) -> Tensor:
    return weather[..., WEATHER.index(name)]


def standardised(weather: Tensor, scaling: Scaling, name: str) -> Tensor:
    return (column(weather, name) - scaling.weather_mean[name]) / scaling.weather_sd[name]


def one_hot(values: Tensor, classes: int) -> Tensor:
    """NaN gives all zeros."""
    return (values[..., None] == torch.arange(classes)).float()


def waves(turns: Tensor, harmonics: int) -> Tensor:
    angles = 2 * torch.pi * turns[..., None] * torch.arange(1, harmonics + 1)
    return torch.cat([angles.sin(), angles.cos()], -1)


class DefaultFeatures:
    """For `gru` and `gru-decoder`."""

    frames = 1

    def __init__(self, recipe: Recipe) -> None:
        self.past_hours, horizon = recipe.history or 24, recipe.horizon
        age = torch.arange(LOOKBACK, 0, -1) - 1.0
        # Weights over the past hours: the last value, the last few hours, the day, the week.
        levels = torch.stack([torch.exp(-2 * age), torch.exp(-age / 4), age < 24, age < LOOKBACK])
        # For each hour of the day: the same hour of the last day, and of the last week.
        same_hour = (age + 1 + torch.arange(24)[:, None]) % 24 == 0
        self._summaries = torch.cat([levels, same_hour & (age < 24), same_hour])
        self._levels = len(levels)
        # For each lead, means of the weather: its last hours, its last day, and its next hours.
        lag = self.past_hours + torch.arange(horizon)[:, None] - torch.arange(self.past_hours + horizon)
        spans = torch.stack([(lag >= 0) & (lag < 4), (lag >= 0) & (lag < 24), (lag < 0) & (lag >= -4)]) + 1e-6 * (
            lag == 0
        )
        self._weather_means = spans / spans.sum(-1, keepdim=True)
        self._fading = 1.5 * torch.exp(-torch.arange(horizon) / 8)[:, None, None]

    def frame(self, pollutants: int) -> int:
        return pollutants

    def channels(self, windows: Windows, scaling: Scaling) -> dict[str, Block]:
        first = -self.past_hours
        calendar = windows.calendar
        hour, free = calendar[..., cal.HOUR_OF_DAY], calendar[..., cal.WORK_FREE]
        daily = waves(hour / 24, 3)
        sun = cal.sun_height(calendar, windows.position)
        lead = torch.arange(first, windows.horizon).clamp(min=0)[:, None].expand_as(hour)
        both = torch.stack([windows.regional_weather, windows.weather], 1).flatten(0, 1)
        gaps = ("gaps", weather_gaps(windows, scaling))
        weather = [(name, weather_channel(both, scaling, name)) for name in scaling.weather]
        return {
            "measured": Block(
                torch.cat([windows.own, windows.neighbours], -1).nan_to_num_(),
                -LOOKBACK,
                scaling.pollutants + [f"{name}_nearby" for name in scaling.pollutants],
            ),
            "gaps": block(first, [("gaps", windows.own[first:].isnan().float())]),
            "weather": block(first, [*((name, values[::2]) for name, values in weather), gaps]),
            "local_weather": block(first, [*((name, values[1::2] - values[::2]) for name, values in weather), gaps]),
            "calendar": block(
                first,
                [
                    ("hour", daily),
                    ("hour", 2 * sun),
                    ("weekday", free),
                    ("weekday", free[..., None] * daily),
                    ("weekday", one_hot(calendar[..., cal.WEEKDAY] - 4, 3)),
                    ("season", 0.5 * waves(calendar[..., cal.DAY_OF_YEAR] / 365.25, 1)),
                    ("lead", torch.stack([lead / windows.horizon, torch.exp(-lead / 4)], -1)),
                ],
            ),
        }

    def expand(self, channels: Mapping[str, Tensor], windows: Windows) -> tuple[Tensor, Tensor]:
        past = self.past_hours
        measured, gaps, weather, local, calendar = channels.values()
        history = torch.cat([measured[-past:], gaps, weather[:past], local[:past], calendar[:past]], -1)

        # Means over the hours that were measured. The constant lets a last value fade after some 7 hours.
        raw = torch.cat([windows.own, windows.neighbours], -1)
        weight = torch.tensordot(self._summaries, (raw == raw).float(), 1) + 1e-6
        means = torch.tensordot(self._summaries, measured, 1) / weight.repeat(1, measured.shape[1] // raw.shape[1], 1)
        levels, last_day, last_week = means.split([self._levels, 24, 24])
        latest = torch.cat([*levels[:2]], -1)
        steady = torch.cat([*levels[2:], gaps[-1], gaps.mean(0), weather[:past].mean(0)], -1)
        before, daily, after = torch.tensordot(self._weather_means, weather, 1)
        future = [
            weather[past:],
            2 * (weather[past:] - before),
            weather[past:] - daily,
            after - weather[past:],
            local[past:],
            calendar[past:],
            torch.cat([last_day, last_week], -1)[torch.arange(windows.horizon) % 24],
            latest * self._fading,
            steady.expand(windows.horizon, -1, -1),
        ]
        return history, torch.cat(future, -1)


def weather_gaps(windows: Windows, scaling: Scaling) -> Tensor:
    """The share of the model's weather variables that each hour lacks."""
    needed = windows.weather[..., [WEATHER.index(name) for name in scaling.weather]]
    return needed.isnan().sum(-1) / max(len(scaling.weather), 1)


def weather_channel(weather: Tensor, scaling: Scaling, name: str) -> Tensor:
    values = column(weather, name)
    if name == "precipitation":
        return values.sqrt().clamp(max=3)
    if name == "wind_speed":  # dilution goes with the logarithm
        return 2 * torch.log((values + 0.5) / (scaling.weather_mean[name] + 0.5))
    if name == "wind_direction":
        if "wind_speed" not in scaling.weather:
            return waves(values / 360, 1)
        # A calm's direction says little.
        return (
            waves(values / 360, 1)
            * (column(weather, "wind_speed")[..., None] / (scaling.weather_mean["wind_speed"] + 0.01)).sqrt()
        )
    return standardised(weather, scaling, name)
