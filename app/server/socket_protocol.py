"""Uvicorn's WebSocket, with a way to send that needs no task, and quicker compression."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from app.server.deflate import QUICK_DEFLATE, Encoder, encoder_among
from app.server.direct_writer import DIRECT_WRITER
from app.server.read_backlog import read_backlog

SLICE_BYTES = 128  # about one move, or twenty empty frames


class DirectSocket(WebSocketsSansIOProtocol):
    """A `DirectWriter`. It leans on uvicorn's internals, which a test pins."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = [QUICK_DEFLATE]
        self._unparsed = bytearray()
        self._encoder: Encoder | None = None

    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated or (len(data) <= SLICE_BYTES and not self._unparsed):
            super().data_received(data)
            return
        self._unparsed += data
        self.transport.pause_reading()
        read_backlog().add(self._parse_slice, is_new=True)

    def _parse_slice(self) -> None:
        if self.transport.is_closing() or self.read_paused:
            return
        piece = bytes(self._unparsed[:SLICE_BYTES])
        del self._unparsed[:SLICE_BYTES]
        super().data_received(piece)
        if not self.read_paused:
            self._read_on()

    async def receive(self) -> Any:
        """Nothing more is parsed until the application has taken the messages that are waiting."""
        message = await self.queue.get()
        if self.read_paused and self.queue.empty():
            self.read_paused = False
            self._read_on()
        return message

    def _read_on(self) -> None:
        if self._unparsed:
            read_backlog().add(self._parse_slice, is_new=False)
        elif not self.transport.is_closing():
            self.transport.resume_reading()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][DIRECT_WRITER] = {"writer": self}
            self._encoder = encoder_among(self.conn.extensions)

    def is_ready(self) -> bool:
        return self.writable.is_set() and self.conn.state is State.OPEN and not self.transport.is_closing()

    def write_text(self, text: bytes) -> None:
        if self._encoder:
            self.transport.write(self._encoder.text_frame(text))
        else:
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # These hold most of a socket's memory in cycles, which would wait for a full collection.
        self.conn.extensions.clear()
        self.conn.parser.close()
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(DIRECT_WRITER, None)
