"""The Compose file and the chart, as far as they can be tried with no container engine."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import kubernetes_validate
import psycopg
import pytest
import redis
import yaml

from tests.support.driving import running
from tests.support.servers import Postgres, free_port, listens, wait_until

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/plumecast"


def output(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"Install {program} to run this test.")
    return subprocess.run([program, *map(str, arguments)], cwd=ROOT, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def services():
    return json.loads(output("docker-compose", "--profile", "gpu", "config", "--format", "json"))["services"]


def test_compose_publishes_two_ports_on_loopback_and_pins_and_checks_everything(services):
    published = {
        name: [port["host_ip"] for port in each["ports"]] for name, each in services.items() if "ports" in each
    }
    assert published == {"api": ["127.0.0.1"], "grafana": ["127.0.0.1"]}
    stages = (ROOT / "deploy/Dockerfile").read_text()
    for name, service in services.items():
        assert name == "secrets" or service["healthcheck"]["test"]
        assert (
            service["image"].partition(":")[2].lstrip("v")[0].isdigit()
            if "image" in service
            else f" AS {service['build']['target']}\n" in stages
        )
        assert all(Path(each["source"]).exists() for each in service["volumes"] if each["type"] == "bind")
        assert all(variable.endswith("FILE") for variable in service.get("environment", {}) if "PASSWORD" in variable)


def test_the_compose_services_run_as_local_processes(services, tmp_path):
    """Their own commands, settings and health checks; only paths and ports are moved."""
    ports = {"6379": free_port(), "8000": free_port()}

    def local(name, text):
        moves = {
            "/run/secrets": tmp_path / "secrets",
            "/secrets.sh": ROOT / "deploy/secrets.sh",
            "/tmp/alive": tmp_path / f"{name}-alive",
            "$$": "$",
        }
        for old, new in (moves | ports).items():
            text = text.replace(old, str(new))
        return str(tmp_path / "data") if text == "/data" else text

    def healthy(name):
        kind, *test = (local(name, each) for each in services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *test] if kind == "CMD-SHELL" else [sys.executable, *test[1:]]
        return subprocess.run(command, capture_output=True).returncode == 0

    def make_secrets(postgres):
        addresses = {"POSTGRES_ADDRESS": f"127.0.0.1:{postgres.port}", "REDIS_ADDRESS": f"127.0.0.1:{ports['6379']}"}
        assert addresses.keys() == services["secrets"]["environment"].keys()
        subprocess.run(
            [local("", each) for each in services["secrets"]["entrypoint"]], env=os.environ | addresses, check=True
        )
        return Path(local("", services["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"])).read_text()

    for volume in services["secrets"]["volumes"][1:]:
        Path(local("", volume["target"])).mkdir(parents=True)
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(" ".join(services["postgres"]["command"][1:])))
        password = make_secrets(postgres)
        assert (len(password), make_secrets(postgres)) == (48, password)
        postgres.require_password("plumecast", password)
        command = [
            *(local("", each) for each in services["redis"]["command"]),
            "--port",
            str(ports["6379"]),
            "--bind",
            "127.0.0.1",
        ]
        stack.callback(subprocess.Popen(command, stdout=subprocess.DEVNULL).kill)
        wait_until(lambda: healthy("redis"))
        with pytest.raises(redis.AuthenticationError):
            redis.Redis(port=ports["6379"]).ping()
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(f"postgresql://plumecast@127.0.0.1:{postgres.port}/plumecast")

        roles = {}
        for name in ("api", "scheduler", "worker", "trainer"):  # all at once, on a database with no tables
            assert not healthy(name)
            own = {
                key.removeprefix("PLUMECAST_"): local(name, value)
                for key, value in services[name]["environment"].items()
            }
            roles[name] = stack.enter_context(
                running(*services[name]["command"], **own, port=ports["8000"], steps=5, units=8, members=1)
            )
        roles["api"].get(ports["8000"], "/v1/stations/MY1/explanation?pollutant=no2")
        wait_until(lambda: all(map(healthy, roles)) and "Issued" in roles["worker"].output)
        for role in roles.values():
            role.popen.send_signal(signal.SIGTERM)
        assert [role.popen.wait(40) for role in roles.values()] == [0] * 4
        logs = {
            name: [json.loads(line)["message"] for line in role.output.splitlines()] for name, role in roles.items()
        }
    assert [name for name, lines in logs.items() if any(line.startswith("Trained") for line in lines)] == ["trainer"]
    assert password not in str(logs) and not listens(ports["8000"])


def test_the_chart_lints_and_renders_valid_objects():
    given = "--set", "image=plumecast:cpu,existingSecret=urls,roles.trainer.nodeSelector.gpu=yes"
    output("helm", "lint", "--strict", CHART, *given)
    objects = list(filter(None, yaml.safe_load_all(output("helm", "template", "plumecast", CHART, *given))))
    assert sorted(each["kind"] for each in objects) == ["ConfigMap", *["Deployment"] * 4, "Service"]
    for each in objects:
        kubernetes_validate.validate(each, "1.32", strict=True)
    with pytest.raises(subprocess.CalledProcessError):  # there is no default secret
        output("helm", "template", "plumecast", CHART, "--set", "image=plumecast:cpu")
