"""What a write must pass: a key, and a limit on its size."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ValidationError

from plumecast_core.errors import first_problem
from plumecast_core.store import keys, state
from plumecast_core.store.database import Store

MAX_BODY_BYTES = 16 * 2**20
MAX_JSON_BYTES = 64 * 2**10

Body = TypeVar("Body", bound=BaseModel)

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
            detail += " This is a replay, which has its own: add --demo or --data." if replay else ""
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        if key.scope not in (scope, "admin"):
            raise HTTPException(403, f"This needs a key with the scope {scope} or admin; this one has {key.scope}.")
        return key

    return check


def json_body(model: type[Body]) -> Callable[[Request], Awaitable[Body]]:
    """In FastAPI's own way, a body of any size would be read before the key is looked at."""

    async def parse(request: Request) -> Body:
        try:
            return model.model_validate_json(await limited_body(request, MAX_JSON_BYTES) or b"{}")
        except ValidationError as error:
            raise HTTPException(422, first_problem(error.errors())) from None

    return parse


def documented_body(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema()
    return {"requestBody": {"required": "required" in schema, "content": {"application/json": {"schema": schema}}}}


async def limited_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    size = f"{limit >> 20} MB at most. `plumecast import` takes more" if limit >> 20 else f"{limit >> 10} kB at most"
    too_large = HTTPException(413, f"A body may have {size}.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    if request.headers.get("content-encoding", "identity") != "identity":
        raise HTTPException(415, "Send the body without compression.")
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > limit:
            raise too_large
    return bytes(body)
