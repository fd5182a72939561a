"""The life of a stream: it looks for news now and then, for as long as its caller stays who they were."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import TypeAlias

from anyio import CancelScope
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from app.players.callers import Caller
from app.web.following.messages import (
    Alive,
    GoTo,
    Message,
    Over,
    Parts,
    Reload,
    SiteNotice,
    as_event,
    is_following,
)
from app.web.http.admission import ending_with_the_server
from app.web.http.door import caller_of
from app.web.http.guard import WAS_HEAD
from app.web.http.limits import address_of
from app.web.http.refusals import as_refusal
from app.web.site import site_of

# The page's script gives up on a link that has been silent for more than two of these.
SECONDS_BETWEEN_SIGNS_OF_LIFE = 3

# What there is to tell now. News is looked for and not announced, since any server may have caused it.
Look: TypeAlias = Callable[[], Awaitable[Sequence[Message]]]


class Stream(EventSourceResponse):
    """A route's answer to a page that follows it. A request that asks for no stream gets the first look.

    A refusal ends it. The page then asks again, and the route's own checks say whether that is for good.
    """

    def __init__(self, request: Request, look: Look, every: float) -> None:
        self._request, self._look, self._pause = request, look, every
        self._ended = asyncio.Event()
        self._shown: dict[str, str] = {}
        self._notice = ""
        super().__init__(
            self._events(), ping=SECONDS_BETWEEN_SIGNS_OF_LIFE, ping_message_factory=lambda: as_event(Alive())
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, site = self._request, site_of(self._request)
        with ExitStack() as held:
            held.enter_context(site.limits.waiting_request(address_of(request)))
            # The library would find out only half a second later, which is half the time that clients get.
            held.enter_context(ending_with_the_server(request, self._ended.set))
            if caller := await caller_of(request):
                held.enter_context(site.players.watching(caller, lambda now: self._end_unless(caller, now)))
            await super().__call__({**scope, "method": "HEAD"} if WAS_HEAD in scope else scope, receive, send)

    def _end_unless(self, before: Caller, now: Caller) -> None:
        if now != before:
            self._ended.set()

    async def _events(self) -> AsyncIterator[ServerSentEvent]:
        is_first = True
        while (news := await self._news()) is not None:
            for message in (*self._new_notice(), *(news or [Alive()] * is_first)):
                if self._ended.is_set():
                    return
                yield as_event(message)
                if isinstance(message, GoTo | Reload | Over):
                    return
            if not is_following(self._request):
                return
            is_first = False
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pause):
                    await self._ended.wait()
                    return

    def _new_notice(self) -> list[Message]:
        shown, self._notice = self._notice, site_of(self._request).notice.text
        return [] if shown == self._notice else [SiteNotice(self._notice)]

    async def _news(self) -> list[Message] | None:
        """None if the look has failed."""
        # A look may be doing work that others wait for, so a page that hangs up does not cut it short.
        with CancelScope(shield=True):
            try:
                found = await self._look()
            except Exception as fault:
                as_refusal(fault, self._request)
                return None
        news = (self._unshown(each) if isinstance(each, Parts) else each for each in found)
        return [each for each in news if each is not None]

    def _unshown(self, message: Parts) -> Parts | None:
        changed = {name: html for name, html in message.parts.items() if self._shown.get(name) != html}
        self._shown |= changed
        return Parts(changed) if changed else None
