"""Uvicorn's HTTP, with limits on a request's head. Its body's limits are the application's."""

import asyncio
import json
from http import HTTPStatus

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from app.server.descriptors import DescriptorWatch
from app.server.read_backlog import read_backlog

MOST_HEAD_BYTES = 64 * 1024
MOST_HEAD_LINES = 200
SLICE_BYTES = 2048
# In a request's `state`: a function that says whether its client has hung up.
HAS_GONE = "cardtable.has_gone"
# There too: a list of functions to call when the server stops, for an answer that would never end.
ON_SHUTDOWN = "cardtable.on_shutdown"

_HEAD_TOO_LARGE = json.dumps(
    {
        "error": "headers_too_large",
        "message": f"Headers may take at most {MOST_HEAD_BYTES:,} bytes and {MOST_HEAD_LINES} lines.",
    }
).encode()


class LimitedHttp(H11Protocol):
    """On h11, because httptools takes headers of any size."""

    head_timeout: float
    descriptors: DescriptorWatch

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {**self.app_state, HAS_GONE: transport.is_closing, ON_SHUTDOWN: []}
        self._unparsed = bytearray()
        self._head_bytes = self._head_lines = 0
        self._head_due = self.loop.call_later(self.head_timeout, self._close_if_still_waiting)
        if self.descriptors.are_short():
            transport.abort()

    def data_received(self, data: bytes) -> None:
        if len(data) <= SLICE_BYTES and not self._unparsed:
            self._parse(data)
            return
        if not self._unparsed:
            read_backlog().add(self._parse_slice, is_new=True)
        self._unparsed += data
        self.transport.pause_reading()

    def _parse_slice(self) -> None:
        if self.transport.is_closing():
            return
        piece = bytes(self._unparsed[:SLICE_BYTES])
        del self._unparsed[:SLICE_BYTES]
        self._parse(piece)
        if self._unparsed:
            read_backlog().add(self._parse_slice, is_new=False)
        elif not self.flow.read_paused and not self.transport.is_closing():
            self.transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        """h11's own limit holds only for a head that arrives in parts."""
        if self.conn.their_state is h11.IDLE:
            head = data.partition(b"\r\n\r\n")[0]
            self._head_bytes += len(head)
            self._head_lines += head.count(b"\n")
            if self._head_bytes > MOST_HEAD_BYTES or self._head_lines > MOST_HEAD_LINES:
                self._refuse_head()
                return
        super().data_received(data)

    def _refuse_head(self) -> None:
        status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        headers = [("content-type", "application/json"), ("connection", "close")]
        start = h11.Response(status_code=status, headers=headers, reason=status.phrase)
        for event in (start, h11.Data(_HEAD_TOO_LARGE), h11.EndOfMessage()):
            self.transport.write(self.conn.send(event) or b"")
        self.transport.close()

    def on_response_complete(self) -> None:
        self._head_bytes = self._head_lines = 0
        self._head_due.cancel()
        self._head_due = self.loop.call_later(self.head_timeout, self._close_if_still_waiting)
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        for listener in self.app_state[ON_SHUTDOWN]:
            listener()

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_due.cancel()
        super().connection_lost(exc)
        # Both refer back to this, and the garbage collector seldom looks at objects that have lived long.
        self._unset_keepalive_if_required()
        self.cycle = None  # type: ignore[assignment]

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._head_due.cancel()
        self._unparsed.clear()
        super().handle_websocket_upgrade(event)
        self.cycle = None  # type: ignore[assignment]

    def _close_if_still_waiting(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def limited_http(seconds_for_a_head: float, watch: DescriptorWatch) -> type[asyncio.Protocol]:
    class Configured(LimitedHttp):
        head_timeout, descriptors = seconds_for_a_head, watch

    return Configured
