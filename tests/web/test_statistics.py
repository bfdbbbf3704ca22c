import numpy as np
import pytest
from scipy import signal

from plumecast_core.stations import distance_km
from plumecast_service.run_maps import maps
from plumecast_workers.workbench import spatial
from plumecast_workers.workbench.exploring import autocorrelation, correlation

PLACES = np.random.default_rng(0).uniform(0, 0.2, (40, 2))


def test_autocorrelation_finds_an_ar1_through_gaps_and_station_offsets():
    random = np.random.default_rng(1)
    series = signal.lfilter([1], [1, -0.9], random.normal(size=(4, 20_000))) + 50 * np.arange(4)[:, None]
    series[random.random(series.shape) < 0.3] = series[3] = np.nan
    assert autocorrelation(series)[:25] == pytest.approx(0.9 ** np.arange(25), abs=0.04)
    assert np.isnan(autocorrelation(np.ones((1, 500)))).all()


def test_a_correlation_needs_enough_pairs_that_vary():
    line = np.arange(100.0)
    assert correlation(line, np.where(line % 2, -line, np.nan)) == -1
    assert correlation(line, np.where(line < 10, line, np.nan)) is None
    assert correlation(line, np.ones(100)) is None


def test_moran_agrees_with_its_definition_and_lisa_finds_a_gradient():
    values = PLACES[:, 1] + np.random.default_rng(2).normal(0, 0.01, 40)
    values[5] = np.nan
    found, known = spatial.Neighbourhood(PLACES).autocorrelation(values), np.isfinite(values)
    places, z = PLACES[known], values[known] - values[known].mean()
    nearest = distance_km(places[:, :1], places[:, 1:], *places.T).argsort(1)[:, 1:5]
    assert found["moran"] == pytest.approx(z @ z[nearest].mean(1) / (z @ z), abs=0.001)
    assert found["p_value"] < 0.001
    clusters = np.array(found["clusters"])
    assert clusters[5] is None
    assert clusters[np.nanargmax(values)] == "high-high"
    assert clusters[np.nanargmin(values)] == "low-low"


def test_spatial_statistics_say_why_there_are_none(monkeypatch):
    assert spatial.Neighbourhood(PLACES).autocorrelation(np.ones(40)) is None
    assert "at least 7 stations" in spatial.problem(6)
    monkeypatch.setattr(spatial, "find_spec", lambda name: None)
    assert "[studies]" in spatial.problem(40)
    assert spatial.Neighbourhood(PLACES).autocorrelation(PLACES[:, 0]) is None


def test_the_error_field_is_signed_and_rests_on_measured_stations_alone():
    frames = {
        "stations": ["a", "b", "silent"],
        "places": [(0, 0), (0, 0.05), (0.05, 0)],
        "time": ["first", "second"],
        "forecast": [[10, 20, 900], [30, 20, 900]],
        "measured": [[15, 25, None], [None, None, None]],
        "residuals": [None, None],
    }
    first, second = (maps(frames, lead, "idw")["layers"] for lead in (1, 2))
    assert first["error"]["at_stations"] == [-5, -5, None]
    assert {value for row in first["error"]["values"] for value in row} - {None} == {-5}
    assert first["spread"]["at_stations"] == [10, 0, 0]
    assert {value for row in second["measured"]["values"] for value in row} == {None}
