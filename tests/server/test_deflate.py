"""Whatever a client asks for, zlib on its side must read what was sent."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

from app.server.deflate import HISTORY_BYTES, QUICK_DEFLATE, Encoder, encoder_among

# Repeats, near and far, are what a compressor refers back to.
MESSAGES = st.lists(st.binary(min_size=1, max_size=700), min_size=1, max_size=5).flatmap(
    lambda pieces: st.lists(st.lists(st.sampled_from(pieces), max_size=30).map(b"".join), max_size=8)
)


def connect(**asked):
    """Gives a function that sends a message, and returns it as it was read and its size on the way."""
    factory = ClientPerMessageDeflateFactory(**asked)
    answer, server = QUICK_DEFLATE.process_request_params(factory.get_request_params(), [])
    client = factory.process_response_params(answer, [])

    def send(message):
        sent = server.encode(Frame(Opcode.TEXT, message))
        return client.decode(sent).data, len(sent.data)

    return send


@pytest.mark.parametrize(
    "asked",
    [{}, {"server_max_window_bits": 9}, {"server_max_window_bits": 12}, {"server_no_context_takeover": True}],
    ids=str,
)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(messages=MESSAGES, joins_at=st.integers(0, 4))
def test_sockets_that_join_at_different_moments_each_read_what_was_sent(asked, messages, joins_at):
    first, late = connect(**asked), connect()
    for number, message in enumerate(messages):
        assert first(message)[0] == message
        if number >= joins_at:
            assert late(message)[0] == message


def test_a_message_that_repeats_a_recent_one_is_sent_in_a_few_bytes():
    send, message = connect(), bytes(each * each % 251 for each in range(200)) + bytes(range(256))
    (_, first_size), _ = send(message), send(b"." * (HISTORY_BYTES // 2))
    assert send(message)[1] < first_size / 5


@pytest.mark.parametrize("size", [1, 125, 126, 65_535, 65_536])
def test_a_push_is_framed_as_websockets_would_frame_it(size, monkeypatch):
    monkeypatch.setattr(Encoder, "compress", lambda _, message: message + b"\0\0\xff\xff")
    _, extension = QUICK_DEFLATE.process_request_params([], [])
    expected = Frame(Opcode.TEXT, b"x" * size).serialize(mask=False, extensions=[extension])
    assert encoder_among([extension]).text_frame(b"x" * size) == expected
