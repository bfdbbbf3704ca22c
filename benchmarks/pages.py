"""How soon the network view is drawn, and how smooth its slider is: `python -m benchmarks.pages [--stations N]`."""

import argparse
import statistics
import tempfile
from pathlib import Path

from plumecast_core.deployment import open_deployment
from plumecast_core.settings import Settings
from plumecast_service.app import create_app
from plumecast_workers import replay
from plumecast_workers.jobs import Jobs
from tests.support.driving import run_due
from tests.web.town import chromium, served, write_town

# Milliseconds from the start of navigation to the frame after the one that painted the stations.
FIRST_VIEW = """window.drawn = new Promise((done) => {
  const look = () => document.querySelector("[data-marks]") ? done(performance.now()) : requestAnimationFrame(look);
  look();
})"""
# Milliseconds from one frame to the next, with the slider moved by an hour in each.
SWEEP = """async () => {
  const slider = document.querySelector(".slider input");
  const [frame, times] = [() => new Promise(requestAnimationFrame), []];
  await frame();
  for (let hour = 0; hour < 48; hour++) {
    const began = performance.now();
    slider.value = hour;
    slider.dispatchEvent(new Event("input"));
    await frame();
    times.push(performance.now() - began);
  }
  return times;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stations", type=int, default=1000)
    parser.add_argument("--home", type=Path, help="Keep the generated network here, for the next run.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        folder = home / f"town-{options.stations}"
        if not folder.exists():
            write_town(folder, [f"Station {number}" for number in range(options.stations)], days=18, reach=2)
        deployment = open_deployment(Settings(home=home, data=folder, steps=20, units=8, members=1))
        replay.begin(deployment)
        run_due(Jobs(deployment))
        with served(create_app(deployment)) as url, chromium() as browser:
            views, frames = [], []
            for _ in range(5):
                page = browser.new_page(viewport={"width": 1440, "height": 900})  # with an empty cache
                page.add_init_script(FIRST_VIEW)
                page.goto(url)
                views.append(page.evaluate("drawn") / 1000)
                page.wait_for_load_state("networkidle")
                frames += page.evaluate(SWEEP)
                page.close()
    later, slow = statistics.median(views[1:]), statistics.quantiles(frames, n=20)[-1]
    print(f"First view: {views[0]:.2f} s from a cold server, then {later:.2f} s (target 2 s)")
    print(f"Slider: {statistics.median(frames):.0f} ms a frame at the median, {slow:.0f} ms at the 95th percentile")


if __name__ == "__main__":
    main()
