"""What a write must pass: a key, and a limit on its size."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer

from plumecast_core.store import keys, state
from plumecast_core.store.database import Store

MAX_BODY_BYTES = 16 * 2**20

_bearer = HTTPBearer(auto_error=False, description="From `plumecast keys create`.")
_header = APIKeyHeader(name="X-API-Key", auto_error=False)


def needs_key(store: Store, scope: keys.Scope) -> Callable[..., keys.Key]:
    def check(
        bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
        header: Annotated[str | None, Depends(_header)],
    ) -> keys.Key:
        secret = bearer.credentials if bearer else header
        with store.read() as db:
            key, replay = keys.find(db, secret) if secret else None, state.replay(db)
        if not key:
            detail = "This needs a valid API key, as `Authorization: Bearer KEY`. `plumecast keys create` makes one."
            detail += " A replay has no keys, and takes no writes." if replay else ""
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        if key.scope not in (scope, "admin"):
            raise HTTPException(403, f"This needs a key with the scope {scope} or admin; this one has {key.scope}.")
        return key

    return check


async def limited_body(request: Request) -> bytes:
    too_large = HTTPException(413, f"A body may have {MAX_BODY_BYTES >> 20} MB at most. `plumecast import` takes more.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    if request.headers.get("content-encoding", "identity") != "identity":
        raise HTTPException(415, "Send the body without compression.")
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body)
