"""Large replies that many readers share: compressed once, and not sent again to a reader who has them."""

import gzip
from typing import NamedTuple

from fastapi import Request, Response

from plumecast_service.results import Body


class Packed(NamedTuple):
    body: Body
    compressed: bytes

    @classmethod
    def of(cls, content: bytes) -> "Packed":
        return cls(Body.of(content), gzip.compress(content, 3))


def revalidated(request: Request, packed: Packed, media_type: str = "application/json") -> Response:
    # The tag is weak because it stands for both encodings.
    headers = {"ETag": f"W/{packed.body.etag}", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if packed.body.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed.compressed, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return Response(packed.body.content, headers=headers, media_type=media_type)
