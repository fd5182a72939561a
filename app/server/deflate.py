"""Compressing sockets' messages, with no compressor kept for each socket.

A message may refer back to those before it, which its reader still has. So a socket keeps only the last few
kB that it sent, where zlib would keep 46, and sockets that were sent the same share the work. ISA-L does it
in half of zlib's time. For the same bytes sent, a table takes a third less memory than with zlib.
"""

import struct
from collections.abc import Sequence

from isal import isal_zlib
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.typing import ExtensionParameter

HISTORY_BYTES = 6000  # two or three pushes; more costs time and saves almost nothing

_COMPRESSED_TEXT = 0xC1  # a frame's first byte: FIN, RSV1 and the opcode
_END_OF_FLUSH = 4  # bytes that RFC 7692 leaves out

# The last thing that any socket asked for, and what it got. Sockets that share a push get it in a row.
_latest: tuple[object, bytes, bytes] = (None, b"", b"")


class Encoder:
    """What websockets asks of a zlib encoder, `compress` and `flush`, and a shorter way for pushes."""

    __slots__ = ("_history", "_window_bits")

    def __init__(self, window_bits: int) -> None:
        self._window_bits, self._history = window_bits, b""

    def text_frame(self, text: bytes) -> bytes:
        """What websockets would send. Its way through two `Frame`s costs a thirtieth of a move."""
        payload = self.compress(text)[:-_END_OF_FLUSH]
        if (size := len(payload)) < 126:
            return struct.pack("!BB", _COMPRESSED_TEXT, size) + payload
        if size < 1 << 16:
            return struct.pack("!BBH", _COMPRESSED_TEXT, 126, size) + payload
        return struct.pack("!BBQ", _COMPRESSED_TEXT, 127, size) + payload

    def compress(self, message: bytes) -> bytes:
        global _latest
        history, bits, latest = self._history, self._window_bits, _latest
        if (asked := (message, history, bits)) != latest[0]:
            deflater = isal_zlib.compressobj(level=1, wbits=-bits, memLevel=1, zdict=history)
            compressed = deflater.compress(message) + deflater.flush(isal_zlib.Z_SYNC_FLUSH)
            latest = _latest = (asked, compressed, (history + message)[-min(HISTORY_BYTES, 1 << bits) :])
        _, compressed, self._history = latest
        return compressed

    def flush(self, mode: int) -> bytes:
        return b""


def encoder_among(extensions: Sequence[Extension]) -> Encoder | None:
    """That of a socket which agreed to compression with a history."""
    encoders = (getattr(extension, "encoder", None) for extension in extensions)
    return next((encoder for encoder in encoders if isinstance(encoder, Encoder)), None)


class _QuickDeflate(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, extension = super().process_request_params(params, accepted_extensions)
        # For a client that keeps no history, websockets makes an encoder of its own for each message.
        if not extension.local_no_context_takeover:
            extension.encoder = Encoder(extension.local_max_window_bits)  # type: ignore[assignment]
        return answer, extension


# What a client sends is short and seldom, so it is not worth a decompressor kept for each socket.
QUICK_DEFLATE = _QuickDeflate(
    client_no_context_takeover=True,
    server_max_window_bits=13,
    client_max_window_bits=10,
    compress_settings={"level": 1, "memLevel": 4},
)
