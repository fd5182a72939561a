"""Tokens as they travel: in a header for programs, in a cookie for browsers."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.errors import Unidentified
from app.players.tokens import is_token
from app.web.site import site_of

COOKIE = "cardtable"
# The longest that browsers allow. Every visit to a room starts it again.
COOKIE_SECONDS = 400 * 24 * 60 * 60


def unknown_token() -> Unidentified:
    return Unidentified("unknown_token", "This server does not know that token.")


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    # Any other scheme is a proxy's own business, such as a password in front of the whole site.
    if scheme.lower() != "bearer":
        return None
    if not is_token(token.strip()):
        raise unknown_token()
    return token.strip()


def cookie_token(connection: HTTPConnection) -> str | None:
    token = connection.cookies.get(COOKIE, "")
    return token if is_token(token) else None


def is_for_programs(connection: HTTPConnection) -> bool:
    path: str = connection.scope["path"]
    return path.removeprefix(site_of(connection).settings.root).startswith(("/api/", "/healthz"))


def token_sent(connection: HTTPConnection) -> str | None:
    """The API goes by the Authorization header alone."""
    return bearer_token(connection) or (None if is_for_programs(connection) else cookie_token(connection))


def set_cookie(response: Response, token: str, connection: HTTPConnection) -> None:
    set_lasting_cookie(response, COOKIE, token, connection)


def set_lasting_cookie(response: Response, name: str, value: str, connection: HTTPConnection) -> None:
    settings = site_of(connection).settings
    secure = connection.scope["scheme"] == "https" or settings.public_url.startswith("https:")
    response.set_cookie(
        name, value, COOKIE_SECONDS, path=settings.root or "/", secure=secure, httponly=True, samesite="lax"
    )
