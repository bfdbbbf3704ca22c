"""The manual's recipes for other sites, run as they are printed."""

import re
from pathlib import Path

from playwright.sync_api import expect

from plumecast_service.routes.pages import WEB
from tests.web.conftest import HOSTILE

MANUAL = (Path(__file__).parents[2] / "docs" / "dashboard.md").read_text()


def recipe(language, site):
    code = re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]
    return code.replace("http://localhost:8000/", site.url).replace("MY1", "s%201")


def other_site(visit, body):
    page, address = visit("about:blank"), "http://127.0.0.1:8/"
    page.route(f"{address}**", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.route(f"{address}leaflet.js", lambda route: route.fulfill(path=WEB / "vendor/leaflet/leaflet-src.esm.js"))
    page.context.grant_permissions(["local-network-access"])
    page.goto(address)
    return page


def test_the_card(town, visit):
    card, forecast = (
        other_site(visit, recipe("html", town)).frame_locator("iframe"),
        town.get("v1/stations/s 1/forecast"),
    )
    expect(card.locator("header b")).to_have_text(forecast["indices"]["european"]["category"][0])
    expect(card.locator(".tag")).to_have_text("Replay")
    assert card.locator("html").evaluate("page => page.scrollHeight <= innerHeight")


def test_the_leaflet_map(town, visit):
    script = f'<script type="module">import * as L from "./leaflet.js"; {recipe("js", town)}</script>'
    style = f'<link rel="stylesheet" href="{town.url}assets/vendor/leaflet/leaflet.css">'
    page = other_site(visit, f'{style}<div id="map" style="height: 600px"></div>{script}')
    expect(page.locator("#map path.leaflet-interactive")).to_have_count(10)
    page.locator("#map path.leaflet-interactive").first.hover()
    level = town.get("v1/network")["stations"][0]["level"][0]
    expect(page.locator(".leaflet-tooltip")).to_have_text(f"{HOSTILE}: level {level}")


def test_the_python_client(town, capsys):
    exec(recipe("python", town), {})
    peak = max(town.get("v1/stations/s 1/forecast")["pollutants"]["no2"]["value"])
    assert capsys.readouterr().out.startswith(f"NO2 peaks at {peak} µg/m³")
