"""Each source's clock, units and quirks."""

from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from plumecast_core.feed_settings import OpenMeteo
from plumecast_core.files.options import FileOptions
from plumecast_core.files.table import Table
from plumecast_core.hours import HOUR, floor_hour
from plumecast_core.stations import Station
from plumecast_core.store import issues, observations, stations, weather_history
from plumecast_workers.feeds import eea, open_meteo, openaq, uba
from plumecast_workers.feeds.feed import Outcome
from plumecast_workers.records import training_record
from tests.support.driving import next_hour, run_due
from tests.support.stand_ins import KEY
from tests.support.synthetic import air

NOON = datetime(2026, 7, 1, 12, tzinfo=UTC)


def eea_file(path, starts, **columns):
    defaults = {"Value": 40.0, "Unit": "ug.m-3", "AggType": "hour", "Validity": 1, "Verification": 3}
    pl.DataFrame({"Start": pl.Series(starts).str.to_datetime()} | defaults | columns).write_parquet(path)
    return path.read_bytes()


def weather_reply(**columns):
    hourly = {"time": ["2026-07-01T13:00", "2026-07-01T14:00", "2026-07-01T15:00"], **columns}
    return {
        "timezone": "Europe/Berlin",
        "utc_offset_seconds": 3600,
        "hourly": hourly,
        "hourly_units": dict.fromkeys(columns, "°C"),
    }


def test_open_meteo_applies_one_offset_to_a_whole_series():
    frame = open_meteo.parse_hourly(
        weather_reply(temperature_2m=[20, 21, 22]), {"temperature_2m": "temperature"}, Outcome()
    )
    assert frame.row(0) == (NOON, 20)


def test_a_column_of_nulls_is_reported_and_a_single_gap_stays_a_gap():
    empty, outcome = "boundary_layer_height_previous_day1", Outcome()
    reply = weather_reply(temperature_2m=[20, None, 22], **{empty: [None] * 3})
    frame = open_meteo.parse_hourly(reply, {"temperature_2m": "temperature", empty: "mixing_height"}, outcome)
    assert frame.drop("time").to_dict(as_series=False) == {"temperature": [20, None, 22]}
    assert outcome.empty == {empty}


def test_a_variable_that_previous_runs_lack_is_left_out_of_training_and_serving(live, world):
    world.empty = {f"shortwave_radiation_previous_day{age}" for age in (1, 2, 3)}
    city = live("uba", weather=True)
    run_due(city.jobs)
    assert set(city.api.get("/healthz").json()["feeds"]["weather-previous-runs"]["empty"]) == world.empty
    variables = {
        each["variable"]
        for each in city.api.get("/v1/stations/DEBW013/explanation?pollutant=o3").json()["contributions"]
    }
    assert "temperature" in variables
    assert "radiation" not in variables


def test_uba_rows_out_of_order_and_the_hour_24():
    keys = {"2026-11-18 23:00:00": "2026-11-18 24:00:00", "2026-11-19 02:00:00": "", "2026-11-19 00:00:00": ""}
    frame = uba.parse_measures({"data": {"1": {start: [5, 2, 10, end, "1"] for start, end in keys.items()}}})
    assert frame["time"].sort().dt.strftime("%d %H").to_list() == ["18 22", "18 23", "19 01"]
    assert uba.parse_measures({"data": []}).is_empty()


def test_five_conventions_for_one_hour_agree(tmp_path):
    (tmp_path / "uba.csv").write_text(
        '"Station code";Date;"Ozone (O₃) One hour average in µg/m³"\nX;"\'2026-07-01 15:00\'";40\n'
    )
    (tmp_path / "uk.csv").write_text(
        "All Data GMT hour ending\nSite Name,,X\nDate,Time,Ozone,Status\n2026-07-01,13:00:00,40,V ugm-3\n"
    )
    period = {"datetimeFrom": {"utc": "2026-07-01T12:00:00Z"}, "datetimeTo": {"utc": "2026-07-01T13:00:00Z"}}
    frames = [
        eea.parse_file(eea_file(tmp_path / "eea", ["2026-07-01 13:00"]), eea.CLOCK),
        openaq.parse_hours([{"period": period, "value": 40, "parameter": {"units": "µg/m³"}}]),
        uba.parse_measures({"data": {"1": {"2026-07-01 13:00:00": [3, 2, 40, "2026-07-01 14:00:00", "1"]}}}),
    ]
    for name in ("uba.csv", "uk.csv"):
        with Table(tmp_path / name, FileOptions()) as table:
            frames.append(next(table.hours())[0])
    assert [frame["time"].item() for frame in frames] == [NOON] * 5


def test_eea_files_keep_valid_hourly_rows_and_follow_italys_clock(tmp_path):
    starts = ["2026-07-01 14:00", "2026-07-01 15:00", "2026-07-01 00:00"]
    content = eea_file(tmp_path / "eea", starts, Validity=[2, -1, 1], AggType=["hour", "hour", "day"])
    frame = eea.parse_file(content, eea.OTHER_CLOCKS["IT", eea.PROVISIONAL])
    assert frame.select("time", "value").rows() == [(NOON, 40), (NOON + HOUR, None)]


@pytest.mark.parametrize(
    ("source", "station"), [("uba", "DEBW013"), ("eea", "DEBW013"), ("openaq", "openaq-0"), ("sensorthings", "thing-0")]
)
def test_each_source_gives_the_true_values_at_the_true_hours(live, world, clock, monkeypatch, source, station):
    monkeypatch.setattr(openaq, "PAGE", 300)
    city = live(source, sensorthings={"url": f"{world.url}/sta/v1.1", "token": KEY})
    for job in ("cycle", "backfill"):
        city.jobs.run(job, floor_hour(clock()))
    assert len(city.stations()) == 2
    stored = city.values(station, "o3")
    assert len(stored) > 36 * 24
    assert stored == pytest.approx(world.measured("DEBW013", "o3", min(stored), clock()))
    assert city.api.get("/healthz").json()["problems"] == []


def test_ppm_and_ppb_are_converted_and_an_unknown_unit_is_refused_and_counted(live, world, clock):
    hour = floor_hour(clock()) - 2 * HOUR
    world.edits["DEBW013", "o3", hour] = 0.095 * 1995.3  # sent as 0.095 ppm
    world.edits["DEBW013", "no2", hour] = 95 * 1.9125  # sent as 95 ppb
    city = live("openaq")
    city.ingest.poll()
    assert round(city.values("openaq-0", "o3")[hour], 1) == 189.6
    assert round(city.values("openaq-0", "no2")[hour], 1) == 181.7

    world.units["o3"] = "particles/cm³"
    clock.now += 5 * HOUR
    city.ingest.poll()
    assert max(city.values("openaq-0", "o3")) == hour
    metrics = city.api.get("/metrics").text
    assert 'plumecast_feed_refused_values_total{feed="openaq",variable="o3"} 152.0' in metrics
    assert 'plumecast_measurement_age_seconds{pollutant="o3",station="openaq-0"} 22800.0' in metrics
    assert 'plumecast_measurement_age_seconds{pollutant="no2",station="openaq-0"} 4800.0' in metrics


def test_sentinels_are_missing_and_a_small_negative_is_kept_but_never_served(live, world, clock):
    hours = [floor_hour(clock()) - back * HOUR for back in range(6, 1, -1)]
    world.edits = {
        ("DEBW013", "pm10", hour): value for hour, value in zip(hours, [4, -1.8, -999, 9999, 5], strict=True)
    }
    city = live("uba")
    run_due(city.jobs)
    assert [city.values("DEBW013", "pm10").get(hour) for hour in hours] == [4, -1.8, None, None, 5]
    assert city.api.get("/v1/stations/DEBW013/observations").json()["values"]["pm10"][-6:-1] == [4, 0, None, None, 5]
    assert min(city.api.get("/v1/stations/DEBW013/forecast").json()["pollutants"]["pm10"]["lower"]) >= 0


def test_germany_takes_no_from_the_eea_by_station_code(live):
    city = live("uba", "eea")
    city.ingest.poll()
    station = city.stations()["DEBW013"]
    assert (station.name, station.pollutants) == ("Site DEBW013", ("pm10", "no", "no2", "o3"))
    assert {credit.text.split(",")[0] for credit in station.credits} == {
        "Umweltbundesamt",
        "European Environment Agency",
    }


def test_weather_is_stored_as_issued_and_training_gets_forecasts_of_the_right_lead(live, world, clock):
    city = live("uba", weather=True)
    hour = run_due(city.jobs)
    next_hour(city.jobs)
    truth = air([hour.timestamp() // 3600 + lead for lead in range(48)])
    with city.store.read() as db:
        first, second = issues.weather.between(db, hour, clock(), ["DEBW013"])
        record = training_record(db, clock())
        assert weather_history.read(db, ["DEBW013"], 0, record.start, hour).height == record.hour(hour)
    assert (first.start, second.start) == (hour, hour + HOUR)
    assert first.values[:48, 2] == pytest.approx(truth["wind_speed"])
    assert first.values[:48, 5] == pytest.approx(truth["radiation"])  # the source stamps it at the hour's end
    assert (record.weather_archive[:, 0, 200, 0] - record.weather[0, 200, 0]).tolist() == pytest.approx(
        [0.1, 0.2, 0.3], abs=1e-4
    )
    assert len(world.asked("/forecast/")) == 2  # both stations lie in one cell
    cams = city.api.get("/v1/stations/DEBW013/cams").json()
    assert cams["pollutants"]["o3"][:48] == truth["o3"].tolist()
    assert len(world.asked("/air_quality/")) == 1


def test_a_large_networks_first_backfill_fits_the_free_quota(live, world, clock):
    city = live(weather=True)
    network = [Station(f"s{n}", "", 48 + n % 10 / 8, 9 + n // 10 / 8, "UTC", "DE") for n in range(100)]
    with city.store.write() as db:
        stations.save(db, network)
        times = [floor_hour(clock()) - timedelta(days=days) for days in (3000, 1)]
        observations.append(db, pl.DataFrame({"station": "s0", "time": times, "o3": 1.0}), "import", clock())
    for feed in city.ingest.feeds:
        city.ingest.discover(feed, clock())
    with city.store.read() as db:
        backlog = city.ingest.backlog(db)
    calls = {
        (7 * len(feed.ages), tuple(read.channel.address["cell"]), read.start, read.end)
        for feed, reads in backlog.items()
        for read in reads
    }
    cost = sum(max(1, variables / 10 * max(1, ((end - start).days + 1) / 14)) for variables, _, start, end in calls)
    assert 1000 < cost < 5000


def test_the_paid_key_and_a_server_of_ones_own_change_the_hosts():
    assert (
        open_meteo.OpenMeteo(OpenMeteo(key="k"), None).url("archive")
        == "https://customer-archive-api.open-meteo.com/v1/archive"
    )
    assert (
        open_meteo.OpenMeteo(OpenMeteo(url="http://127.0.0.1:8080/"), None).url("previous_runs")
        == "http://127.0.0.1:8080/v1/forecast"
    )
