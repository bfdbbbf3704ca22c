import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.web.conftest import HOSTILE, NAMES

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


def local(stamp):
    return datetime.fromisoformat(stamp).astimezone(ZoneInfo("Europe/Berlin")).strftime("%H:%M")


def ranked(network, hour, by="severity"):
    rows = sorted(network["stations"], key=lambda row: -row[by][hour])
    return [NAMES[int(row["station"][2:])] for row in rows[:10]]


def test_the_network_opens_on_its_worst_hour_and_follows_the_keyboard(town, visit):
    network, page = town.get("v1/network"), visit(town.url)
    worst = max(network["stations"], key=lambda row: max(row["severity"]))
    hour = worst["severity"].index(max(worst["severity"]))
    onset = min(
        row["level"].index(level) for row in network["stations"] if (level := worst["level"][hour]) in row["level"]
    )
    expect(page.locator("h1")).to_contain_text(f"from {local(network['time'][onset])}")
    expect(page.locator(".lede")).to_contain_text(
        f"at {local(network['time'][hour])}, at {ranked(network, hour)[0]}. Above the usual"
    )
    expect(page.locator(".notices")).to_contain_text("This is not today")
    expect(page.locator(".now")).to_contain_text("Europe/Berlin")
    expect(page.locator("station-map")).to_have_attribute("data-marks", "10")
    expect(page.locator(".ranking b")).to_have_text(ranked(network, hour))
    expect(page.locator("station-map")).to_have_attribute("data-shaded", "")

    page.get_by_role("slider").press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".map-panel h2")).to_contain_text(local(network["time"][46]))
    page.get_by_role("radio", name="Ozone").press("Space")
    expect(page.locator("station-map")).to_have_attribute("data-marks", "9")
    expect(page.locator("h1")).to_contain_text("Ozone is at its worst")
    page.keyboard.press("ArrowRight")  # focus has outlived the redrawing
    by_no = ranked(town.get("v1/network", pollutant="no"), 46, "value")
    expect(page.locator(".ranking b")).to_have_text(by_no)
    expect(page).to_have_url(re.compile("pollutant=no$"))
    page.reload()
    expect(page.locator(".ranking b")).to_have_text(by_no)

    page.get_by_role("searchbox").fill("muhl")
    expect(page.locator(".ranking b")).to_have_text(["Mühlacker"])
    page.locator(".ranking a").press("Enter")
    expect(page.locator(".kicker b")).to_have_text("Mühlacker")
    expect(page.get_by_role("slider")).to_have_value("46")


def test_a_station_explains_the_hour_that_is_clicked(town, visit):
    page = visit(f"{town.url}#/stations/s%201?pollutant=no2")
    peak = town.get("v1/stations/s 1/explanation", pollutant="no2")
    expect(page.locator(".waterfall .result td").last).to_have_text(f"{peak['value']:.1f}")
    expect(page.get_by_role("img", name="What built the peak").locator("canvas").first).to_be_visible()
    expect(page.locator(".day").first).to_contain_text("outdoor")

    chart = page.get_by_role("img", name="recent measurements")
    lead = 10 if peak["lead"] != 10 else 11
    why = town.get("v1/stations/s 1/explanation", pollutant="no2", lead=lead)
    place = {"x": 36 + (chart.bounding_box()["width"] - 42) * (47.5 + lead) / 96, "y": 150}
    chart.hover(position=place)
    expect(chart.locator(".tip")).to_contain_text(local(why["time"]))
    chart.click(position=place)
    expect(page.get_by_role("slider")).to_have_value(str(lead - 1))
    expect(page.locator(".sentence")).to_have_text(why["summary"].replace("NO2", "NO₂"))
    *steps, total = (
        float(text.replace("−", "-")) for text in page.locator(".waterfall td:last-child").all_inner_texts()
    )
    assert total == why["value"] == pytest.approx(sum(steps), abs=0.5)
    expect(page.locator("main")).to_contain_text(f"{local(peak['time'])}: each input")  # the peak's map stays


def test_markup_in_a_name_stays_text(town, visit):
    page = visit(f"{town.url}#/?rows=10")
    expect(page.locator(".ranking b").filter(has_text=HOSTILE)).to_be_visible()
    page.locator(".ranking").get_by_role("link", name=HOSTILE).click()
    expect(page.locator(".kicker b")).to_have_text(HOSTILE)
    page.goto(f"{town.url}#/stations/{HOSTILE}")
    expect(page.locator(".message")).to_contain_text(HOSTILE)
    assert page.locator("main img").count() == 0
    page.goto(f"{town.url}card?station=s 0")
    expect(page.locator("h1")).to_have_text(HOSTILE)
    assert page.locator("img").count() == 0


def test_the_map_names_the_station_under_the_pointer_and_opens_it(new_site, visit):
    site = new_site([HOSTILE, "Other"])
    page = visit(f"{site.url}#/?pollutant=o3")  # one of them has ozone, so it lies at the centre
    expect(page.locator("station-map")).to_have_attribute("data-marks", "1")
    page.locator("station-map").hover()
    expect(page.locator("station-map .tip b")).to_have_text(HOSTILE)
    page.locator("station-map").click()
    expect(page.locator(".kicker b")).to_have_text(HOSTILE)


@pytest.mark.parametrize("view", ["#/", "#/stations/s%200", "#/workbench", "#/workbench/build"])
def test_views_fit_a_phone(town, visit, view):
    page = visit(town.url + view, **PHONE)
    expect(page.locator("main canvas").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_theme_follows_the_system_until_it_is_chosen(town, visit):
    page = visit(town.url, color_scheme="dark")
    expect(page.locator(".top")).to_have_css("background-color", "rgb(24, 28, 34)")
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator(".top")).to_have_css("background-color", "rgb(255, 255, 255)")
