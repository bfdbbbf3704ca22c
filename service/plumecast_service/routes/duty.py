"""What a duty officer can do. Each action is logged under the key's name."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from pydantic import BaseModel, Field

from plumecast_core.alerts.desk import MAX_REASON, open_desk
from plumecast_core.alerts.replies import AlertReply, alert_reply
from plumecast_core.errors import NotFound, PlumecastError
from plumecast_core.hours import stamp, stamp_if
from plumecast_core.replies import Reply, Stamp
from plumecast_core.store import alerts
from plumecast_core.store.keys import Key
from plumecast_service.access import documented_body, json_body, needs_key
from plumecast_service.context import Service, StationId, Time, json
from plumecast_service.problems import documented

Reason = Annotated[str, Field(max_length=MAX_REASON, pattern=r"^[^\x00]*$", examples=["The analyser is in service."])]


class Remark(BaseModel, extra="forbid"):
    reason: Reason = ""


class Mute(Remark):
    until: Time


class ActionReply(Reply):
    at: Stamp
    action: Literal["acknowledge", "cancel", "mute", "unmute"]
    target: str
    """An alert or a station."""
    officer: str
    reason: str
    until: Stamp | None


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1", tags=["Alerts"], responses=documented(401, 403, 404, 413, 415, 422, 503))
    deployment = service.deployment
    officer, remark = Depends(needs_key(deployment.store, "alerts")), Depends(json_body(Remark))
    about_alert = {"response_model": AlertReply, "responses": documented(409), "openapi_extra": documented_body(Remark)}

    @routes.post("/alerts/{id}/acknowledge", **about_alert)  # type: ignore[arg-type]
    def acknowledge_alert(id: str, key: Annotated[Key, officer], body: Annotated[Remark, remark]) -> Response:
        """Marks it as seen, until it gets worse. Subscribers are not told."""
        with open_desk(deployment) as desk:
            return json(alert_reply(desk.acknowledge(id, key.name, body.reason), desk.test))

    @routes.post("/alerts/{id}/cancel", **about_alert)  # type: ignore[arg-type]
    def cancel_alert(id: str, key: Annotated[Key, officer], body: Annotated[Remark, remark]) -> Response:
        """Withdraws it. The episode raises another only if it gets worse."""
        with open_desk(deployment) as desk:
            return json(alert_reply(desk.cancel(id, key.name, body.reason), desk.test))

    @routes.put("/stations/{id}/mute", response_model=ActionReply, openapi_extra=documented_body(Mute))
    def mute_station(
        id: StationId, key: Annotated[Key, officer], body: Annotated[Mute, Depends(json_body(Mute))]
    ) -> Response:
        """Keeps a station out of all alerts, for 30 days at most."""
        try:
            with open_desk(deployment) as desk:
                return json(_action(desk.mute(id, body.until, key.name, body.reason)))
        except NotFound:
            raise
        except PlumecastError as error:
            raise HTTPException(422, f"until: {error}") from None

    @routes.delete("/stations/{id}/mute", response_model=ActionReply)
    def unmute_station(id: StationId, key: Annotated[Key, officer]) -> Response:
        with open_desk(deployment) as desk:
            return json(_action(desk.mute(id, None, key.name, "")))

    @routes.get("/actions", response_model=list[ActionReply], dependencies=[officer])
    def list_actions(limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> Response:
        """The log of what officers did, newest first."""
        with deployment.store.read() as db:
            return json([_action(each) for each in alerts.action_log(db, limit)])

    return routes


def _action(action: alerts.Action) -> dict[str, object]:
    return action._asdict() | {"at": stamp(action.at), "until": stamp_if(action.until)}
