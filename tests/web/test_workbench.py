import re
import threading
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from plumecast_core.store import experiments
from tests.web.conftest import HOSTILE
from tests.web.test_dashboard import PHONE

RUNS = "v1/workbench/runs"


def test_explore_shows_what_the_generated_air_is_made_of(town, visit):
    page = visit(f"{town.url}#/workbench?variable=o3&beside=radiation,wind_speed")
    found = {each["variable"]: each for each in town.get("v1/workbench/exploration")["found"]["variables"]}
    sunshine = found["o3"]["correlations"][list(found).index("radiation")]
    assert sunshine > 0.8
    assert found["o3"]["autocorrelation"][24] > 0.5 > 0 > found["o3"]["autocorrelation"][12]
    expect(page.locator(".scatters .r").first).to_have_text(f"{sunshine:.2f}")
    expect(page.locator(".scatters > *")).to_have_count(9)
    page.get_by_role("checkbox", name="Humidity").check()
    expect(page.locator(".scatters > *")).to_have_count(16)

    page.get_by_role("combobox").select_option("NO₂")
    assert found["no2"]["spatial"]["moran"] > 0.2  # it rises toward the east
    expect(page.locator(".lisa")).to_contain_text(f"I {found['no2']['spatial']['moran']:.2f}")
    expect(page.locator(".lisa station-map")).to_have_attribute("data-marks", "10")
    page.get_by_role("combobox").select_option("Temperature")  # the same everywhere
    expect(page.locator("main")).to_contain_text("Too few stations have their own values")


def test_a_run_needs_a_key_shows_its_progress_and_can_be_cancelled(town, visit, monkeypatch):
    monkeypatch.setattr("plumecast_workers.workbench.job.BEAT_SECONDS", 0.01)
    page = visit(f"{town.url}#/workbench/build?inputs=no2&history=72", expected=["401"])
    expect(page.get_by_role("img", name="NO₂ over 72 hours, through gru").locator("canvas")).to_be_visible()
    for key, answer in (("", "Enter an admin key"), ("wrong", "needs a valid API key"), (town.key(), "training queue")):
        page.get_by_label("Admin key").fill(key)
        page.get_by_role("button", name="Start the run").click()
        expect(page.locator(".outcome")).to_contain_text(answer)
    row, shares = page.locator(".queue tbody tr").first, []
    heard, real_update = threading.Event(), experiments.update
    expect(row).to_contain_text("Queued")

    def update(*arguments, **changes):
        if not (held := real_update(*arguments, **changes)):
            heard.set()
        return held

    def hold_after_training(share):
        shares.append(share)
        if share > 0.6:
            assert heard.wait(120)

    monkeypatch.setattr(experiments, "update", update)
    with ThreadPoolExecutor() as worker:
        working = worker.submit(town.work, hold_after_training)
        expect(row).to_contain_text(re.compile(r"6\d%"))
        row.get_by_role("button", name="Cancel").click()
        expect(row).to_contain_text("Cancelled")
    working.result()
    assert max(shares) < 0.9  # it stopped
    assert town.get(RUNS)[0]["status"] == "cancelled"
    assert key not in page.url + page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")


def test_compare_shows_what_a_model_looks_at_and_promotes_it(new_site, visit, monkeypatch):
    monkeypatch.setattr("plumecast_models.relevance.LEADS", 3)  # a shorter study
    monkeypatch.setattr("plumecast_models.onnx_graph.installed", lambda: False)  # and no export
    site = new_site([HOSTILE, "Harbour", "Zoo"])
    key = site.key()
    for model, inputs in {"tlstm": ["no2", "wind_direction"], "stagru": ["no2"]}.items():
        site.post(RUNS, key, {"model": model, "inputs": inputs, "history": 6})
    site.work()
    page = visit(f"{site.url}#/workbench/compare?pollutant=no2&station=s+1", **PHONE)
    for name in ("Attention to past hours", "Selected inputs", "What raises its highest", "Around a station"):
        expect(page.get_by_role("img", name=name).first.locator("canvas").first).to_be_visible()
    expect(page.locator(".rose .gauges")).to_contain_text(HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    scales = page.locator(".maps .leaflet-control-scale-line")
    before = scales.first.text_content()
    page.get_by_role("button", name="Zoom in").first.click()
    expect(scales.last).not_to_have_text(before)
    assert len(set(scales.all_text_contents())) == 1

    page.get_by_label("Admin key").fill(key)
    page.evaluate("window.confirm = () => true; null")
    page.get_by_role("row", name="stagru").get_by_role("button", name="Promote").click()
    expect(page.get_by_role("row", name="stagru")).to_contain_text("Serving")
    assert site.get("healthz")["model"].startswith("stagru")
