"""What live operation does to a record: weather forecasts that err, and sensors that are late or silent.

Backtests use these as test conditions, and training uses them so that a model is ready for them.
"""

from dataclasses import replace
from functools import cache
from typing import Literal

import torch
from torch import Generator, Tensor

from plumecast_core.hours import HORIZON
from plumecast_core.variables import WEATHER
from plumecast_models.calendar import DAY_OF_YEAR
from plumecast_models.record import LOOKBACK
from plumecast_models.windows import Windows

Conditions = Literal["observed", "degraded", "late"]
LATE_HOURS = 3
ERROR_MEMORY = 0.9  # correlation of a weather error from one hour to the next
# Standard deviation at leads 1 and 48: °C, %, m/s east, m/s north, share of radiation.
ERROR_SIZES = ((1.0, 2.0), (7.0, 12.0), (0.8, 1.3), (0.8, 1.3), (0.15, 0.30))
DISGUISE = {"temperature": 2.0, "humidity": 3.0, "wind_direction": 10.0, "pressure": 4.0}
DISGUISE_DAYS = 20
RAIN_SHIFT = 3  # hours, either way


@cache
def _error_filter(horizon: int) -> Tensor:
    """[variable, lead, lead]: turns white noise into errors of the right memory and size."""
    lead = torch.arange(horizon)
    memory = torch.linalg.cholesky(ERROR_MEMORY ** (lead[:, None] - lead).abs())
    grown = lead[:, None] / (HORIZON - 1)
    return torch.stack([(first + (last - first) * grown) * memory for first, last in ERROR_SIZES])


def degrade_weather(windows: Windows, strength: Tensor, random: Generator) -> Windows:
    """Adds forecast errors to the weather ahead, times each window's `strength`."""
    horizon = windows.horizon
    noise = torch.randn(len(ERROR_SIZES), horizon, len(strength), generator=random)
    warmer, wetter, east, north, brighter = _error_filter(horizon) @ noise * strength
    weather = torch.stack([windows.weather, windows.regional_weather])  # a model errs alike across a region
    ahead = dict(zip(WEATHER, weather[:, -horizon:].unbind(-1), strict=True))
    ahead["temperature"].add_(warmer)
    ahead["humidity"].add_(wetter).clamp_(0, 100)
    ahead["radiation"].mul_((1 + brighter).clamp(min=0))
    speed, angle = ahead["wind_speed"].nan_to_num(1), ahead["wind_direction"].nan_to_num().deg2rad()
    east, north = east + speed * angle.sin(), north + speed * angle.cos()
    ahead["wind_speed"].mul_(0).add_(torch.hypot(east, north))  # missing stays missing
    ahead["wind_direction"].mul_(0).add_(torch.atan2(east, north).rad2deg() % 360)
    shift = torch.randint(-RAIN_SHIFT, RAIN_SHIFT + 1, strength.shape, generator=random) * strength
    source = (torch.arange(horizon)[:, None] + shift.round().long()).clamp(0, horizon - 1)
    ahead["precipitation"].copy_(ahead["precipitation"].gather(1, source.expand(2, -1, -1)))
    return replace(windows, weather=weather[0], regional_weather=weather[1])


def delay_sensors(windows: Windows, own: Tensor, neighbours: Tensor) -> Windows:
    """Hides the last hours of measurements. Each count of hours broadcasts to [window, pollutant]."""
    age = torch.arange(LOOKBACK, 0, -1)[:, None, None]
    if windows.extras is not None:
        station = torch.atleast_1d(own).amin(-1, keepdim=True)
        windows = replace(windows, extras=windows.extras.masked_fill(age <= station, torch.nan))
    if nearby := windows.nearby:
        hidden = (age[-len(nearby.values) :] <= neighbours)[..., None]
        windows = replace(windows, nearby=nearby._replace(values=nearby.values.masked_fill(hidden, torch.nan)))
    return replace(
        windows,
        own=windows.own.masked_fill(age <= own, torch.nan),
        neighbours=windows.neighbours.masked_fill(age <= neighbours, torch.nan),
    )


def roughen(windows: Windows, weather_noise: float, random: Generator) -> Windows:
    """A random mix of all that goes wrong in service, for a training batch. It changes `windows`."""
    (count, pollutants), horizon = windows.own.shape[1:], windows.horizon

    def uniform(*shape: int) -> Tensor:
        return torch.rand(shape, generator=random)

    late = (uniform(count, 1) < 0.4) * (1 + 4 * uniform(count, 1)).floor()
    outage = (2 * LOOKBACK) ** uniform(count, 1)  # from an hour to past the whole window
    station_down = uniform(count, 1) < 0.05
    feed_down = station_down & (uniform(count, 1) < 0.3)
    analyser_down = uniform(count, pollutants) < 0.04
    windows = delay_sensors(windows, late + outage * (station_down | analyser_down), late + outage * feed_down)
    if nearby := windows.nearby:
        nearby.values.masked_fill_(uniform(*nearby.ids.shape, 1) < 0.05, torch.nan)

    windows = degrade_weather(windows, weather_noise * (2 * uniform(count) - 0.5).clamp(0, 1.2), random)
    known = torch.where(uniform(count) < 0.03, horizon * (1.5 * uniform(count) - 0.5), horizon)
    # A small offset in the weather and the date keeps a network from recognising the very days that it has seen.
    offset = torch.randn(count, len(WEATHER), generator=random) * torch.tensor(
        [DISGUISE.get(name, 0) for name in WEATHER]
    )
    for weather in (windows.weather, windows.regional_weather):
        weather.add_(offset)[-horizon:].masked_fill_((torch.arange(horizon)[:, None] >= known)[..., None], torch.nan)
    windows.calendar[..., DAY_OF_YEAR] += DISGUISE_DAYS * torch.randn(count, generator=random)
    return replace(windows, station=windows.station * (uniform(count) > 0.03))


def under(conditions: Conditions, windows: Windows, random: Generator) -> Windows:
    if conditions == "degraded":
        return degrade_weather(windows, torch.ones(len(windows.station)), random)
    return delay_sensors(windows, *torch.tensor([LATE_HOURS] * 2)) if conditions == "late" else windows
