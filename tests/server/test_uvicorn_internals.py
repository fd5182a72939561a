"""app/server subclasses two of uvicorn's protocols, and leans on how they work inside."""

import hashlib
import inspect

import pytest
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

READ_AS = {WebSocketsSansIOProtocol: "cfe82876266b", H11Protocol: "4e50b3e2c37a"}


@pytest.mark.parametrize("protocol", READ_AS, ids=lambda protocol: protocol.__name__)
def test_the_protocol_is_the_one_that_its_subclass_was_written_against(protocol):
    digest = hashlib.sha256(inspect.getsource(protocol).encode()).hexdigest()[:12]
    assert digest == READ_AS[protocol], (
        "Read what changed beside app/server/socket_protocol.py and http_protocol.py, run tests/web, and "
        "put the new digest here and the new upper bound in pyproject.toml."
    )
