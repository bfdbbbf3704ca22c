"""An explanation in one plain sentence. Each word about an input is read from that input's values."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from plumecast_core.hours import HORIZON
from plumecast_core.indices import Values
from plumecast_core.replies import Contribution
from plumecast_core.variables import VARIABLES

NEAR_USUAL = 0.1  # of the baseline
SECOND_CAUSE = 0.3  # of the first, to be named beside it
NOTABLE = 0.4  # standard deviations, for an input to be called high or low

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_DAY_PARTS = ("night",) * 5 + ("morning",) * 6 + ("midday",) * 3 + ("afternoon",) * 4 + ("evening",) * 5 + ("night",)
_SEASONS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_LOW_USUAL_HIGH = {
    "temperature": ("cool air", "the temperature", "warm air"),
    "humidity": ("dry air", "the humidity", "humid air"),
    "wind_speed": ("light wind", "wind", "strong wind"),
    "radiation": ("little sunshine", "the sunshine", "strong sunshine"),
    "pressure": ("low pressure", "the pressure", "high pressure"),
}
_FIXED = {
    "station": "this site's own pattern",
    "layout": "where the nearby stations lie",
    "gaps": "gaps in the data",
    "lead": "how far ahead the hour is",
    "year": "the long-term trend",
    "clipping": "the floor at zero",
    "correction": "the correction for recent errors",
}
_TOGETHER = {"wind_direction": "wind_speed", "weekday": "hour"}  # told as one cause
_CALENDAR = ("hour", "season")


def measured_as(variable: str) -> str:
    """An input's variable, wherever and whenever it was measured."""
    return variable.removesuffix("_nearby").removesuffix("_earlier")


def summary(
    value: float,
    baseline: float,
    contributions: Sequence[Contribution],
    inputs: Mapping[str, Values],
    lead: int,
    usual: Mapping[str, tuple[float, float]],
    signed: bool = True,
) -> str:
    """Without `signed`, contributions are sensitivities: they say what matters, but not in which direction."""
    causes: dict[str, float] = defaultdict(float)
    for each in contributions:
        variable = _TOGETHER.get(each["variable"], each["variable"])
        past = each["period"] == "past" and variable not in _CALENDAR
        # The day before the issue, or the hour explained.
        hours = slice(-HORIZON - 24, -HORIZON) if past else slice(lead - 1 - HORIZON, lead - HORIZON or None)
        causes[_phrase(variable, past, {name: series[hours] for name, series in inputs.items()}, usual)] += each[
            "value"
        ]

    ranked = sorted(causes, key=causes.__getitem__, reverse=value >= baseline or not signed)
    if not signed:
        return f"Most sensitive to {' and '.join(ranked[:2])}."
    if abs(value - baseline) <= NEAR_USUAL * baseline:
        up, down = max(causes, key=causes.__getitem__), min(causes, key=causes.__getitem__)
        if min(causes[up], -causes[down]) < NEAR_USUAL * baseline / 2:
            return "Near the usual level, with no strong cause either way."
        return f"Near the usual level: raised by {up}, lowered by {down}."
    named = ranked[:2] if causes[ranked[0]] and causes[ranked[1]] / causes[ranked[0]] >= SECOND_CAUSE else ranked[:1]
    return f"{'Above' if value > baseline else 'Below'} the usual level: mostly {' and '.join(named)}."


def _phrase(variable: str, past: bool, inputs: Mapping[str, Values], usual: Mapping[str, tuple[float, float]]) -> str:
    def known(name: str) -> Values:
        values = inputs.get(name, np.empty(0))
        return np.extract(values == values, values)

    def graded(name: str, words: Sequence[str]) -> str:
        level, spread = usual.get(measured_as(name), (0, np.inf))
        departure = (known(name).mean() - level) / spread if len(known(name)) else 0
        return words[1 + int(departure > NOTABLE) - int(departure < -NOTABLE)]

    if variable in _FIXED:
        return _FIXED[variable]
    if variable == "hour":
        day, part = known("weekday")[0], _DAY_PARTS[int(known("hour")[0])]
        return f"the {'holiday' if day == 8 else 'weekend' if day >= 6 else 'weekday'} {part}"
    if variable == "season":
        return f"the time of year ({_SEASONS[int(known('season')[0]) - 1]})"
    if variable == "precipitation":
        phrase = "the rain" if not len(known(variable)) else "rain" if known(variable).any() else "dry weather"
    elif variable in _LOW_USUAL_HIGH:
        phrase = graded(variable, _LOW_USUAL_HIGH[variable])
    else:
        label = VARIABLES[measured_as(variable)].label
        if variable.endswith("_earlier"):
            return f"{graded(variable, ('low ', '', 'high '))}{label} at this time in earlier years"
        where = "at nearby stations" if variable.endswith("_nearby") else "here"
        return f"{graded(variable, ('low ', '', 'high '))}recent {label} {where}"
    if variable == "wind_speed" and len(directions := known("wind_direction")):
        mean = np.exp(1j * np.radians(directions)).mean()
        if abs(mean) > 0.5:  # else it came from all round
            phrase += f" from the {_COMPASS[round(np.angle(mean) / (np.pi / 4)) % 8]}"
    return f"{phrase} in the past day" if past else phrase
