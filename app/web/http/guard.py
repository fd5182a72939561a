"""The middleware before every route: who may ask, how often, and what browsers may do with the answer."""

import asyncio
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.errors import NotAllowed
from app.store.errors import Unavailable
from app.web.http.admission import admit
from app.web.http.refusals import as_refusal, refuse
from app.web.site import site_of
from engine.refusals import Refusal

# In the scope of a HEAD request, which routes see as a GET.
WAS_HEAD = "cardtable.was_head"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; media-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# These mean nothing on a script or a style sheet, where they would be a tenth of a first visit's bytes.
_FOR_DOCUMENTS = [(b"content-security-policy", _POLICY.encode()), (b"x-frame-options", b"DENY")]
_NO_DOCUMENTS = (b"text/javascript", b"text/css")
_FOR_ALL = [
    (b"x-content-type-options", b"nosniff"),
    # Not `no-referrer`, with which browsers send `Origin: null` with our own forms.
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class RequestGuard:
    def __init__(self, app: ASGIApp, root: str) -> None:
        self._app, self._root = app, root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Set here and not in uvicorn, so that it does not matter whether the proxy strips the sub-path.
        scope["root_path"] = self._root
        if scope["type"] == "http":
            # Every GET route answers HEAD too. The server, which keeps its own scope, leaves the body out.
            as_routed = {**scope, "method": "GET", WAS_HEAD: True} if scope["method"] == "HEAD" else scope
            await self._answer(Request(as_routed), receive, send)
        elif scope["type"] == "websocket" and not _comes_from_here(HTTPConnection(scope)):
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    async def _answer(self, request: Request, receive: Receive, send: Send) -> None:
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, own = True, message.get("headers", [])
                given = dict(own)
                is_document = not given.get(b"content-type", b"").startswith(_NO_DOCUMENTS)
                wanted = _FOR_ALL + _FOR_DOCUMENTS if is_document else _FOR_ALL
                message["headers"] = [*own, *(pair for pair in wanted if pair[0] not in given)]
            await send(message)

        try:
            await admit(request)
            if request.method != "GET" and not _comes_from_here(request):
                raise NotAllowed("foreign_origin", "That request came from another site, and was refused.")
            await self._app(request.scope, receive, send_guarded)
            return
        except asyncio.CancelledError:  # the server is stopping, and will not wait for this client
            refusal: Refusal = Unavailable()
        except Exception as fault:
            refusal = as_refusal(fault, request)
        if not started:
            await refuse(request, refusal)(request.scope, receive, send_guarded)


def _comes_from_here(connection: HTTPConnection) -> bool:
    """Browsers always name the origin of a form or a socket. Programs need not."""
    origin = connection.headers.get("origin", "").lower()
    if not origin:
        return True
    public = urlsplit(site_of(connection).settings.public_url.lower())
    host = connection.headers.get("host", "").lower()
    own = [f"https://{host}", f"{public.scheme}://{public.netloc}"]
    if connection.scope["scheme"] in ("http", "ws"):
        own.append(f"http://{host}")
    return origin in own
