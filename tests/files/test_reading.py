"""Tables as people save and type them."""

from datetime import UTC, datetime

import polars as pl
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from plumecast_core.errors import PlumecastError
from plumecast_core.files import sheet, table
from plumecast_core.files.headings import heading
from plumecast_core.files.options import FileOptions
from plumecast_core.hours import HOUR, hours_from

T = datetime(2024, 3, 13, 13, tzinfo=UTC)
CLEAN = [("007", T, 1200.5, 40.0), ("007", T + HOUR, 8.0, None)]


@pytest.fixture
def read(tmp_path):
    def reading(content, name="table.csv", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with table.Table(tmp_path / name, FileOptions(**options)) as opened:
            frame = pl.concat([hours for hours, _ in opened.hours()], how="diagonal")
        return frame.sort("station", "time").rows()

    return reading


@pytest.mark.parametrize(
    "content",
    [
        "station,time,no2,o3\n007,2024-03-13T13:00:00Z,1200.5,40\n007,2024-03-13T14:00:00Z,8,\n",
        "\ufeffMonthly report\r\n\r\nSTATION;Time (UTC);NO₂;Ozone (O₃)\r\n007;13.03.2024 13:00;1.200,5;40\r\n;;;\r\n007;13.03.2024 14:00;8;-\r\nTotal;;1208,5;40\r\n",
        'Site ID, Timestamp, NO2 [µg/m³], O3\n007, 3/13/2024 1:00 PM GMT, "1,200.5", 40\n007, 3/13/2024 2:00 PM GMT, 8, N/A\n'.encode(
            "cp1252"
        ),
        "station\tdate\thour\tno2\to3\n007\t13 Mar 2024\t15:00+01:00\t8\t-999\n007\t13 Mar 2024\t14:00+01:00\t1200.5\t40\n".encode(
            "utf-16"
        ),
        "location,datetime_to,parameter,value,unit\n007,2024-03-13T14:00Z,no2,1.2005,mg/m3\n007,2024-03-13T14:00Z,o3,40,ug.m-3\n007,2024-03-13T15:00Z,NO2,<16,µg/m³\n007,2024-03-13T15:00Z,benzene,1,ppb\n",
        "station,time,no2,o3\n,,mg/m3,µg/m³\n007,2024-03-13 13:00Z,1.2005,40\nstation,time,no2,o3\n007,2024-03-13 14:00Z,0.008,\n007,2024-03-13 14:00Z,0.008,\n",
    ],
)
def test_ways_to_write_the_same_table(read, content):
    assert read(content) == CLEAN


def test_excel_with_a_title_and_real_dates(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Nothing here")
        page = book.add_worksheet("Data")
        page.write_column(0, 0, ["Air quality", "", "Station", "007", "007"])
        page.write_row(2, 1, ["Date", "Time", "NO2", "O3"])
        for row, (_, time, *values) in enumerate(CLEAN, 3):
            page.write_datetime(row, 1, time.date(), book.add_format({"num_format": "dd/mm/yy"}))
            page.write_datetime(row, 2, time.time(), book.add_format({"num_format": "hh:mm"}))
            page.write_row(row, 3, values)
    assert read(None, "book.xlsx", timezone="UTC") == CLEAN


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("PM2.5", ("measured", "pm25", None)),
        ("pm2_5 (μg/m³)", ("measured", "pm25", "μg/m3")),
        ("o3_ppb", ("measured", "o3", "ppb")),
        ("ws", ("measured", "wind_speed", None)),
        ("Nitrogen dioxide (NO₂) One hour average in µg/m³", ("measured", "no2", "μg/m3")),
        ("PM10 particulate matter (Hourly measured)", ("measured", "pm10", None)),
        ("PM10 (24h mean)", ("mean", "pm10", None)),
        ("pm25_rolling", ("mean", "pm25", None)),
        ("O3 8-hour", ("mean", "o3", None)),
        ("Nitrogen oxides as nitrogen dioxide", (None, None, None)),
        ("Volatile PM10 (Hourly measured)", (None, None, None)),
        ("NOx", (None, None, None)),
        ("Station No", ("station", None, None)),
    ],
)
def test_headings(text, meaning):
    assert heading(text)[1:4] == meaning


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("time,no2\n2024-03-13 13:00,5", "has no zone. Pass --timezone"),
        ("time (UTC+1),no2\n2024-03-13 13:00,5", "has no zone"),
        ("time,no2\n01/02/2024 13:00Z,5", "01/02/2024 could be read two ways. Pass --dates"),
        ("time;no2\n2024-03-13T13:00Z;1,234", "'1,234' could be read two ways. Pass --decimal"),
        ("time,no2\n2024-03-13T13:00Z,5\n\n2024-03-13T14:00Z,five", "line 4: 'five' in column 'no2' is not a number"),
        ("time,no2\n2024-02-30T13:00Z,5", "line 2: '2024-02-30T13:00Z' is not a date and time"),
        ("time,no2\n2024-03-13T13:00Z,5\n,6", "line 3 has values but no date and time"),
        ("time,no2\n2024-03-13T13:00Z,5,6", "line 2 has more cells than the header's 2"),
        ("time,no2\n2024-03-13T13:00Z,5\n2024-03-13T13:00Z,6", "two values of no2 at 2024-03-13T13:00:00Z: 5 and 6"),
        ("time,no2,NO2\n2024-03-13T13:00Z,5,6", "both hold no2"),
        ("time,pm10 (ppb)\n2024-03-13T13:00Z,5", "'ppb' is not a unit of pm10"),
        ("time,o3 (furlongs)\n2024-03-13T13:00Z,5", "'furlongs' is not a unit of o3"),
        ("time,PM10 24h running mean\n2024-03-13T13:00Z,5", "only running or daily means"),
        ("date,pm10\n2024-03-13,5\n2024-03-14,6", "needs hourly values"),
        ("station,time,no2\n=cmd(),2024-03-13T13:00Z,5", "must begin with a letter or digit"),
        ("issued_at,time,pollutant,value\n2024-03-13T13:00Z,2024-03-13T13:00Z,o3,5", "holds forecasts"),
        ("time,no2\n", "a header but no rows"),
        ("", "is empty"),
    ],
)
def test_what_is_unclear_or_wrong_is_refused_with_its_cause(read, rows, message):
    with pytest.raises(PlumecastError) as error:
        read(rows, station="A")
    assert message in str(error.value)
    assert "table.csv" in str(error.value)


def test_options_settle_what_is_unclear(read):
    options = {
        "station": "A",
        "timezone": "Europe/Berlin",
        "dates": "mdy",
        "decimal": "comma",
        "stamps": "end",
        "units": {"o3": "ppm"},
    }
    assert read("time;o3\n07/01/2026 15:00;0,095", **options) == [("A", datetime(2026, 7, 1, 12, tzinfo=UTC), 189.5535)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    st.sampled_from([datetime(2024, 3, 30, 20, tzinfo=UTC), datetime(2024, 10, 26, 20, tzinfo=UTC)]),
    st.sampled_from(["Europe/Berlin", "Europe/London", "Asia/Kolkata"]),
    st.sampled_from(["%F %R", "%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M %p", "%b %d %Y %R"]),
    st.booleans(),
)
def test_local_times_come_back_as_they_went_across_a_clock_change(read, monkeypatch, start, zone, form, newest_first):
    monkeypatch.setattr(sheet, "CHUNK_CHARACTERS", 200)
    monkeypatch.setattr(table, "BATCH_ROWS", 10)
    rows = [(station, time, float(index)) for station in "AB" for index, time in enumerate(hours_from(start, 10))]
    frame = pl.DataFrame(rows, ["station", "time", "o3"], orient="row").with_columns(
        pl.col("time").dt.convert_time_zone(zone).dt.strftime(form)
    )
    assert read((frame.reverse() if newest_first else frame).write_csv(), timezone=zone) == rows


def test_a_time_that_the_zone_skips_is_refused(read):
    with pytest.raises(PlumecastError, match="does not exist in Europe/Berlin"):
        read("time,o3\n2024-03-31 02:00,5", station="A", timezone="Europe/Berlin")


@pytest.mark.parametrize(("stamps", "first"), [("start", 0), ("end", 15)])
def test_quarter_hours_are_averaged_where_three_are_there(read, stamps, first):
    minutes = [0, 15, 30, 45, 60, 75, 105, 120, 135]
    lines = [f"{T + (first + minute) * HOUR / 60:%FT%RZ},{minute},{350 if minute % 30 else 10},1" for minute in minutes]
    rows = read("\n".join(["time,no2,wd,rain", *lines]), station="A", stamps=stamps)
    assert [row[1:] for row in rows] == [(T, 22.5, 0, 4), (T + HOUR, 80, pytest.approx(356.6, abs=0.1), 4)]
