"""One output of a stored explanation, as the API sends it."""

import numpy as np

from plumecast_core.forecast_reply import listed, rounded, stamps
from plumecast_core.hours import HORIZON, HOUR, stamp
from plumecast_core.replies import Contribution, ExplanationReply, Hourly, Reply
from plumecast_core.results import Explanation
from plumecast_core.sentence import measured_as, summary
from plumecast_core.variables import CONCENTRATION, VARIABLES

_CALENDAR_UNITS = {
    "hour": "local hour",
    "weekday": "1 = Monday, 8 = holiday",
    "season": "month",
    "year": "year",
}


class SelectionMask(Reply):
    variables: list[str]
    hours: list[int]
    """Counted from the issue: 0 is the first lead."""
    mask: list[list[float | None]]
    """For each variable and hour, the share of its features that is selected. Null where it is no input."""


def selection_reply(variables: list[str], mask: np.ndarray) -> SelectionMask:
    """`mask` is [hour, variable], up to the last lead."""
    hours = list(range(HORIZON - len(mask), HORIZON))
    return {"variables": variables, "hours": hours, "mask": [listed(row) for row in rounded(mask.T, 2)]}


def explanation_reply(explanation: Explanation, pollutant: str, lead: int | None, replay: bool) -> ExplanationReply:
    """`lead` is 1 to 48, or None for the peak."""
    index = explanation.pollutants.index(pollutant)
    peak = int(explanation.value[:, index].argmax()) + 1
    lead = lead or peak
    inputs = dict(zip(explanation.variables, rounded(explanation.inputs).T, strict=True))
    shares = rounded(explanation.contributions[lead - 1, index], 2).tolist()
    contributions: list[Contribution] = []
    for (variable, period), share in zip(explanation.groups, shares, strict=True):
        series = inputs.get(variable, np.empty(0))
        series = series[:-HORIZON] if period == "past" else series[-HORIZON:][lead - 1 : lead]
        known = series[series == series]
        if variable not in ("correction", "clipping") or share:
            given = float(known[-1]) if len(known) else None
            contributions.append(
                {
                    "variable": variable,
                    "period": period,
                    "value": share,
                    "input": given,
                    "unit": _unit(variable),
                }
            )
    contributions.sort(key=lambda contribution: -abs(contribution["value"]))
    value = float(rounded(explanation.value[lead - 1, index]))
    baseline = float(rounded(explanation.baseline[index], 2))
    return {
        "station": explanation.station,
        "issued_at": stamp(explanation.issued_at),
        "model": explanation.model,
        "replay": replay,
        "pollutant": pollutant,
        "lead": lead,
        "time": stamp(explanation.issued_at + (lead - 1) * HOUR),
        "units": CONCENTRATION,
        "value": value,
        "baseline": baseline,
        "remainder": round(value - baseline - sum(shares), 2) + 0.0,
        "method": explanation.method,
        "summary": summary(
            value, baseline, contributions, inputs, lead, explanation.usual, explanation.method != "saliency"
        ),
        "contributions": contributions,
        "hourly": _hourly(explanation, index) if lead == peak else None,
    }


def _unit(variable: str) -> str | None:
    measured = VARIABLES.get(measured_as(variable))
    return measured.unit if measured else _CALENDAR_UNITS.get(variable)


def _hourly(explanation: Explanation, index: int) -> Hourly:
    hours = len(explanation.inputs)
    shares, inputs = rounded(explanation.hourly[index], 3).T, rounded(explanation.inputs).T
    earlier = rounded(explanation.earlier[index], 3).tolist()
    return {
        "time": stamps(explanation.issued_at - (hours - HORIZON) * HOUR, hours),
        "variables": [
            {
                "variable": variable,
                "unit": _unit(variable),
                "earlier": earlier[column],
                "value": shares[column].tolist(),
                "input": listed(inputs[column]),
            }
            for column, variable in enumerate(explanation.variables)
        ],
    }
