import json

from playwright.sync_api import expect

from plumecast_core.store import runs
from plumecast_workers import replay
from tests.support.driving import next_hour, run_due
from tests.web.test_dashboard import local


def poll(page):
    page.clock.fast_forward(4000)


def test_one_station_from_training_to_stale_to_unreachable(new_site, visit):
    site = new_site(issued=False)
    store, page = site.jobs.store, visit(site.url, expected=["ERR_CONNECTION_REFUSED"])
    expect(page.locator("h1")).to_have_text("Loading the record")
    hour, _ = site.jobs.due()
    with store.write() as db:
        runs.claim(db, "train", hour, store.clock())
        runs.beat(db, "train", hour, store.clock(), 0.4)
    poll(page)
    expect(page.locator(".message")).to_contain_text("Training the first model40% done")
    with store.write() as db:
        runs.finish(db, "train", hour, store.clock(), "interrupted", 0, None)

    run_due(site.jobs)
    poll(page)
    expect(page.locator(".kicker b")).to_have_text("Market")
    expect(page.locator(".waterfall")).to_be_visible()
    issued = next_hour(site.jobs)
    poll(page)
    expect(page.locator(".kicker")).to_contain_text(local(issued.isoformat()))
    expect(page.locator(".notices .danger")).to_have_count(0)

    for _ in range(3):  # the clock goes on, and nothing is issued
        replay.advance(store, site.jobs.due()[0])
    poll(page)
    expect(page.locator(".notices .danger")).to_contain_text("3 hours old")

    page.route("**/healthz", lambda route: route.abort("connectionrefused"))
    poll(page)
    expect(page.locator(".notices")).to_contain_text("No connection")
    expect(page.locator(".kicker b")).to_have_text("Market")
    page.unroute("**/healthz")
    poll(page)
    expect(page.locator(".notices")).not_to_contain_text("No connection")

    page.goto(f"{site.url}card")
    expect(page.locator(".tag")).to_have_text(["Replay", "Stale"])
    for _ in range(45):
        replay.advance(store, site.jobs.due()[0])
    poll(page)
    expect(page.locator("main")).to_contain_text("All 48 hours of the last forecast have passed")


def test_a_city_sets_its_title_and_language_and_hides_the_workbench(new_site, visit, tmp_path):
    wording = {"tab.forecast": "Vorhersage", "hours.few": "{count} Stunden", "why.sentence": "Erhöht durch {raises}."}
    (tmp_path / "de.json").write_text(json.dumps(wording))
    site = new_site(web={"title": "Luft <b>", "language": "de", "workbench": False, "wording": tmp_path / "de.json"})
    page = visit(site.url)
    expect(page.locator(".brand")).to_have_text("Luft <b>")
    expect(page.locator("nav [aria-current]")).to_have_text("Vorhersage")
    expect(page.locator(".day h2").first).to_contain_text("Heute")
    expect(page.locator(".sentence")).to_contain_text("Erhöht durch")
    expect(page.locator(".waterfall .result")).to_contain_text(",")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("nav a")).to_have_text(["Vorhersage", "Trust"])
    assert "switched off" in site.post("v1/workbench/exploration", site.key()).json()["detail"]
