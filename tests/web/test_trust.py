from contextlib import ExitStack
from datetime import timedelta

import polars as pl
import pytest
from playwright.sync_api import expect

from tests.support import synthetic
from tests.support.driving import next_hour
from tests.web.conftest import HOSTILE, start_site
from tests.web.test_dashboard import PHONE
from tests.web.town import write_town

RULE = {"pollutant": "no2", "level": 20, "severity": "severe", "basis": HOSTILE}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Over two years of record, in whose last two weeks the first station's PM10 analyser reads double."""
    home, start = tmp_path_factory.mktemp("trust"), synthetic.START + timedelta(796)
    folder = write_town(home / "data", [HOSTILE, "Harbour", "Zoo", "Park"], 800)
    faulty = (pl.col("station") == "s 0") & (pl.col("time") >= start - timedelta(14))
    record = pl.read_parquet(folder / "observations.parquet")
    record.with_columns(pl.col("pm10") * (1 + faulty)).write_parquet(folder / "observations.parquet")
    with ExitStack() as stack:
        started = start_site(stack, home=home, data=folder, start=start, alerts={"rules": {"own": RULE}})
        for _ in range(3):
            next_hour(started.jobs)
        yield started


def test_an_alert_leads_to_its_station_and_the_chance_of_each_level(site, visit):
    alerts, page = site.get("v1/alerts"), visit(site.url)
    expect(page.locator(".headline > .tag")).to_contain_text(f"{len(alerts)} active alert")
    card = page.locator(".alert.severe").filter(has_text="NO₂ above 20")
    expect(card.locator("small")).to_contain_text(HOSTILE)
    worst = next(alert for alert in alerts if alert["rule"] == "own")["stations"][0]
    card.get_by_role("link").first.click()
    expect(page.locator(".kicker b")).to_have_text(worst["name"])
    expect(card).to_contain_text(f" {int(worst['peak'] + 0.5)} µg/m³.")

    risks = [risk for risk in site.get(f"v1/stations/{worst['id']}/risks")["risks"] if risk["pollutant"] == "no2"]
    chances = [f"{risk['probability']:.0%}" for risk in sorted(risks, key=lambda risk: risk["level"])]
    expect(page.locator(".risks b + b")).to_have_text(["> 99%", *chances[1:]])
    expect(page.locator(".risks .warns")).to_have_count(sum(risk["probability"] >= risk["warns_at"] for risk in risks))
    assert page.locator("main img").count() == 0


def test_trust_shows_skill_and_past_forecasts(site, visit):
    skill, page = site.get("v1/skill")["pollutants"]["no2"], visit(f"{site.url}#/trust?pollutant=no2")
    expect(page.locator(".figures b").first).to_contain_text(f"{skill['mae']:.1f}")
    expect(page.locator(".figures")).to_contain_text("no CAMS forecast to compare with")
    expect(page.locator("main")).to_contain_text("No forecast is 24 h old yet")
    page.get_by_role("combobox", name="Ahead").select_option("1 hour")
    expect(page.locator("main")).to_contain_text("NO₂, as forecast 1 h ahead")
    expect(page.get_by_role("row", name="Forecasting")).to_contain_text("Done")
    expect(page.get_by_role("heading", name="Model")).to_contain_text(site.get("healthz")["model"])

    cams = {"cams": {"hours": 1, "mae": 5, "ratio": 1.25}}  # a replay has none of its own
    with_cams = skill | cams | {"by_lead": [each and each | cams for each in skill["by_lead"]]}
    page.route("**/v1/skill", lambda route: route.fulfill(json={"pollutants": {"no2": with_cams}}))
    page.reload()
    expect(page.locator(".figures li").last).to_contain_text("25% worse")
    expect(page.locator(".legend").first.locator("li")).to_have_text(["Plumecast", "Persistence", "CAMS"])


def test_trust_points_at_the_faulty_analyser(site, visit):
    page = visit(f"{site.url}#/trust?pollutant=pm10", **PHONE)
    chosen = page.locator(".matrix [aria-pressed=true]")
    expect(chosen).to_contain_text("▲")
    expect(page.get_by_role("heading", name="PM10 · ")).to_have_text(f"PM10 · {HOSTILE}")
    expect(page.locator("main")).to_contain_text("send a technician")
    expect(page.get_by_role("img", name="reference distribution").locator("canvas")).to_be_visible()
    chosen.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("No drift found")

    annual = site.get("v1/drift/annual", variable="pm10", test="mmd")
    page.get_by_role("radio", name="MMD").check()
    expect(page.locator(".moved small")).to_have_text([f"{each['drift']:.3f}" for each in annual["stations"]])
    expect(page.locator(".matrix").last.locator("thead th")).to_have_text([*map(str, annual["years"])])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
