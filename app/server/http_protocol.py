"""Uvicorn's HTTP, with limits on a request's head. Its body's limits are the application's."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_HEAD_BYTES = 64 * 1024


def http_with_head_timeout(seconds: float) -> type[asyncio.Protocol]:
    """On h11, because httptools takes headers of any size."""

    class HttpWithHeadTimeout(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._head_due = self.loop.call_later(seconds, self._close_if_still_waiting)

        def on_response_complete(self) -> None:
            self._head_due.cancel()
            self._head_due = self.loop.call_later(seconds, self._close_if_still_waiting)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._head_due.cancel()
            super().connection_lost(exc)

        def handle_websocket_upgrade(self, event: h11.Request) -> None:
            self._head_due.cancel()
            super().handle_websocket_upgrade(event)

        def _close_if_still_waiting(self) -> None:
            if self.cycle is None or self.cycle.response_complete:
                self.transport.close()

    return HttpWithHeadTimeout
