"""Compressing sockets' messages, with no compressor kept for each socket.

A message may refer back to those before it, which its reader still has. So a socket keeps only the last few
kB that it sent, where zlib would keep 46, and sockets that were sent the same share the work. ISA-L does it
in half of zlib's time.
"""

from collections.abc import Sequence

from isal import isal_zlib
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.typing import ExtensionParameter

HISTORY_BYTES = 6000  # two or three pushes; more costs time and saves almost nothing

# The last thing that any socket asked for, and what it got. Sockets that share a push get it in a row.
_latest: tuple[object, bytes, bytes] = (None, b"", b"")


class _Encoder:
    """What websockets asks of a zlib encoder: to compress a message, and then to flush it."""

    def __init__(self, window_bits: int) -> None:
        self._window_bits, self._history = window_bits, b""

    def compress(self, message: bytes) -> bytes:
        global _latest
        asked, latest = (message, self._history, self._window_bits), _latest
        if asked != latest[0]:
            latest = _latest = (asked, *self._deflate(message))
        _, compressed, self._history = latest
        return compressed

    def _deflate(self, message: bytes) -> tuple[bytes, bytes]:
        """The message compressed, and the history for the next."""
        encoder = isal_zlib.compressobj(level=1, wbits=-self._window_bits, memLevel=1, zdict=self._history)
        compressed = encoder.compress(message) + encoder.flush(isal_zlib.Z_SYNC_FLUSH)
        return compressed, (self._history + message)[-min(HISTORY_BYTES, 1 << self._window_bits) :]

    def flush(self, mode: int) -> bytes:
        return b""


class _QuickDeflate(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, extension = super().process_request_params(params, accepted_extensions)
        # For a client that keeps no history, websockets makes an encoder of its own for each message.
        if not extension.local_no_context_takeover:
            extension.encoder = _Encoder(extension.local_max_window_bits)  # type: ignore[assignment]
        return answer, extension


# What a client sends is short and seldom, so it is not worth a decompressor kept for each socket.
QUICK_DEFLATE = _QuickDeflate(
    client_no_context_takeover=True,
    server_max_window_bits=13,
    client_max_window_bits=10,
    compress_settings={"level": 1, "memLevel": 4},
)
