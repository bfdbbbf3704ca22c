import numpy as np
import pytest

from plumecast_core.interpolation import METHODS, Grid, interpolate, leave_one_out_error, left_out

STATIONS = np.array([48.7, 9.1]) + 0.2 * np.random.default_rng(0).random((60, 2))


def slope(points):
    return 50 + 100 * (points[:, 0] - 48.7) + 40 * (points[:, 1] - 9.1)


@pytest.mark.parametrize("method", METHODS)
def test_a_station_gets_its_own_value_and_a_far_point_none(method):
    values = np.random.default_rng(1).uniform(0, 90, (60, 3))
    assert interpolate(method, STATIONS, values, STATIONS) == pytest.approx(values, abs=0.01)
    north = STATIONS[STATIONS[:, 0].argmax()]
    near, far = interpolate(method, STATIONS, values, north + np.array([[0.17, 0], [0.19, 0]]))
    assert np.isfinite(near).all()
    assert np.isnan(far).all()
    assert Grid.around(STATIONS, 30).filled(method, STATIONS, values).min() >= 0


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "places", [[[0, 0]], [[0, 0], [0, 0]], [[0, 0], [0, 0.1], [0, 0.2]], [[0, 179.95], [0, -179.95]]]
)
def test_one_station_two_in_one_place_a_line_and_the_date_line(method, places):
    stations = np.array(places, float)
    assert interpolate(method, stations, np.full(len(places), 7.0), stations + 0.04) == pytest.approx(7)


def test_inverse_distance_on_a_worked_example():
    stations, values = np.array([[0, 0], [0, 0.03]]), np.array([10.0, 60])
    assert interpolate("idw", stations, values, np.array([[0, 0.01]])) == pytest.approx(20)


def test_leaving_a_station_out_ranks_the_methods_on_a_smooth_field():
    errors = {method: leave_one_out_error(method, STATIONS, slope(STATIONS)) for method in METHODS}
    assert 0 < errors["linear"] < errors["nearest"] / 2
    assert errors["rbf"] < errors["idw"]
    assert leave_one_out_error("idw", STATIONS[:1], slope(STATIONS[:1])) is None


@pytest.mark.parametrize("method", METHODS)
def test_a_station_left_out_is_what_the_others_interpolate(method):
    stations, values = STATIONS[:20], np.random.default_rng(2).uniform(20, 90, 20)
    direct = [
        interpolate(method, np.delete(stations, row, 0), np.delete(values, row), stations[[row]])[0]
        for row in range(20)
    ]
    assert left_out(method, stations, values) == pytest.approx(direct, abs=0.05)
