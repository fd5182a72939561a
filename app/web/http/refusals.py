"""A refusal as HTTP says it: JSON for programs, and a page with a way on for people."""

import re
from http import HTTPStatus
from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match

from app.errors import (
    Busy,
    NotAllowed,
    NotFound,
    ServerFault,
    TooLarge,
    TooMany,
    Unidentified,
    nothing_here,
    report_fault,
)
from app.store.errors import Unavailable
from app.web.following.messages import EVENT_STREAM, Over, as_event, is_following
from app.web.http.bodies import first_fault
from app.web.http.gate import PASSCODE_NEEDED
from app.web.http.tokens import is_for_programs
from app.web.rendering.pages import page, unlisted
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import IllegalMove, Malformed, Phrase, Refusal

_STATUSES: dict[type[Refusal], int] = {
    Malformed: 422,
    Unidentified: 401,
    NotAllowed: 403,
    NotFound: 404,
    TooLarge: 413,
    TooMany: 429,
    ServerFault: 500,
    Unavailable: 503,
    Busy: 503,
}
_CONFLICT = 409
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def as_refusal(fault: Exception, connection: HTTPConnection) -> Refusal:
    """Anything but a refusal is the server's own fault, and is logged."""
    if isinstance(fault, Refusal):
        return fault
    room = connection.path_params.get("room_id")
    report_fault(f"A request for room {room!r}" if room else "A request", fault)
    return ServerFault()


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), _CONFLICT)


def error_json(refusal: Refusal) -> Json:
    if isinstance(refusal, IllegalMove):
        return {"error": "illegal_move", "message": refusal.message, "rule": refusal.code}
    return {"error": refusal.code, "message": refusal.message}


def count_refusal(connection: HTTPConnection, refusal: Refusal) -> None:
    site_of(connection).metrics.refused(error_json(refusal)["error"])


def refuse(
    request: Request, refusal: Refusal, status: int | None = None, asks_passcode_for: str = ""
) -> Response:
    count_refusal(request, refusal)
    status = status or status_of(refusal)
    response: Response
    if is_for_programs(request):
        response = JSONResponse(error_json(refusal), status)
    elif asks_passcode_for or refusal.code == PASSCODE_NEEDED:
        wanted = asks_passcode_for or _page_wanted(request)
        shown = refusal if asks_passcode_for else None
        response = unlisted(page(request, "pages/passcode.html", status=status, refusal=shown, wanted=wanted))
    elif is_following(request) and isinstance(refusal, NotFound | NotAllowed):
        # A browser shows a script no status of a stream, and the page would go on trying for ever.
        response = Response(as_event(Over(refusal.code)).encode(), media_type=EVENT_STREAM)
    else:
        response = page(
            request,
            "pages/refusal.html",
            status=status,
            refusal=refusal,
            http_status=status,
            typed_code=request.query_params.get("code", ""),
        )
    if isinstance(refusal, TooMany | Busy):
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(refusal, Unidentified):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _page_wanted(request: Request) -> str:
    """A form is not sent again, so its sender goes back to the page that it was on."""
    if request.method == "GET":
        path, query = quote(request.scope["path"]), request.scope["query_string"].decode("latin-1")
    else:
        path, _, query = re.sub(r"^\w+://[^/]*", "", request.headers.get("referer", "")).partition("?")
    return (path.removeprefix(site_of(request).settings.root) or "/") + f"?{query}" * bool(query)


async def on_refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refuse(request, first_fault(error.errors()[0]))
    if isinstance(error, HTTPException):
        if error.status_code == _STATUSES[NotFound]:
            return refuse(request, nothing_here())
        sentence = f"{error.detail.capitalize()}."
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            sentence = Phrase("Method not allowed.")
        response = refuse(request, Refusal("bad_request", sentence), error.status_code)
        response.headers.update(error.headers or {})
        if "allow" in response.headers:
            response.headers["Allow"] = _methods_allowed(request)
        return response
    assert isinstance(error, Refusal)
    return refuse(request, error)


def _methods_allowed(request: Request) -> str:
    """Starlette names only those of the first route with this path."""

    def is_routed(method: str) -> bool:
        scope = {key: request.scope[key] for key in ("type", "path", "root_path", "headers")} | {
            "method": method
        }
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return ", ".join(filter(is_routed, _METHODS)).replace("GET", "GET, HEAD")


HANDLED = (Refusal, RequestValidationError, HTTPException)
