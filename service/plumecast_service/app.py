"""The FastAPI application."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from fastapi import Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from plumecast_core.deployment import Deployment
from plumecast_service import problems, routes
from plumecast_service.context import Service
from plumecast_service.metrics import Metrics, Timed
from plumecast_service.overview import Watch
from plumecast_service.results import Results
from plumecast_service.shortcut import Shortcut


def create_app(deployment: Deployment) -> ASGIApp:
    metrics = Metrics()
    service = Service(deployment, Watch(deployment.store), Results(deployment, metrics), metrics)
    app = FastAPIOffline(  # serves the documentation page's scripts itself
        title="Plumecast",
        version=version("plumecast"),
        summary="Explained 48 h air-quality forecasts. Times are UTC and mark the start of the hour.",
        docs_url=None,
        redoc_url=None,
        servers=[{"url": "."}],  # relative, like all addresses here, for a proxy under a sub-path
        generate_unique_id_function=lambda route: route.name,
    )
    for group in iter_modules(routes.__path__, f"{routes.__name__}."):
        app.include_router(import_module(group.name).router(service))

    @app.get("/docs", include_in_schema=False)
    async def get_docs() -> Response:
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Plumecast's API",
            swagger_js_url="static-offline-docs/swagger-ui-bundle.js",
            swagger_css_url="static-offline-docs/swagger-ui.css",
            swagger_favicon_url="static-offline-docs/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},
        )

    problems.install(app)
    readable = CORSMiddleware(
        Shortcut(app, service), allow_origins=["*"], allow_headers=["If-None-Match"], expose_headers=["ETag"]
    )
    return Timed(readable, metrics)
