import json
import re

import numpy as np
import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_live
from plumecast_core.errors import PlumecastError
from plumecast_core.hours import HOUR
from plumecast_core.settings import Settings, load_settings
from plumecast_core.store import issues
from plumecast_service.app import create_app
from plumecast_service.routes.network import station_hours
from plumecast_service.routes.pages import WEB


def client(**web):
    return TestClient(create_app(open_live(Settings(web=web))))


def test_the_network_agrees_with_each_stations_forecast(town):
    worst, ozone = town.get("v1/network"), town.get("v1/network", pollutant="o3")
    forecasts = {each["station"]: each for each in town.get("v1/forecasts")}
    assert [row["station"] for row in worst["stations"]] == list(forecasts)
    for row in worst["stations"]:
        forecast = forecasts[row["station"]]
        assert worst["time"] == forecast["time"]
        assert row["level"] == forecast["indices"]["european"]["value"]
        assert row["pollutant"] == forecast["indices"]["european"]["dominant"]
        assert row["value"] == [
            forecast["pollutants"][name]["value"][hour] for hour, name in enumerate(row["pollutant"])
        ]
    assert {row["station"]: row["value"] for row in ozone["stations"]} == {
        name: each["pollutants"]["o3"]["value"] for name, each in forecasts.items() if name != "s 9"
    }
    assert set(town.get("v1/network", pollutant="no")["stations"][0]["level"]) == {None}


def test_an_old_forecast_keeps_its_own_hours_on_the_networks_axis(town):
    now, _ = town.jobs.due()
    with town.jobs.store.read() as db:
        old = issues.forecasts.get(db, "s 1", now - 3 * HOUR)
    (row,) = station_hours([old], "no2", now, now)
    assert row["stale"]
    assert row["value"][:45] == pytest.approx(old.value[3:, old.pollutants.index("no2")], abs=0.051)
    assert row["value"][45:] == row["level"][45:] == row["pollutant"][45:] == [None] * 3
    (ended,) = station_hours([old], None, now + 60 * HOUR, now + 60 * HOUR)
    assert set(ended["value"]) == {None}


def test_the_shading_is_the_worst_pollutant_and_follows_the_stations(town):
    def shading(**query):
        return np.array(town.get("v1/network/shading", lead=9, **query)["values"], float)

    each = {name: shading(pollutant=name) for name in ("pm25", "pm10", "no2", "o3")}
    assert np.array_equal(shading(), np.fmax.reduce(list(each.values())), equal_nan=True)
    at_stations = [row["severity"][8] for row in town.get("v1/network", pollutant="no2")["stations"]]
    assert [np.nanmin(each["no2"]), np.nanmax(each["no2"])] == pytest.approx(
        [min(at_stations), max(at_stations)], abs=0.05
    )
    assert np.nanmean(each["no2"][:, :30]) < np.nanmean(each["no2"][:, -30:])  # worse toward the east


def test_past_forecasts_are_those_that_were_issued(town):
    past = town.get("v1/stations/s 1/past-forecasts", pollutant="no2", lead=2, days=1)
    assert len(past["time"]) == 24
    assert np.flatnonzero([value is not None for value in past["value"]]).tolist() == [22, 23]
    issued = town.get("v1/stations/s 1/forecast", issued_at=past["time"][22])
    assert issued["time"][1] == past["time"][23]
    assert [past[name][23] for name in ("lower", "value", "upper")] == [
        issued["pollutants"]["no2"][name][1] for name in ("lower", "value", "upper")
    ]


def test_only_the_card_may_be_framed_and_nothing_inline_runs():
    pages = client()
    dashboard, card = (pages.get(path).headers["content-security-policy"] for path in ("/", "/card"))
    assert dashboard.endswith("frame-ancestors 'self'")
    assert card.endswith("frame-ancestors *")
    assert dashboard.startswith("default-src 'none'")
    assert "unsafe" not in dashboard
    assert "http" not in dashboard


def test_assets_are_compressed_and_revalidated():
    pages = client()
    reply = pages.get("/assets/main.js")
    assert (reply.headers["content-encoding"], reply.content) == ("gzip", (WEB / "main.js").read_bytes())
    assert "content-encoding" not in pages.get("/assets/main.js", headers={"accept-encoding": "identity"}).headers
    assert pages.get("/assets/main.js", headers={"if-none-match": reply.headers["etag"]}).status_code == 304
    assert pages.get("/assets/%2e%2e/app.py").status_code == 404


def test_the_tile_host_alone_joins_the_policy(monkeypatch):
    policy = client(tiles="https://{s}.tiles.example/{z}/{x}/{y}.png?key=1").get("/").headers["content-security-policy"]
    assert "img-src 'self' data: https://*.tiles.example;" in policy
    for bad in ("https://a.example;script-src/{z}/{x}/{y}", "https://tiles.example/map.png", "//a.example/{z}/{x}/{y}"):
        monkeypatch.setenv("PLUMECAST_WEB__TILES", bad)
        with pytest.raises(PlumecastError, match=r"web\.tiles"):
            load_settings()


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"level.7": "x"}', "no entry 'level.7'"), ('{"level.1": 1}', "object of texts"), ("{", "web.wording")],
)
def test_a_faulty_translation_stops_the_start(tmp_path, content, cause):
    (tmp_path / "de.json").write_text(content)
    with pytest.raises(PlumecastError, match=cause):
        client(wording=tmp_path / "de.json")


def test_the_catalogue_has_what_the_pages_ask_for_and_no_more():
    source = "".join(file.read_text() for file in WEB.rglob("*.js") if "vendor" not in file.parts)
    catalogue = json.loads((WEB / "wording.json").read_text())
    assert set(re.findall(r'\bt\(\s*"([^"]+)"', source)) <= catalogue.keys()
    groups = tuple(
        re.findall(r"`([a-z.-]+\.)\$\{", source) + [f"{name}." for name in re.findall(r'named\("([a-z.-]+)"', source)]
    )
    assert [
        key for key in catalogue if f'"{key.removesuffix(".one")}"' not in source and not key.startswith(groups)
    ] == []
