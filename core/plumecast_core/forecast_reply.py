"""A stored forecast as the API sends it."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

import numpy as np

from plumecast_core.hours import HORIZON, HOUR, hours_from, stamp, stamp_if
from plumecast_core.indices import Values
from plumecast_core.replies import ForecastReply
from plumecast_core.results import Forecast
from plumecast_core.stations import Station
from plumecast_core.summaries import summaries
from plumecast_core.variables import CONCENTRATION, VARIABLES, WEATHER

NEW_SITE_HOURS = 72
SHORT_HISTORY_HOURS = 180 * 24


def rounded(values: np.ndarray, digits: int = 1) -> Values:
    """As replies give them. Indices are taken from these, so they agree with the numbers beside them."""
    return np.asarray(values.astype(float).round(digits) + 0.0)  # no negative zero


def listed(values: Values) -> list[float | None]:
    return [value if value == value else None for value in values.tolist()]


@lru_cache(maxsize=64)
def stamps(start: datetime, count: int) -> list[str]:
    return [stamp(time) for time in hours_from(start, count)]


def forecast_reply(forecast: Forecast, station: Station, replay: bool) -> ForecastReply:
    names = forecast.pollutants
    value, lower, upper = (rounded(each).T for each in (forecast.value, forecast.lower, forecast.upper))
    joined = dict(zip(names, np.hstack([rounded(forecast.before).T, value]), strict=True))
    reasons = forecast.stale_reasons()
    indices, daily = summaries(joined, forecast.issued_at, station.timezone)
    weather = zip(WEATHER, rounded(forecast.weather).T, strict=True)
    return {
        "station": forecast.station,
        "issued_at": stamp(forecast.issued_at),
        "model": forecast.model,
        "stale": bool(reasons),
        "stale_reasons": reasons,
        "replay": replay,
        "units": CONCENTRATION,
        "timezone": station.timezone,
        "time": stamps(forecast.issued_at, HORIZON),
        "pollutants": {
            name: {
                "value": value[index].tolist(),
                "lower": lower[index].tolist(),
                "upper": upper[index].tolist(),
                "input_age_hours": forecast.input_age[index],
                "stale": forecast.is_silent(name),
                "training_hours": forecast.training_hours[index],
            }
            for index, name in enumerate(names)
        },
        "indices": indices,
        "daily": daily,
        "weather": {name: listed(values) for name, values in weather if not np.isnan(values).all()},
        "weather_issued_at": stamp_if(forecast.weather_issued_at),
        "notes": list(_notes(forecast)),
        "credits": [credit.reply() for credit in station.credits],
    }


def _notes(forecast: Forecast) -> Iterator[str]:
    labels = [VARIABLES[name].label for name in forecast.pollutants]
    for name, label, age in zip(forecast.pollutants, labels, forecast.input_age, strict=True):
        if forecast.is_silent(name):
            yield f"The station has sent no usable {label} for {'over a week' if age is None else f'{age} hours'}."
    hours = dict(zip(labels, forecast.training_hours, strict=True))
    if new := [label for label in labels if hours[label] < NEW_SITE_HOURS]:
        yield f"The model has not learnt this site's {', '.join(new)}: it rests on recent hours and the other stations."
    if short := [label for label in labels if NEW_SITE_HOURS <= hours[label] < SHORT_HISTORY_HOURS]:
        yield f"The model has only {min(map(hours.__getitem__, short)) // 24} days of this site's {', '.join(short)}."
    if forecast.weather_hours is None:
        yield "The model was trained without weather."
    elif forecast.weather_hours < HORIZON:
        yield f"There is a full weather forecast for {forecast.weather_hours} of the {HORIZON} hours."
    if forecast.weather_issued_at and (old := (forecast.issued_at - forecast.weather_issued_at) // HOUR) > 0:
        yield f"The weather forecast is {old} hour{'s' * (old > 1)} old."
