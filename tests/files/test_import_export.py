import polars as pl
import pytest

from tests.support import synthetic
from tests.support.driving import plumecast


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out"])
def test_what_is_exported_imports_again_unchanged(folder, tmp_path, monkeypatch, database_url, name):
    monkeypatch.setenv("PLUMECAST_DATABASE_URL", database_url or "")
    plumecast("import", folder)
    plumecast("export", "--out", name)
    assert plumecast("import", name).out.endswith("Stored 0 new values.\n")
    monkeypatch.setenv("PLUMECAST_HOME", str(tmp_path / "second"))
    monkeypatch.delenv("PLUMECAST_DATABASE_URL")
    plumecast("import", name)
    plumecast("export", "--out", "again.parquet")
    assert pl.read_parquet("again.parquet").equals(synthetic.observations())


def test_a_dry_run_reports_and_a_bad_file_undoes_the_good_ones(folder, tmp_path):
    (tmp_path / "a.csv").write_text(
        "station,time,O3 (ppb),remark\nA,2024-01-01T00:00Z,10,x\nA,2024-01-01T01:00Z,-999,\nA,2199-01-01T00:00Z,5,"
    )
    (tmp_path / "b.csv").write_text("station,time,o3\nA,2024-01-01 00:00,10")
    said = plumecast("import", "a.csv", "--dry-run").out
    for part in (
        "ppb, converted to µg/m³",
        "Skipped column 'remark'",
        "such as -999: 1",
        "have not ended: 1",
        "1 new values would be stored",
    ):
        assert part in said
    assert "b.csv: the time" in plumecast("import", folder, "a.csv", "b.csv", ok=False).error
    assert plumecast("import", "a.csv", "--json").json["files"][0]["stored"] == 1
    assert "(no position yet)" in (listed := plumecast("stations", "list").out)
    assert "park" not in listed


def test_a_station_name_stays_text_in_a_spreadsheet(tmp_path):
    (tmp_path / "a.csv").write_text("station,time,o3\nA,2024-01-01T00:00Z,10")
    plumecast("import", "a.csv")
    plumecast(
        "stations",
        "add",
        "A",
        "--at",
        "-33.9,18.4",
        "--timezone",
        "africa/johannesburg",
        "--country",
        "za",
        "--name",
        "=1+1 [red]",
    )
    plumecast("export", "--out", "out")
    assert "A,'=1+1 [red],-33.9,18.4,Africa/Johannesburg,ZA" in (tmp_path / "out/stations.csv").read_text()
    plumecast("import", "out/stations.csv")
    assert " =1+1 [red] " in plumecast("stations", "list").out


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("stations.csv", None, "it has no stations.csv"),
        (
            "stations.csv",
            "station,name,latitude\n001,a,1",
            "stations.csv: it has no column for longitude, timezone, country",
        ),
        (
            "stations.csv",
            "station,latitude,longitude,timezone,country\n001,1,2,Berlin,DE",
            "stations.csv: line 2: station 001 has time zone 'Berlin'",
        ),
        ("stations.csv", "station,latitude,longitude,timezone,country\n001,91,2,UTC,DE", "not on Earth"),
        (
            "stations.csv",
            "station,latitude,longitude,timezone,country\n001,1,2,UTC,DE",
            "observations.parquet: station '002' is not in stations.csv",
        ),
        ("observations.parquet", "not parquet", "observations.parquet: it cannot be read"),
        ("observations.csv", "x", "it has both observations.csv and observations.parquet"),
    ],
)
def test_a_broken_data_folder_gets_one_line(tmp_path, file, content, message):
    path = synthetic.write_folder(tmp_path / "broken") / file
    path.unlink() if content is None else path.write_text(content)
    error = plumecast("train", "--data", "broken", ok=False).error
    assert message in error
    assert "\n" not in error


def test_forecasts_are_exported_as_served(start_replay, folder):
    _, api = start_replay()
    plumecast("export", "--forecasts", "--data", folder, "--station", "002", "--out", "forecasts.csv")
    frame = pl.read_csv("forecasts.csv", schema_overrides={"station": pl.String}).filter(pollutant="no2")
    served = api.get("/v1/stations/002/forecast").json()
    assert frame["time"].to_list() == served["time"]
    assert frame["upper"].to_list() == pytest.approx(served["pollutants"]["no2"]["upper"], abs=0.06)
