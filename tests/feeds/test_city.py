"""From nothing to live forecasts."""

import tomllib
from datetime import UTC, datetime

import polars as pl
import pytest
from starlette.testclient import TestClient

from plumecast_core.deployment import open_deployment
from plumecast_core.hours import HOUR, floor_hour, stamp
from plumecast_core.settings import load_settings
from plumecast_service.app import create_app
from plumecast_workers.jobs import Jobs
from tests.support import synthetic
from tests.support.driving import Clock, next_hour, plumecast, run_due, running
from tests.support.servers import free_port

SMALL = {"backfill_years": 0.1, "steps": 5, "units": 8, "members": 1}


@pytest.fixture
def clock():
    """Real processes take part, so these tests start from the real time."""
    return Clock(datetime.now(UTC))


@pytest.fixture
def set_up(world, monkeypatch):
    monkeypatch.setattr("plumecast_cli.processes.run_everything", lambda deployment: None)
    return lambda *arguments, **options: plumecast("up", *arguments, **options)


def restarted(clock, **settings):
    """The service as plain `plumecast up` finds it, on the test's clock."""
    deployment = open_deployment(load_settings(**SMALL, poll_minute=0, **settings), clock)
    return Jobs(deployment), TestClient(create_app(deployment))


@pytest.mark.parametrize(
    ("sources", "station", "credit"),
    [
        (None, "DEBW013", "Umweltbundesamt"),
        ('["eea"]', "DEBW013", "European"),
        ('["openaq"]', "openaq-0", "State agency"),
    ],
)
def test_up_city_goes_from_discovery_to_explained_forecasts_and_polls_on(world, clock, sources, station, credit):
    port = free_port()
    with running("up", "--city", "Stuttgart", "--port", port, sources=sources, poll_minute=0, **SMALL) as up:
        explanation = up.get(port, f"/v1/stations/{station}/explanation?pollutant=o3").json()
        assert up.interrupt() == 0
        assert station in up.output
        assert "Backfilling weather-archive" in up.output
    assert explanation["replay"] is False
    assert "temperature" in {each["variable"] for each in explanation["contributions"]}

    clock.now = datetime.now(UTC)
    jobs, api = restarted(clock)
    for _ in range(2):
        hour = next_hour(jobs)
        forecast = api.get(f"/v1/stations/{station}/forecast").json()
        assert (forecast["issued_at"], forecast["stale"]) == (stamp(hour), False)
        assert forecast["pollutants"]["o3"]["input_age_hours"] == world.delay
        assert api.get(f"/v1/stations/{station}/explanation?pollutant=o3").json()["issued_at"] == stamp(hour)
    assert all(name in str(forecast["credits"]) for name in (credit, "Open-Meteo"))
    [problem] = api.get("/healthz").json()["problems"]
    assert problem.startswith("No scheduler is running")  # the test has taken its place


def test_what_was_chosen_is_written_down_and_edits_are_kept(set_up, tmp_path):
    set_up("--city", "stuttgart")
    file = tmp_path / "home/plumecast.toml"
    written = tomllib.loads(file.read_text())
    assert written["sources"] == ["uba", "eea"]
    assert (written["place"]["subdivision"], written["place"]["radius_km"]) == ("BW", 15)
    file.write_text(edited := file.read_text().replace("radius_km = 15.0", "radius_km = 9  # the basin"))
    set_up("--city", "Stuttgart")
    assert file.read_text() == edited
    assert "already holds Stuttgart" in set_up("--city", "Berlin", ok=False).error
    assert file.read_text() == edited


def test_near_a_point(set_up):
    assert "DEBW118" in (found := set_up("--near", "48.788,9.19", "--radius", 1).out)
    assert "DEBW013" not in found
    assert load_settings().place.country == "DE"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--city", "Springfield"], "Springfield, Illinois, United States: --near 39.8,-89.64"),
        (["--city", "Atlantis"], "No town called 'Atlantis'"),
        (["--near", "50,7"], "Try a larger --radius"),
        (["--near", "north"], "is not LAT,LON"),
        (["--city", "Stuttgart, Arkansas"], "Set PLUMECAST_OPENAQ__KEY"),
    ],
)
def test_a_place_that_cannot_be_set_up_says_why_and_leaves_no_settings(
    set_up, monkeypatch, tmp_path, arguments, message
):
    monkeypatch.delenv("PLUMECAST_OPENAQ__KEY")
    assert message in set_up(*arguments, ok=False).error
    assert not (tmp_path / "home/plumecast.toml").exists()


def test_feeds_check_shows_each_reply_and_backfill_reads_again(set_up, world, clock):
    set_up("--city", "Stuttgart")
    world.faults["/air_quality/"] = [(400, {}, {"error": True, "reason": "No data here"})]
    checks = {each["feed"]: each for each in plumecast("feeds", "check", "--json", ok=False).json}
    assert [name for name, each in checks.items() if each["problems"]] == ["cams"]
    assert "No data here" in checks["cams"]["calls"][0]["excerpt"]
    assert checks["uba"]["rows"][-1]["pm10"] > 0
    assert plumecast("export", "--out", "none.csv", ok=False).error == "Error: There is nothing to export."

    start = floor_hour(clock()) - 100 * HOUR
    period = "--from", stamp(start), "--to", stamp(start + 10 * HOUR), "--feed", "uba", "--json"
    assert [plumecast("backfill", *period).json["uba"]["stored"] for _ in range(2)] == [60, 0]


def test_a_city_with_only_its_own_sensors(world, clock, tmp_path):
    hour = floor_hour(clock())
    record = synthetic.observations(hour - 500 * HOUR, 502).select("station", "time", "no2", "o3")
    plumecast("import", synthetic.write_folder(tmp_path / "own", record.filter(pl.col("time") < hour)))
    key = plumecast("keys", "create", "logger").out.strip()
    (drop := tmp_path / "drop").mkdir()
    (drop / "broken.csv").write_text("nonsense")
    jobs, api = restarted(clock, sources=["csv"], csv={"location": str(drop)})
    run_due(jobs)
    assert world.asked("/archive/")
    for _ in range(2):
        ended = record.filter(time=hour)
        clock.now += HOUR
        ended.filter(station="002").write_csv(drop / f"{hour:%H}.csv")
        assert (
            api.post(
                "/v1/observations", content=ended.filter(station="001").write_json(), headers={"X-API-Key": key}
            ).json()["stored"]
            == 2
        )
        hour = run_due(jobs)
    forecasts = api.get("/v1/forecasts").json()
    assert [min(each["input_age_hours"] for each in forecast["pollutants"].values()) for forecast in forecasts] == [
        0,
        0,
        2,
    ]
    assert len(forecasts[0]["weather"]) == 7
    assert api.get("/v1/stations/002/explanation?pollutant=no2").json()["issued_at"] == stamp(hour)
    assert "broken.csv" in api.get("/healthz").json()["problems"][0]


def test_a_polled_url_is_read_when_it_changes(live, world, clock):
    hour = floor_hour(clock()) - 2 * HOUR
    city = live("csv", csv={"location": f"{world.url}/file/latest.csv?token=abc", "timezone": "UTC", "station": "A"})
    for value in (5, 5, 7):
        world.files["latest.csv"] = f"time;NO2\n{hour:%d.%m.%Y %H:%M};{value},5\n".encode()
        city.ingest.poll()
        assert city.values("A", "no2") == {hour: value + 0.5}
