from dataclasses import replace

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from scipy.stats import false_discovery_control

from benchmarks.drift import false_alarms, seasonal
from plumecast_core.variables import POLLUTANTS
from plumecast_models.drift.distributions import against_reference, between_years
from plumecast_models.drift.network import judged, run_tests
from plumecast_models.drift.significance import discoveries

NO2, WEEK = POLLUTANTS.index("no2"), 168


def changed(record, rows, hours, change):
    values = record.pollutants.copy()
    values[rows, -hours:, NO2] = change(values[rows, -hours:, NO2])
    return replace(record, pollutants=values)


def flagged(record):
    return {
        (each["station"], each["scope"])
        for each in judged(run_tests(record).tests)
        if each["drifted"] and each["variable"] == "no2"
    }


@pytest.fixture(scope="module")
def city():
    """Eight stations that share most of their weather-driven swings."""
    random = np.random.default_rng(3)
    own, shared = seasonal(random, 0.9, 8, 2.3), seasonal(random, 0.95, 1, 2.3)
    return replace(own, pollutants=own.pollutants**0.2 * shared.pollutants**0.8)


@pytest.mark.parametrize("coefficient", [0.5, 0.9, 0.98])
def test_with_no_drift_few_p_values_are_small(coefficient):
    random = np.random.default_rng(0)
    shares = false_alarms(seasonal(random, coefficient) for _ in range(50))
    assert max(share for test, share in shares.items() if " " not in test) <= 0.07


def test_a_stationary_series_is_rarely_flagged_week_by_week_and_a_doubled_sensor_is():
    record = seasonal(np.random.default_rng(1), 0.9, 1, 3)
    weeks = [record.between(0, end) for end in range(60 * WEEK, record.hours, WEEK)]
    assert np.mean([any(each["drifted"] for each in judged(run_tests(week).tests)) for week in weeks]) <= 0.07
    assert flagged(changed(record, 0, 2 * WEEK, lambda values: 2 * values)) == {("s0", "unclear")}


def test_constant_gappy_and_empty_windows():
    dry, random = np.zeros((98, 24)), np.random.default_rng(0)
    assert {each.p_value for each in against_reference(dry[:14], [dry], "precipitation")[0].values()} == {1}
    gappy = np.where(random.random((14, 24)) < 0.2, np.nan, random.gamma(3, 9, (14, 24)))
    assert all(
        0 < each.p_value <= 1 for each in against_reference(gappy, [random.gamma(3, 9, (98, 24))], "no2")[0].values()
    )
    silent = changed(seasonal(random, 0.9, 1), 0, 3 * WEEK, lambda values: np.nan)
    rows = [each for each in judged(run_tests(silent).tests) if each["variable"] == "no2"]
    assert {(each["state"], each["p_value"], each["drifted"]) for each in rows} == {("not_enough_data", None, False)}


@given(st.integers(1, 12_000), st.floats(0, 1), st.sampled_from([0, 1e-3, 1, 30]), st.integers(0, 99))
def test_any_record_gives_finite_figures_or_says_that_it_is_too_little(hours, missing, scale, seed):
    random = np.random.default_rng(seed)
    record = seasonal(random, 0.9, 3, 1.4).between(0, hours)
    lost = random.random((3, hours // 50 + 1, 1)).repeat(50, 1)[:, :hours] < missing
    tested = run_tests(replace(record, pollutants=np.where(lost, np.nan, (record.pollutants * scale).round())))
    for each in judged(tested.tests):
        assert (each["state"] == "tested") == (each["p_value"] is not None)
        assert each["p_value"] is None or (0 < each["p_value"] <= 1 and np.isfinite(each["statistic"]))
    assert b"null" not in orjson.dumps(list(tested.distributions.values()))


def test_years_that_do_not_overlap_have_the_least_p_value_and_not_zero():
    year = np.random.default_rng(0).uniform(10, 20, (364, 24))
    [pair] = between_years({2020: year, 2021: year + 100}, "no2")["jensen_shannon"]
    assert (pair["p_value"], pair["statistic"]) == (0.005, 1)
    assert between_years({2020: year, 2021: year}, "no2")["mmd"] == [
        {"years": (2020, 2021), "statistic": 0, "p_value": 1}
    ]


def test_the_sizes_agree_with_independent_formulas():
    random, cycle = np.random.default_rng(0), np.sin(np.arange(24) / 24 * 2 * np.pi)
    recent, reference = random.normal(1, 2, (14, 24)) + np.roll(cycle, 3), random.normal(0, 2, (98, 24)) + cycle
    results, shown = against_reference(recent, [reference], "temperature")
    assert results["jensen_shannon"].statistic == pytest.approx(
        jensenshannon(shown["recent"], shown["reference"], 2) ** 2, abs=1e-3
    )
    assert results["pearson"].statistic == pytest.approx(np.corrcoef(recent.mean(0), reference.mean(0))[0, 1], abs=1e-4)
    width = 0.7 * np.ptp(np.quantile(reference, [0.25, 0.75]))

    def kernel(first, second):
        return np.exp(-0.5 * ((first.reshape(-1, 1) - second.ravel()) / width) ** 2).mean()

    exact = kernel(recent, recent) + kernel(reference, reference) - 2 * kernel(recent, reference)
    assert results["mmd"].statistic == pytest.approx(exact, rel=0.05)


@given(st.lists(st.floats(1e-6, 1).map(lambda p: p**3), min_size=1, max_size=60))
def test_equal_weights_give_benjamini_and_hochberg(p_values):
    found = discoveries(np.array(p_values), np.ones(len(p_values)), 0.05)
    assert found.tolist() == (false_discovery_control(p_values) <= 0.05).tolist()


def test_one_analyser_is_told_from_the_network_and_blames_no_neighbour(city):
    assert flagged(city) == set()
    assert flagged(changed(city, 2, 5 * 24, lambda values: 2 * values)) == {("s2", "station")}
    assert flagged(changed(city, 5, 20, lambda values: values[0])) == {("s5", "station")}
    assert flagged(changed(city, slice(None), 2 * WEEK, lambda values: 0.3 * values)) == {
        (f"s{n}", "network") for n in range(8)
    }
