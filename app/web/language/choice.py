"""Which language a request or a socket is answered in."""

from collections.abc import Mapping
from functools import lru_cache

from babel.core import get_global, parse_locale
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from werkzeug.http import parse_accept_header

from app.web.following.messages import is_following
from app.web.http.tokens import set_lasting_cookie
from app.web.language.catalogues import ENGLISH, Language
from app.web.language.words import LANGUAGE

COOKIE = "cardtable-language"
_LONGEST_HEADER = 300


class LanguageChoice:
    """`?lang=` comes first and is remembered; then what was remembered; then `Accept-Language`."""

    def __init__(self, app: ASGIApp, languages: Mapping[str, Language]) -> None:
        self._app, self._languages = app, languages
        self._tags = tuple(languages)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        asked = self._best(connection.query_params.get("lang", ""))
        tag = (
            asked
            or self._best(connection.cookies.get(COOKIE, ""))
            or self._best(",".join(connection.headers.getlist("accept-language")))
        )
        LANGUAGE.set(self._languages[tag or ENGLISH.tag])
        # A page's own requests name its language too, and must not undo a choice made in another tab.
        if asked and scope["type"] == "http" and not _is_from_a_script(connection):
            send = _remembering(asked, connection, send)
        await self._app(scope, receive, send)

    def _best(self, wishes: str) -> str | None:
        return best_tag(wishes[:_LONGEST_HEADER], self._tags)


def _is_from_a_script(connection: HTTPConnection) -> bool:
    return "hx-request" in connection.headers or is_following(connection)


def _remembering(tag: str, connection: HTTPConnection, send: Send) -> Send:
    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            holder = Response()
            set_lasting_cookie(holder, COOKIE, tag, connection)
            MutableHeaders(scope=message).append("set-cookie", holder.headers["set-cookie"])
        await send(message)

    return send_with_cookie


@lru_cache(maxsize=512)
def best_tag(wishes: str, tags: tuple[str, ...]) -> str | None:
    """For the first wish that can be met, one of the same language and script: `zh-CN` finds `zh-Hans`."""
    for wish, quality in sorted(parse_accept_header(wishes), key=lambda each: -each[1]):
        wanted = _in_full(wish) if quality else None
        if wanted and (near := [tag for tag in tags if (_in_full(tag) or ())[:2] == wanted[:2]]):
            return max(near, key=lambda tag: _in_full(tag) == wanted)
    return None


def _in_full(tag: str) -> tuple[str, str | None, str | None] | None:
    """Its language, script and region, with the likely ones for those that it leaves out."""
    try:
        language, region, script = parse_locale(
            "-".join(tag.replace("_", "-").split("-")[:3]).split("-u")[0], "-"
        )[:3]
    except ValueError:
        return None
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{region}") or likely.get(language) or language
    _, usual_region, usual_script = parse_locale(usual)[:3]
    return language, script or usual_script, region or usual_region
