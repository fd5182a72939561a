"""Following a stream, as a page's script does."""

import json
import time
from contextlib import contextmanager

STREAM = {"Accept": "text/event-stream"}


def messages_in(lines):
    return (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))


def first_look(server, path):
    answer = server.http.get(path)
    assert answer.status_code == 200, answer.text
    return list(messages_in(answer.text.splitlines()))


@contextmanager
def following(server, path, token=None):
    cookie = {"Cookie": f"cardtable={token}"} if token else {}
    with server.http.stream("GET", path, headers=STREAM | cookie) as answer:
        assert (answer.status_code, answer.headers["content-type"][:17]) == (200, STREAM["Accept"])
        yield messages_in(answer.iter_lines())


def news(messages):
    """The next message that is more than a sign of life, or None at the stream's end."""
    deadline = time.monotonic() + 30
    for message in messages:
        if message["type"] != "alive":
            return message
        assert time.monotonic() < deadline, "Gave up waiting for news"
    return None
