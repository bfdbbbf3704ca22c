"""Subscriptions and their deliveries. All of these need a key."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from plumecast_core.alerts.addresses import Forbidden
from plumecast_core.alerts.desk import open_desk
from plumecast_core.alerts.settings import Interest, NewWebhook
from plumecast_core.hours import stamp, stamp_if
from plumecast_core.replies import Reply, Stamp
from plumecast_core.store import outbox, subscriptions
from plumecast_core.store.outbox import Delivery
from plumecast_service.access import documented_body, json_body, needs_key
from plumecast_service.context import Service, json
from plumecast_service.problems import documented


class SubscriptionReply(Reply):
    id: str
    kind: Literal["webhook", "channel"]
    address: str
    """Without the path and query, which may be secret."""
    interest: Interest
    created_at: Stamp
    ended_at: Stamp | None
    ended_because: str | None


class NewSubscriptionReply(SubscriptionReply):
    secret: str
    """To verify deliveries with. It cannot be shown again."""


class TestReply(Reply):
    message: str
    """Its `webhook-id`. The delivery log shows how it went."""


def router(service: Service) -> APIRouter:
    deployment, store = service.deployment, service.deployment.store
    routes = APIRouter(
        prefix="/v1/webhooks",
        tags=["Webhooks"],
        dependencies=[Depends(needs_key(store, "alerts"))],
        responses=documented(401, 403, 422, 503),
    )

    @routes.post(
        "",
        status_code=201,
        response_model=NewSubscriptionReply,
        responses=documented(409, 413, 415),
        openapi_extra=documented_body(NewWebhook),
    )
    def add_webhook(body: Annotated[NewWebhook, Depends(json_body(NewWebhook))]) -> Response:
        """Deliveries follow Standard Webhooks."""
        try:
            with open_desk(deployment) as desk:
                added, secret = desk.subscribe(body, deployment.settings.alerts)
        except Forbidden as error:
            raise HTTPException(422, f"url: {error}") from None
        return json(_described(added) | {"secret": secret}, status=201)

    @routes.get("", response_model=list[SubscriptionReply])
    def list_webhooks() -> Response:
        """With those of the settings file, and those that have ended."""
        with store.read() as db:
            return json([_described(each) for each in subscriptions.listing(db, ended=True)])

    @routes.delete("/{id}", status_code=204, responses=documented(404, 409))
    def remove_webhook(id: str) -> None:
        with open_desk(deployment) as desk:
            subscriptions.remove(desk.db, id, desk.clock)

    @routes.post("/{id}/test", status_code=202, response_model=TestReply, responses=documented(404))
    def test_webhook(id: str) -> Response:
        """Sends a message of the type `test`, by the same way as an alert."""
        with open_desk(deployment) as desk:
            return json({"message": desk.send_test(id).id}, status=202)

    @routes.get("/{id}/deliveries", response_model=list[Delivery], responses=documented(404))
    def list_deliveries(id: str, limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> Response:
        """Newest first."""
        with store.read() as db:
            return json(outbox.delivery_log(db, limit, subscriptions.require(db, id, ended=True).name))

    return routes


def _described(subscription: subscriptions.Subscription) -> dict[str, object]:
    return {
        "id": subscription.name,
        "kind": subscription.kind,
        "address": subscription.address,
        "interest": subscription.interest.model_dump(),
        "created_at": stamp(subscription.created_at),
        "ended_at": stamp_if(subscription.ended_at),
        "ended_because": subscription.ended_because,
    }
