import numpy as np
import pytest

from plumecast_core.interpolation import METHODS
from tests.support.driving import next_hour


def test_forecasts_between_stations(start_replay):
    jobs, api = start_replay(model="ff+history=2")
    own, other = (api.get(f"/v1/stations/{name}/forecast").json() for name in ("001", "002"))
    first, second = (np.array(each["pollutants"]["no2"]["value"]) for each in (own, other))

    def point(latitude, longitude, **more):
        return api.get("/v1/point", params={"latitude": latitude, "longitude": longitude, **more})

    for method in METHODS:
        reply = point(48.78, 9.18, method=method).json()
        assert (reply["method"], reply["time"], reply["stale"]) == (method, own["time"], False)
        assert reply["pollutants"]["no2"]["value"] == pytest.approx(first, abs=0.051)
        assert reply["pollutants"]["no2"]["leave_one_out_mae"] == pytest.approx(abs(first - second).mean(), abs=0.01)
        assert reply["pollutants"]["pm25"]["leave_one_out_mae"] is None  # one station
    assert point(48.79, 9.195).json()["pollutants"]["no2"]["value"] == pytest.approx((first + second) / 2, abs=0.06)
    assert set(point(48.6, 9.0).json()["pollutants"]) == {"pm10", "o3"}  # only the park is in reach
    refused = point(50, 9)
    assert (refused.status_code, refused.json()["detail"]) == (
        404,
        "The nearest station is 134.3 km away; forecasts reach 20 km from one.",
    )

    reply = api.get("/v1/field?pollutant=no2&lead=7&method=nearest&size=9")
    field = reply.json()
    assert (field["time"], np.shape(field["values"])) == (own["time"][6], (9, 9))
    assert (field["values"][0][0], field["values"][-1][-1]) == (first[6], second[6])
    assert field["latitudes"][0] < 48.78 < 48.80 < field["latitudes"][-1]
    assert api.get(reply.url, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    for wrong in ("size=129", "lead=49", "method=kriging"):
        assert api.get(f"/v1/field?pollutant=no2&{wrong}").status_code == 422
    assert point("nan", 9).status_code == 422

    next_hour(jobs)
    assert api.get(reply.url).json()["issued_at"] == own["time"][1]
    assert api.get(f"{reply.url}&issued_at={own['issued_at']}").json() == field
    assert point(48.78, 9.18, issued_at="2001-01-01T00:00Z").status_code == 404
