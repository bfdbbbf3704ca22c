"""The walk-through of the visual-analysis paper, in the browser, on five months of Beijing."""

import shutil
from contextlib import ExitStack
from datetime import UTC, datetime

import polars as pl
from playwright.sync_api import expect

from tests.web.conftest import browser, start_site, visit

__all__ = ["browser", "visit"]


def test_try_features_change_them_change_the_model_and_compare(reference, tmp_path, visit, monkeypatch):
    monkeypatch.setattr("plumecast_models.relevance.LEADS", 3)  # a shorter study
    source, folder = reference / "data" / "beijing", tmp_path / "beijing"
    folder.mkdir()
    shutil.copy(source / "stations.csv", folder)
    record = pl.read_parquet(source / "observations.parquet").drop("no2", "o3", "so2", "co")
    record.filter(pl.col("time") >= datetime(2016, 10, 1, tzinfo=UTC)).write_parquet(folder / "observations.parquet")
    with ExitStack() as stack:
        site = start_site(stack, data=folder, start=datetime(2017, 2, 27, tzinfo=UTC), steps=80)
        page = visit(f"{site.url}#/workbench")
        expect(page.locator(".scatters .own b").nth(1)).to_have_text("PM10")  # what PM2.5 is most like
        assert float(page.locator(".scatters .r").first.inner_text()) > 0.9
        expect(page.locator(".lisa station-map")).to_have_attribute("data-marks", "12")

        page.goto(f"{site.url}#/workbench/build?inputs=pm10,pm25&history=6")
        page.get_by_label("Admin key").fill(site.key())

        def start(queued):
            page.get_by_role("button", name="Start the run").click()
            expect(page.locator(".queue tbody tr")).to_have_count(queued)

        start(1)
        page.get_by_role("checkbox", name="PM10").uncheck()
        page.get_by_role("checkbox", name="Temperature").check()
        page.get_by_role("checkbox", name="Humidity").check()
        start(2)
        page.get_by_role("combobox", name="Model").select_option("convlstm")
        page.get_by_role("combobox", name="Interpolation").select_option("Cubic")
        start(3)
        site.work()
        page.clock.fast_forward(2000)
        expect(page.locator(".queue .tag")).to_have_text(["Done"] * 3)

        spatial, weather, particles = site.get("v1/workbench/runs")
        assert spatial["summary"]["name"] == "convlstm+inputs=pm25,temperature,humidity+history=6"
        errors = [run["summary"]["scores"]["pm25"]["mae"] for run in (spatial, weather, particles)]
        assert errors[1] < errors[2]  # as in the paper: the weather adds more than a second kind of particle
        page.locator(".queue").get_by_role("link", name="Compare").first.click()
        expect(page.locator(".leaderboard td b")).to_have_text([f"{error:.1f}" for error in sorted(errors)])
        expect(page.locator(".maps station-map[data-shaded]")).to_have_count(8)

        page.get_by_role("slider").press("Home")
        first_hour = site.get(f"v1/workbench/runs/{spatial['id']}/maps", pollutant="pm25", lead=1)
        moran = f"{first_hour['residuals']['moran']:.2f}".replace("-", "−")
        expect(page.locator(".linked h2")).to_contain_text("forecast 1 h ahead")
        expect(page.locator(".maps").first).to_contain_text(f"I {moran}")
        for name in ("Error by lead", "Forecast against measurement", "Mean error by month and hour"):
            expect(page.get_by_role("img", name=name).first.locator("canvas").first).to_be_visible()
