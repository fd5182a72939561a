"""What HTTP's specification, and the tools built on it, expect."""

import pytest

from tests.support.records import played, record, upload
from tests.support.tables import Table


def test_head_answers_as_get_does_without_the_body(server):
    table, replay = Table(server), upload(server, record(played("battle-lines")))
    fixed = [
        "/",
        "/healthz",
        "/watch",
        "/robots.txt",
        "/favicon.ico",
        "/lab",
        "/api/openapi.json",
        "/nothing",
    ]
    for path in (*fixed, f"/r/{table.id}", f"/api/rooms/{table.id}", replay, f"{replay}/record"):
        head, whole = server.http.head(path), server.http.get(path)
        assert (head.status_code, head.content) == (whole.status_code, b""), path
        assert head.headers["content-type"] == whole.headers["content-type"]


@pytest.mark.parametrize(
    ("path", "allowed"),
    [("/healthz", {"GET", "HEAD"}), ("/replays", {"GET", "HEAD", "POST"}), ("/api/rooms", {"POST"})],
)
def test_allow_lists_every_method_of_the_address(server, path, allowed):
    answer = server.http.put(path)
    assert (answer.status_code, set(answer.headers["allow"].split(", "))) == (405, allowed)


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip", "gzip"), ("br, GZIP;q=0.5", "gzip"), ("*", "gzip"), ("gzip;q=0", None), ("*, gzip;q=0", None)],
)
def test_only_those_who_accept_gzip_get_it(server, accepted, encoding):
    for path in ("/", "/static/0/css/site.css"):
        answer = server.http.get(path, headers={"Accept-Encoding": accepted})
        assert (answer.status_code, answer.headers.get("content-encoding")) == (200, encoding)


@pytest.mark.parametrize("accepted", ["gzip", "identity"])
def test_vary_is_sent_once_and_names_nothing_twice(server, accepted):
    for path in ("/", "/static/0/css/site.css", upload(server, record(played("battle-lines")))):
        [vary] = server.http.get(path, headers={"Accept-Encoding": accepted}).headers.get_list("vary")
        assert vary.lower().count("accept-encoding") == 1


def test_a_generated_client_learns_how_to_send_its_token(server):
    document = server.http.get("/api/openapi.json").json()
    assert document["components"]["securitySchemes"] == {"token": {"type": "http", "scheme": "bearer"}}
    assert {"token": []} in document["paths"]["/api/rooms/{room_id}/moves"]["post"]["security"]
