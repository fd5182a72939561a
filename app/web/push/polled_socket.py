"""A socket made of plain requests, for networks that block the real thing.

Whatever serves a socket is run on it unchanged, so it has the same checks and limits.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypedDict

from starlette.requests import Request
from starlette.types import Message
from starlette.websockets import WebSocket

from app.server.direct_writer import DIRECT_WRITER
from app.web.push.sockets import TRY_AGAIN

# Beyond these a page counts as a slow reader, and skips to the latest state.
MOST_UNREAD = 16
MOST_UNANSWERED = 100
# A poll that follows a message waits this long for the answer, even if it otherwise may not wait.
SECONDS_FOR_AN_ANSWER = 1


class News(TypedDict):
    messages: list[str]
    closed: int | None  # the code that a socket would be closed with


class PolledSocket:
    def __init__(self, opener: Request, serve: Callable[[WebSocket], Awaitable[None]], linger: float) -> None:
        """It closes when it has not been polled for `linger` seconds."""
        self._linger = linger
        self._incoming: asyncio.Queue[Message] = asyncio.Queue()
        self._incoming.put_nowait({"type": "websocket.connect"})
        self._unread: list[str] = []
        self._closed: int | None = None
        self._has_news, self._was_read = asyncio.Event(), asyncio.Event()
        self._answer_due = 0.0
        self._expiry: asyncio.TimerHandle | None = None
        self.delivered = 0
        self.is_polled = False
        scope = {
            **opener.scope,
            "type": "websocket",
            "state": {},  # the opener's own connection ends long before this does
            "extensions": {"websocket.http.response": {}, DIRECT_WRITER: {"writer": self}},
        }
        self.serving = asyncio.ensure_future(serve(WebSocket(scope, self._incoming.get, self._send)))
        self.serving.add_done_callback(lambda _: self.close())

    # The page's side

    async def poll(self, seconds: float) -> News:
        """What has been sent since the last one, as soon as there is anything."""
        if self._expiry:
            self._expiry.cancel()
        self.is_polled = True
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(max(seconds, self._answer_due - time.monotonic())):
                    await self._has_news.wait()
        finally:
            self.is_polled = False
            self._expiry = asyncio.get_running_loop().call_later(self._linger, self.close)
        messages, self._unread = self._unread, []
        self.delivered += len(messages)
        self._was_read.set()
        if self._closed is None:
            self._has_news.clear()
        return {"messages": messages, "closed": self._closed}

    def post(self, text: str) -> None:
        if self._incoming.qsize() >= MOST_UNANSWERED:
            self.close()
        elif self._closed is None:
            self._answer_due = time.monotonic() + SECONDS_FOR_AN_ANSWER
            self._incoming.put_nowait({"type": "websocket.receive", "text": text})

    def close(self, code: int = TRY_AGAIN) -> None:
        if self._closed is None:
            self._closed = code
            self._incoming.put_nowait({"type": "websocket.disconnect", "code": code})
            self._has_news.set()
            self._was_read.set()

    # The server's side

    def is_ready(self) -> bool:
        return self._closed is None and len(self._unread) < MOST_UNREAD

    def write_text(self, text: bytes) -> None:
        self._unread.append(text.decode())
        self._has_news.set()

    async def _send(self, message: Message) -> None:
        if message["type"] == "websocket.send":
            while self._closed is None and not self.is_ready():
                self._was_read.clear()
                await self._was_read.wait()
            if self._closed is not None:
                raise ConnectionResetError
            self.write_text(message["text"].encode(errors="replace"))
        elif message["type"] != "websocket.accept":
            self.close(message.get("code", TRY_AGAIN))
