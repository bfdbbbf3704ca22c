"""What a forecast's model looked at: its attention, and the inputs that it selects."""

import orjson
from fastapi import APIRouter, HTTPException, Request, Response

from plumecast_core import compass
from plumecast_core.explanation_reply import SelectionMask, selection_reply
from plumecast_core.forecast_reply import rounded, stamps
from plumecast_core.hours import HORIZON, HOUR, stamp
from plumecast_core.replies import ModelId, Reply, Stamp, StationId
from plumecast_core.results import Explanation
from plumecast_service.context import IssuedAt, Service, cacheable
from plumecast_service.context import StationId as InPath
from plumecast_service.overview import Overview
from plumecast_service.problems import documented
from plumecast_service.results import Body
from plumecast_service.routes.forecasts import kept_explanation


class Looked(Reply):
    station: StationId
    issued_at: Stamp
    model: ModelId


class AttentionReply(Looked):
    past: list[Stamp]
    hours: list[list[float]]
    """A row for each lead, with a weight for each hour of `past`. A row adds up to 1."""
    neighbours: list[compass.Neighbour]
    """Nearest first. Empty for a model that attends only to hours; a silent neighbour's weights are 0."""
    wind_rose: list[float]
    """The share of those hours and the forecast's with wind from each of 16 sectors, clockwise from north."""


class SelectionReply(Looked, SelectionMask):
    pass


def attention_reply(explanation: Explanation, overview: Overview) -> AttentionReply:
    if explanation.attention is None:
        raise HTTPException(404, f"Model {explanation.model} has no attention; stagru and seq2seq-attention have.")
    past, weights = explanation.attention.shape[1], explanation.neighbour_attention
    stations = [overview.station(name) for name in (explanation.station, *explanation.neighbours)]
    here, *others = ((each.latitude, each.longitude) for each in stations)
    wind = explanation.inputs[-past - HORIZON :, [name == "wind_direction" for name in explanation.variables]]
    return {
        **_looked(explanation),
        "past": stamps(explanation.issued_at - past * HOUR, past),
        "hours": rounded(explanation.attention, 4).tolist(),
        "neighbours": [
            compass.neighbour(name, compass.offsets_km(here, there), own)
            for name, there, own in zip(
                explanation.neighbours, others, () if weights is None else weights.T, strict=True
            )
        ],
        "wind_rose": compass.wind_rose(wind),
    }


def _looked(explanation: Explanation) -> Looked:
    return {"station": explanation.station, "issued_at": stamp(explanation.issued_at), "model": explanation.model}


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1/stations/{id}", tags=["Forecasts"], responses=documented(404, 410, 422, 503))

    @routes.get("/attention", response_model=AttentionReply)
    async def get_attention(request: Request, id: InPath, issued_at: IssuedAt = None) -> Response:
        """The past hours and the neighbours that each lead attended to, beside the wind."""
        overview = await service.overview()
        reply = attention_reply(await kept_explanation(service, overview, id, issued_at), overview)
        return cacheable(request, overview, Body.of(orjson.dumps(reply)))

    @routes.get("/selection", response_model=SelectionReply)
    async def get_selection(request: Request, id: InPath, issued_at: IssuedAt = None) -> Response:
        """The inputs that the Time Selection Layer of the forecast's model lets through."""
        overview = await service.overview()
        explanation = await kept_explanation(service, overview, id, issued_at)
        if explanation.selection is None:
            raise HTTPException(404, f"Model {explanation.model} selects no inputs; one with +selection does.")
        reply: SelectionReply = {
            **_looked(explanation),
            **selection_reply(explanation.selectable, explanation.selection),
        }
        return cacheable(request, overview, Body.of(orjson.dumps(reply)))

    return routes
