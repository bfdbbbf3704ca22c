from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plumecast_core import indices
from plumecast_core.summaries import summaries

PM25, PM10, O3_8H, O3_1H, NO2 = indices.US_SCALES
ISSUE = datetime(2026, 7, 1, 10, tzinfo=UTC)  # noon in Berlin


def test_pm25_follows_the_2024_breakpoints_and_goes_past_500():
    assert indices.us_aqi(PM25, [9.05, 9.1, 35.45, 35.5, 325.4, 500]).tolist() == [50, 51, 100, 101, 500, 848]


@pytest.mark.parametrize(
    ("scale", "native", "expected"),
    [
        (PM10, 154.9, 100),
        (PM10, 155, 101),
        (O3_8H, 70, 100),
        (O3_8H, 71, 101),
        (O3_8H, 300, 300),
        (O3_1H, 125, 101),
        (NO2, 53, 50),
        (NO2, 361, 151),
    ],
)
def test_us_breakpoints(scale, native, expected):
    assert indices.us_aqi(scale, native * scale.step) == expected


def test_one_hour_ozone_counts_only_from_125_ppb():
    assert np.isnan(indices.us_aqi(O3_1H, 124 * O3_1H.step))


@given(st.sampled_from(indices.US_SCALES), st.floats(250, 3000), st.floats(0, 500))
def test_worse_air_never_has_a_lower_aqi(scale, value, more):
    assert indices.us_aqi(scale, value) <= indices.us_aqi(scale, value + more)


def test_a_value_on_a_european_limit_has_the_lower_level():
    assert indices.european_level("pm25", [0, 5, 5.1, 50, 140, 140.1]).tolist() == [1, 1, 2, 3, 5, 6]


@given(st.lists(st.one_of(st.floats(0, 500), st.just(np.nan)), min_size=9, max_size=30))
def test_a_running_mean_needs_six_of_eight_hours(values):
    windows = [
        [value for value in values[max(end - 8, 0) : end] if value == value] for end in range(1, len(values) + 1)
    ]
    expected = [sum(window) / len(window) if len(window) >= 6 else np.nan for window in windows]
    assert indices.running_mean(np.array(values), 8) == pytest.approx(expected, nan_ok=True, abs=1e-9)


def test_means_join_measured_hours_to_forecast_ones():
    both, days = summaries({"pm25": np.array([60.0] * 32 + [4.0] * 48), "no": np.zeros(80)}, ISSUE, "Europe/Berlin")
    assert both["european"]["value"][0] == 1  # hourly, so already good
    assert both["us"]["value"][0] == 152  # (23 × 60 + 4) / 24 = 57.6
    assert both["us"]["value"][23] == 22
    assert [(day["date"], day["hours"], day["pollutants"]["pm25"]["mean"]) for day in days] == [
        ("2026-07-01", 24, 32),
        ("2026-07-02", 24, 4),
        ("2026-07-03", 12, None),
    ]
    assert (days[0]["european"]["category"], days[0]["us"]["value"], days[2]["us"]) == ("Poor", 94, None)


def test_the_pollutant_furthest_into_its_band_dominates():
    both, _ = summaries({"pm10": np.full(80, 50.0), "no2": np.full(80, 59.0)}, ISSUE, "UTC")
    assert (both["european"]["value"][0], both["european"]["dominant"][0]) == (3, "no2")


def test_a_day_of_25_hours_and_a_station_with_only_no():
    both, days = summaries({"no": np.ones(80)}, datetime(2026, 10, 25, 22, tzinfo=UTC), "Europe/Berlin")
    assert (days[0]["date"], days[0]["hours"], days[0]["european"]) == ("2026-10-25", 25, None)
    assert both["us"]["value"] == [None] * 48
