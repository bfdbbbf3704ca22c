"""An episode's course, on made-up probabilities and measurements."""

from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plumecast_core.alerts.episodes import Risk, Risks
from plumecast_core.alerts.rules import Rule
from plumecast_core.hours import HOUR
from plumecast_workers.alerts.following import Signal, step
from plumecast_workers.alerts.risks import measured_under
from tests.support.synthetic import STATIONS

START = datetime(2026, 7, 1, tzinfo=UTC)
RULE = Rule(pollutant="o3", level=180)
LOW = 90


def course(chances, measurements=None, rule=RULE, early=False):
    """The changes, by hour. A chance is a probability, None for no forecast, or "stale" for a stale one of 0."""
    values = np.r_[np.full(38, LOW), [LOW] * len(chances) if measurements is None else measurements].astype(float)
    entries, changes, forecast = [], [], None
    for number, chance in enumerate(chances):
        hour = START + number * HOUR
        seen = measured_under(rule, rule.level, values[number + 1 : number + 39], hour)
        if early and entries:  # a measurement is pushed before the hour's forecast is made
            entries = step(entries, [Signal(STATIONS[0], "r", rule, rule.level, forecast, seen)], hour).entries
            assert entries
        stale = chance == "stale"
        risk = Risk(
            level=180, probability=0 if stale else chance or 0, peak=170, peak_at=hour, stale=stale, input_age=0
        )
        forecast = (
            None if chance is None else Risks(station="001", issued_at=hour, model="m", book=1, rules={"r": risk})
        )
        after, ending = step(entries, [Signal(STATIONS[0], "r", rule, rule.level, forecast, seen)], hour)
        if bool(after) != bool(entries):
            changes.append((number, "raised" if after else ending))
        entries = after
    return changes


def test_an_episode_is_raised_at_the_probability_and_cleared_after_six_calm_hours():
    assert course([0.39, 0.4, 0.9, 0.2] + [0.19] * 8) == [(1, "raised"), (9, "cleared")]


def test_a_look_before_the_hours_forecast_neither_clears_nor_keeps_from_clearing():
    assert course([0.9] + [0] * 9, early=True) == [(0, "raised"), (7, "cleared")]


@given(st.lists(st.floats(0.2, 0.6), min_size=50, max_size=50))
def test_a_forecast_that_hovers_does_not_flap(chances):
    assert course([0.5, *chances]) == [(0, "raised")]


@pytest.mark.parametrize("lacking", [None, "stale"])
def test_a_missing_or_stale_forecast_never_clears(lacking):
    assert course([0.9] + [lacking] * 30 + [0] * 7) == [(0, "raised"), (36, "cleared")]
    assert course([0.9] + [lacking] * 60) == [(0, "raised"), (48, "expired")]


def test_a_measurement_alerts_with_no_model_and_clears_by_itself():
    assert course([None] * 14, [LOW, 181, 200] + [LOW] * 11) == [(1, "raised"), (9, "cleared")]
    assert course([None] * 3, [180] * 3) == []


def test_an_analyser_that_falls_silent_above_the_level_does_not_clear():
    assert course([0] * 60, [200] + [np.nan] * 59) == [(0, "raised"), (54, "expired")]


def test_a_rule_with_a_duration_waits_for_it():
    rule = Rule(pollutant="o3", level=180, running=3)
    assert course([0] * 7, [200, 200, LOW, 200, 200, 200, 200], rule) == [(5, "raised")]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0, 0, 0.3, 0.8, None, "stale"]),
            st.sampled_from([LOW] * 9 + [200, np.nan]),
            st.integers(1, 9),
        ),
        max_size=20,
    )
)
def test_nothing_clears_above_the_level_and_no_measured_exceedance_goes_unannounced(stretches):
    chances, values = ([each[part] for each in stretches for _ in range(each[2])] for part in (0, 1))
    changes = dict(course(chances, values))
    active, last = False, LOW
    for hour, value in enumerate(values):
        last = last if np.isnan(value) else value
        active = changes[hour] == "raised" if hour in changes else active
        assert active or value != 200
        assert changes.get(hour) != "cleared" or last == LOW
        assert changes.get(hour) != "raised" or value == 200 or chances[hour] == 0.8
