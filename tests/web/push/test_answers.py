"""What a page's socket answers to one message."""

import json

import pytest

from tests.support.tables import Table, hear, tell


def answer_on(socket):
    return json.loads(hear(socket, '{"type"'))


def test_a_numbered_message_gets_a_typed_answer_and_any_other_plain_html(server):
    table = Table(server)
    with table.socket(table.tokens[0], page=True) as socket:
        tell(socket, do="start", n=1)
        refusal = answer_on(socket)
        assert (refusal["type"], refusal["n"], refusal["error"]) == ("refused", 1, "not_host")
        tell(socket, do="start")
        assert hear(socket, "not_host") == refusal["content"]
        assert 'id="notice"' in refusal["content"]
        assert 'data-error="not_host"' in refusal["content"]

        tell(socket, do="device", n=2)
        link = answer_on(socket)
        assert (link["type"], link["n"], 'id="private-link"' in link["content"]) == ("done", 2, True)
        tell(socket, do="ping")
        assert json.loads(hear(socket, '"now"'))["type"] == "now"


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"max_message_bytes": 1024}, "message_too_large"),
        ({"rate_limits": True, "messages_per_second": 1}, "too_many_messages"),
    ],
)
def test_a_message_that_is_refused_unread_is_answered_by_its_number(start_server, settings, error):
    table = Table(start_server(**settings))
    with table.socket(table.tokens[0], page=True) as socket:
        tell(socket, do="ping")
        tell(socket, do="say", text='"n": 1, ' * 200, n=5)
        refusal = answer_on(socket)
    assert (refusal["type"], refusal["n"], refusal["error"]) == ("refused", 5, error)
