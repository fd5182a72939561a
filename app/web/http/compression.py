"""Gzip for those who accept it. Starlette only looks for the word, and so compresses for `gzip;q=0`."""

from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send
from werkzeug.http import parse_accept_header

_LONGEST_HEADER = 200


class Compression(GZipMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = MutableHeaders(scope=scope)
            accepted = ",".join(headers.getlist("accept-encoding"))[:_LONGEST_HEADER]
            headers["accept-encoding"] = _encoding_for(accepted)
        await super().__call__(scope, receive, send)


@lru_cache(maxsize=64)
def _encoding_for(accepted: str) -> str:
    return "gzip" if parse_accept_header(accepted).quality("gzip") else "identity"
