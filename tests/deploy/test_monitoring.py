import json
import re
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest
import yaml

from plumecast_core.hours import DAY
from tests.support import synthetic
from tests.support.driving import running
from tests.support.servers import Prometheus, free_port, wait_until

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "deploy" / "prometheus"
RULES = yaml.safe_load((FOLDER / "rules.yml").read_text())["groups"][0]["rules"]
DASHBOARDS = [json.loads(file.read_text()) for file in (ROOT / "deploy/grafana/dashboards").iterdir()]


def test_each_rule_passes_promtool_and_has_a_runbook_entry():
    if not shutil.which("promtool"):
        pytest.skip("Install prometheus to run this test.")
    for command in ("check config prometheus.yml", "test rules rules.test.yml"):
        subprocess.run(["promtool", *command.split()], cwd=FOLDER, check=True)
    names = [rule["alert"] for rule in RULES]
    assert re.findall(r"^## (\w+)$", (ROOT / "docs/runbook.md").read_text(), re.MULTILINE) == names
    assert re.findall(r"name: (\w+) fires", (FOLDER / "rules.test.yml").read_text()) == names


def test_every_dashboard_query_has_data_from_a_running_replay(tmp_path, redis_server):
    """The record is long enough for every drift test, and one analyser is stuck."""
    frame = synthetic.observations(hours=440 * 24).with_columns(pl.col("no2").fill_null(pl.col("pm10") * 2))
    stuck = (pl.col("station") == "002") & (pl.col("time") > synthetic.START + 429 * DAY)
    folder = synthetic.write_folder(tmp_path / "long", frame.with_columns(no=pl.when(stuck).then(40.0).otherwise("no")))
    port, start = free_port(), synthetic.START + 430 * DAY
    small = {"steps": 5, "units": 8, "members": 1, "replay_seconds": 0.1, "redis_url": redis_server.url}
    queries = [panel["targets"][0]["expr"] for dashboard in DASHBOARDS for panel in dashboard["panels"]]
    variables = [variable["query"] for dashboard in DASHBOARDS for variable in dashboard["templating"]["list"]]
    queries += ["count by ({1}) ({0})".format(*re.findall(r"\w+", each)[1:]) for each in variables]
    # A rule that names a series which does not exist would never fire.
    queries += {name for rule in RULES for name in re.findall(r"plumecast_\w+", rule["expr"])}
    empty = {re.sub(r"\$\w+", ".*", query) for query in queries}
    assert len(empty) > 40
    with (
        running("up", "--data", folder, "--start", start.isoformat(), "--port", port, **small) as up,
        Prometheus(tmp_path, FOLDER / "rules.yml", port) as prometheus,
    ):
        up.get(port, "/readyz")

        def all_answer():
            empty.difference_update(
                [each for each in empty if (prometheus.get("query", query=each) or {}).get("result")]
            )
            return not empty

        try:
            wait_until(all_answer, 60)
        finally:
            assert empty == set()
        assert {rule["health"] for rule in prometheus.get("rules")["groups"][0]["rules"]} == {"ok"}
