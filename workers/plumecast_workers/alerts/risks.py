"""What a forecast, and what the measurements, say under a rule."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

import numpy as np

from plumecast_core import uncertainty
from plumecast_core.alerts.episodes import Exceedance, Risk
from plumecast_core.alerts.rules import Rule
from plumecast_core.hours import HOUR
from plumecast_core.indices import Values, running_mean
from plumecast_core.results import HOURS_BEFORE, SILENT_HOURS, Forecast


class Assessor:
    """Of one model's forecasts."""

    def __init__(self, trajectories: Mapping[str, np.ndarray]) -> None:
        self._errors = trajectories
        # No error at all, and each lead's worst. On most days not even that path reaches a level.
        self._bounds = {name: np.stack([0 * each[0], each.max(0)]) for name, each in trajectories.items()}

    def risks(self, forecast: Forecast, rules: Mapping[str, tuple[Rule, float]]) -> dict[str, Risk]:
        return {
            name: self._risk(forecast, rule, level)
            for name, (rule, level) in rules.items()
            if rule.pollutant in forecast.pollutants
        }

    def _risk(self, forecast: Forecast, rule: Rule, level: float) -> Risk:
        name, first = rule.pollutant, forecast.issued_at + (rule.leads[0] - 1) * HOUR
        window = slice(HOURS_BEFORE + rule.leads[0] - 1, HOURS_BEFORE + rule.leads[1])
        bounds = uncertainty.paths(forecast, name, self._bounds[name])
        means = running_mean(bounds, rule.hours) if rule.hours > 1 else bounds
        median, worst = np.where(np.isnan(means[:1]) & np.isnan(means[0, window]).all(), bounds, means)[:, window]
        probability, onset, until, peak = 0.0, None, None, int(np.nanargmax(median))
        if (worst > level).any():
            held = rule.event(level).holds(uncertainty.paths(forecast, name, self._errors[name]))[:, window]
            if probability := float(held.any(1).mean()):
                # From when it has begun, and until when it goes on, on half as many paths as would warn.
                # The likeliest peak always lies between the two.
                share = min(probability, rule.probability) / 2
                begun, lasting = (np.logical_or.accumulate(each, 1).mean(0) >= share for each in (held, held[:, ::-1]))
                onset = first + min(int(begun.argmax()) - rule.running + 1, peak) * HOUR
                until = first + max(len(lasting) - int(lasting.argmax()), peak + 1) * HOUR
        return Risk(
            level=level,
            probability=round(probability, 3),
            peak=round(float(median[peak]), 1),
            peak_at=first + peak * HOUR,
            onset=onset,
            until=until,
            stale=forecast.is_silent(name) or bool(forecast.stale_reasons()),
            input_age=forecast.input_age[forecast.pollutants.index(name)],
        )


class Measured(NamedTuple):
    exceedance: Exceedance | None  # in the last SILENT_HOURS
    above: bool  # the last value or the last mean, however old
    recent: bool


def measured_under(rule: Rule, level: float, values: Values, hour: datetime) -> Measured:
    """`values` are the hours before `hour`."""
    known = np.flatnonzero(values == values)
    recent = bool(len(known)) and len(values) - 1 - int(known[-1]) <= SILENT_HOURS
    if not (values > level).any():
        return Measured(None, False, recent)
    means, start = running_mean(values, rule.hours), hour - len(values) * HOUR
    above = bool(values[known[-1]] > level or means[known[-1]] > level)
    # A mean outlasts the last measurement by some hours, which are not yet known to have been above.
    held = [each for each in np.flatnonzero(rule.event(level).holds(values)).tolist() if each <= known[-1]]
    if not held or len(values) - 1 - held[-1] > SILENT_HOURS:
        return Measured(None, above, recent)
    held = [each for each in held if each >= len(values) - 1 - SILENT_HOURS]
    peak = max(held, key=means.__getitem__)
    exceedance = Exceedance(
        onset=start + (held[0] - rule.running + 1) * HOUR,
        until=start + (held[-1] + 1) * HOUR,
        peak=round(float(means[peak]), 1),
        peak_at=start + peak * HOUR,
    )
    return Measured(exceedance, above, recent)
