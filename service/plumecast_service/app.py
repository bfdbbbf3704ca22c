"""The FastAPI application."""

from importlib.metadata import version

from fastapi import Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from plumecast_core.deployment import Deployment
from plumecast_service import problems
from plumecast_service.context import Service
from plumecast_service.metrics import Metrics, Timed
from plumecast_service.overview import Watch
from plumecast_service.results import Results
from plumecast_service.routes import chances, forecasts, operations, pushes, stations


def create_app(deployment: Deployment) -> ASGIApp:
    metrics = Metrics()
    service = Service(deployment, Watch(deployment.store), Results(deployment, metrics), metrics)
    app = FastAPIOffline(  # serves the documentation page's scripts itself
        title="Plumecast",
        version=version("plumecast"),
        summary="Explained 48 h air-quality forecasts. Times are UTC and mark the start of the hour.",
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    for group in (forecasts, chances, stations, pushes, operations):
        app.include_router(group.router(service))

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    problems.install(app)
    readable = CORSMiddleware(app, allow_origins=["*"], allow_headers=["If-None-Match"], expose_headers=["ETag"])
    return Timed(readable, metrics)
