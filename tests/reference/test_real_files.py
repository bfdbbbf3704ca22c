"""Agency exports, recorded replies and real records."""

import json
from datetime import UTC, datetime

import polars as pl
import pytest
import yaml

from plumecast_core.files.folder import read_folder
from plumecast_workers.feeds import eea, open_meteo, openaq, places, uba
from plumecast_workers.feeds.feed import Outcome
from tests.support.driving import next_hour, plumecast


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def imported(file, *options):
    (report,) = plumecast("import", file, *options, "--json").json["files"]
    plumecast("export", "--out", "out.parquet")
    return report, pl.read_parquet("out.parquet")


def test_the_uba_export_across_both_clock_changes(reference):
    file = reference / "feeds/exports/uba-airquality-DENW095-2022.csv"
    report, frame = imported(file)
    assert frame.columns == ["station", "time", "no2", "o3"]  # its PM columns are running means
    assert report["rows"] == 240
    assert sum("running" in cause for cause in report["skipped_columns"].values()) == 2
    lines = [line.split(";") for line in file.read_text("utf-8-sig").splitlines()]
    labels = ("2022-03-27 02:00", "2022-03-27 04:00", "2022-10-30 03:00")
    written = [float(line[4]) for line in lines if len(line) > 4 and line[1].strip("\"'") in labels]
    starts = [utc(f"2022-{day}T0{hour}:00") for day in ("03-27", "10-30") for hour in (0, 1)]
    assert frame.filter(pl.col("time").is_in(starts))["no2"].to_list() == written


def test_the_uk_air_export_brings_its_station(reference):
    _, frame = imported(reference / "feeds/exports/uk-air-dundee-no2-2024.csv")
    assert frame.row(0) == ("Dundee_Mains_Loan", utc("2024-01-01T00:00"), 15.90871)
    (station,) = plumecast("stations", "list", "--json").json
    assert (station["latitude"], station["timezone"]) == (56.475434, "Europe/London")


def test_the_edited_uk_air_file_once_its_clock_is_given(reference):
    file = reference / "feeds/exports/uk-air-hand-edited-2020.csv"
    _, frame = imported(file, "--station", "X", "--timezone", "UTC", "--dates", "dmy")
    expected = {
        "pm10": 19.575,
        "pm25": 16.156,
        "no": 133.9955,
        "no2": 69.24236,
        "temperature": 3.1,
        "wind_speed": 1.5,
        "wind_direction": 204.6,
    }
    assert frame.row(0, named=True) == {"station": "X", "time": utc("2020-01-01T00:00"), **expected}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("eea-airbase-FR04012-no2.txt", "a column for each hour"),
        ("madrid-horario-2018-09-19.csv", "a column for each hour"),
        ("taiwan-hsinchu-2021.csv", "a column for each hour"),
        ("ostluft-zurich-2013-01.csv", "A header of several rows"),
        ("uk-air-hand-edited-2020.csv", "Pass --station"),
    ],
)
def test_other_exports_are_refused_with_their_cause(reference, name, cause):
    assert cause in plumecast("import", reference / "feeds/exports" / name, ok=False).error


@pytest.fixture
def recorded(reference):
    def read(name):
        content = (reference / "feeds/replies" / name).read_bytes()
        if name.endswith(".yml"):
            return json.loads(yaml.safe_load(content)["http_interactions"][0]["response"]["body"]["string"])
        return json.loads(content) if name.endswith(".json") else content

    return read


def test_recorded_uba_reply(recorded):
    frame = uba.parse_measures(recorded("uba/measures-121-pm10-2026-11-13.json"))
    assert (frame.height, *frame.row(0)[:2]) == (12, utc("2026-11-12T23:00"), 12)


def test_recorded_open_meteo_replies(recorded):
    reply = recorded("open-meteo/archive-hourly.json")
    frame = open_meteo.parse_hourly(reply, {"temperature_2m": "temperature"}, Outcome())
    assert frame.row(0) == (utc("2022-12-29T09:00"), reply["hourly"]["temperature_2m"][0])
    reply = recorded("open-meteo/forecast-2022-old-names.json")
    frame = open_meteo.parse_hourly(reply, {"windspeed_10m": "wind_speed"}, Outcome())
    assert frame["wind_speed"][0] == pytest.approx(reply["hourly"]["windspeed_10m"][0] / 3.6)
    reply = recorded("open-meteo/air-quality-beijing.json")
    assert (
        open_meteo.parse_hourly(reply, {"carbon_monoxide": "co"}, Outcome())["co"].to_list()
        == reply["hourly"]["carbon_monoxide"]
    )


def test_recorded_geocoding_replies(recorded):
    class Client:
        def get(self, service, query):
            return recorded(f"open-meteo/geocoding-{query['name']}.json")

    place = places.place_named(Client(), "berlin", None)
    assert (place.country, place.subdivision, place.radius_km) == ("DE", "BE", 25)
    with pytest.raises(Exception, match="No town called"):
        places.place_named(Client(), "no-match", None)


def test_recorded_openaq_replies(recorded):
    station = openaq.parse_location(recorded("openaq/location-2178.json")["results"][0], "UTC", "DE", "BW")
    assert (station.id, station.timezone, station.country, station.credits[0].text) == (
        "openaq-2178",
        "America/Denver",
        "US",
        "AirNow",
    )
    locations = recorded("openaq/list_locations.yml")["results"]
    assert len({openaq.parse_location(each, "UTC", "US", None).id for each in locations}) == len(locations)
    (channel,) = openaq.parse_sensors(recorded("openaq/list_location_sensors_3.yml")["results"], "x", utc("2024-01-01"))
    assert (channel.address, channel.until) == ({"variable": "pm25"}, utc("2023-04-01T05:00"))
    assert openaq.parse_hours(recorded("openaq/hourly-2023.json")["results"]).row(1) == (
        utc("2023-10-16T13:00"),
        7.5,
        "µg/m³",
    )


def test_recorded_eea_replies(recorded):
    points = eea.parse_metadata(recorded("eea/metadata-malta.csv.zip"))
    assert points.row(0) == ("SPO-MT00003_00005_100", "MT00003", "Kordin Station", "pm10", 35.8804, 14.5111, False)
    assert eea.parse_urls(recorded("eea/parquet-urls-valletta.csv"))["spomt0000300005100"].endswith(
        "SPO-MT00003_00005_100.parquet"
    )


@pytest.mark.parametrize(("city", "stations"), [("madrid", 24), ("beijing", 12), ("london", 15)])
def test_a_real_network_replays(reference, start_replay, city, stations):
    jobs, api = start_replay(data=reference / "data" / city)
    hour = next_hour(jobs)
    frame = read_folder(reference / "data" / city).observations.filter(pl.col("time") < hour)
    forecasts = api.get("/v1/forecasts").json()
    assert len(forecasts) == stations
    for forecast in forecasts:
        own = frame.filter(station=forecast["station"])
        assert set(forecast["pollutants"]) == {
            name for name in ("pm10", "pm25", "no", "no2", "o3") if name in own and own[name].count()
        }
        assert all(
            0 <= low <= mid <= high
            for each in forecast["pollutants"].values()
            for low, mid, high in zip(each["lower"], each["value"], each["upper"], strict=True)
        )
