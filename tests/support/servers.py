"""Real Redis and PostgreSQL servers on loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx2
import psycopg
import pytest
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("Install redis-server to run this test.")
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(lambda: listens(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Postgres:
    def __init__(self, options=""):
        self.options = options
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        if not (initdb := debian[-1] if debian else shutil.which("initdb")):
            pytest.skip("Install postgresql to run this test.")
        self.programs, self.port, self.numbers = Path(initdb).resolve().parent, free_port(), count()
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.run(
            "pg_ctl",
            "start",
            "-w",
            "-l",
            self.folder / "log",
            "-o",
            f"-p {self.port} -k {self.folder} -c fsync=off {self.options}",
        )

    def stop(self):
        self.run("pg_ctl", "stop", "-m", "immediate")

    def require_password(self, database, password):
        with psycopg.connect(self.new_database(database), autocommit=True) as connection:
            connection.execute(f"ALTER USER plumecast PASSWORD '{password}'")
        self.stop()
        (self.folder / "data/pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256")
        self.start()

    def new_database(self, name=None):
        name, server = name or f"test{next(self.numbers)}", f"postgresql://plumecast@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="plumecast-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "plumecast", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Prometheus:
    """With the shipped rules, scraping one port twice a second."""

    def __init__(self, folder, rules, target):
        if not shutil.which("prometheus"):
            pytest.skip("Install prometheus to run this test.")
        self.folder, self.port = folder, free_port()
        scrape = {"job_name": "plumecast", "static_configs": [{"targets": [f"127.0.0.1:{target}"]}]}
        every = {"scrape_interval": "500ms", "evaluation_interval": "1s"}
        (folder / "prometheus.yml").write_text(
            json.dumps({"global": every, "rule_files": [str(rules)], "scrape_configs": [scrape]})
        )

    def get(self, path, **params):
        with suppress(httpx2.TransportError):
            reply = httpx2.get(f"http://127.0.0.1:{self.port}/api/v1/{path}", params=params)
            assert reply.status_code in (200, 503), reply.text
            return reply.json()["data"] if reply.is_success else None

    def __enter__(self):
        command = [
            "prometheus",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{self.port}",
        ]
        self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
