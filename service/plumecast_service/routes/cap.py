"""The public CAP feed."""

from fastapi import APIRouter, HTTPException, Request, Response

from plumecast_core.store import outbox
from plumecast_service.cap import CAP_TYPE, atom_feed, cap_message
from plumecast_service.context import Service, Word
from plumecast_service.problems import documented

ATOM_TYPE = "application/atom+xml"


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/v1/cap", tags=["Alerts"], default_response_class=Response, responses=documented(503))
    store = service.deployment.store
    sender = service.deployment.settings.alerts.sender or f"plumecast-{store.identity}"

    @routes.get("", responses={200: {"content": {ATOM_TYPE: {}}}})
    def get_cap_feed(request: Request) -> Response:
        """An Atom feed with the latest CAP 1.2 message of each public alert, until that message expires."""
        with store.read() as db:
            now = store.now(db)
            messages = outbox.public_since(db, now - outbox.LIFETIME)
        return Response(atom_feed(messages, sender, str(request.url.replace(query="")), now), media_type=ATOM_TYPE)

    @routes.get("/{id}", responses={200: {"content": {CAP_TYPE: {}}}, **documented(404, 422)})
    def get_cap_message(id: Word) -> Response:
        with store.read() as db:
            if not (history := outbox.public_history(db, id)):
                raise HTTPException(404, f"There is no public message {id!r}.")
        return Response(cap_message(history, sender), media_type=CAP_TYPE)

    return routes
