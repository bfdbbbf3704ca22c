"""A forecast over HTTP, beside FastAPI reading Redis and answering through a pydantic model. It needs wrk.

python -m benchmarks.api FOLDER [--stations N]
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx2
import redis.asyncio
from fastapi import FastAPI
from pydantic import TypeAdapter

from plumecast_core.replies import ForecastReply

SECONDS, ROUNDS = 5, 3


def peer():
    app, shape = FastAPI(), TypeAdapter(ForecastReply)
    client = redis.asyncio.from_url(os.environ["PEER_REDIS"])

    @app.get("/v1/stations/{id}/forecast")
    async def forecast(id: str) -> ForecastReply:
        return shape.validate_json(await client.get(f"peer:{id}"))

    return app


def rate(port, script):
    command = ["wrk", "-t1", "-c64", f"-d{SECONDS}s", "-s", script, f"http://127.0.0.1:{port}"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in output, output
    return float(re.search(r"Requests/sec:\s+([\d.]+)", output)[1])


def main():
    from benchmarks.cycle import cycle
    from benchmarks.service import Service, require
    from tests.support.servers import free_port, listens, wait_until

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stations", type=int, default=240)
    options = parser.parse_args()
    require("wrk")
    with Service(options.folder, options.stations, 15, servers=True) as service:
        with service.run("scheduler"), service.run("worker"):
            cycle(service)
        api, port = service.enter_context(service.run("api")), free_port()
        ids = [each["station"] for each in api.get(service.port, "/v1/forecasts").json()]
        for station in ids:
            reply = api.get(service.port, f"/v1/stations/{station}/forecast")
            service.deployment.cache.client.set(f"peer:{station}", reply.content)
        command = [sys.executable, "-m", "uvicorn", "--factory", "benchmarks.api:peer", "--port", str(port)]
        variables = os.environ | {"PEER_REDIS": service.settings["redis_url"]}
        service.callback(subprocess.Popen([*command, "--log-level", "error"], env=variables).kill)
        wait_until(lambda: listens(port))
        assert httpx2.get(f"http://127.0.0.1:{port}/v1/stations/{ids[-1]}/forecast").json() == reply.json()
        (script := service.settings["home"] / "random.lua").write_text(
            f"ids = {{{', '.join(map(repr, ids))}}}\n"
            "request = function() return wrk.format(nil, '/v1/stations/' .. ids[math.random(#ids)] .. '/forecast') end"
        )
        rounds = [(rate(service.port, script), rate(port, script)) for _ in range(ROUNDS)]
    ours, theirs = (sorted(each)[ROUNDS // 2] for each in zip(*rounds, strict=True))
    print(f"Plumecast {ours:.0f} requests/s; the peer {theirs:.0f}; {ours / theirs:.1f} × (target 2.5 ×).")


if __name__ == "__main__":
    main()
