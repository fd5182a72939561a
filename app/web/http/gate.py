"""With a passcode set, nothing is answered until the caller's device has given it."""

from starlette.requests import HTTPConnection

from app.errors import Unidentified
from app.players.tokens import device_of
from app.web.http.tokens import token_sent
from app.web.site import site_of

PASSCODE_NEEDED = "passcode_needed"
_OPEN_PATHS = {"/healthz", "/metrics", "/favicon.ico", "/passcode", "/api/passcode"}
_HAS_PASS = "cardtable.has_pass"


async def require_pass(connection: HTTPConnection) -> None:
    site = site_of(connection)
    if not site.passes.are_needed:
        return
    path = connection.scope["path"].removeprefix(site.settings.root)
    if path in _OPEN_PATHS or path.startswith("/static/"):
        return
    if (token := token_sent(connection)) and await site.passes.are_held_by(device_of(token)):
        connection.scope[_HAS_PASS] = True
        return
    for feature in site.features.values():
        if feature.needs_no_pass and await feature.needs_no_pass(connection, path):
            return
    raise Unidentified(PASSCODE_NEEDED, "This site is private. Give its passcode to come in.")


def is_inside(connection: HTTPConnection) -> bool:
    """Whether the caller may be told anything of what goes on here."""
    return _HAS_PASS in connection.scope or not site_of(connection).passes.are_needed
