"""Each limit, just under and far over."""

import json
import socket as tcp
from contextlib import ExitStack
from itertools import repeat

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.tables import Table, assert_refused, command, hear, page_text, stranger, tell
from tests.support.waiting import wait_until

MEGABYTE = 2**20


def padded(size, **fields):
    return json.dumps(fields).ljust(size)


def nested(depth):
    return '{"game": "parachute", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def test_the_size_of_a_request(server):
    assert server.http.post("/api/rooms", content=padded(65536, game="parachute")).status_code == 201
    over = server.http.post("/api/rooms", content=padded(65537, game="parachute"))
    assert_refused(over, 413, "request_too_large")
    assert "65,536 bytes" in over.json()["message"]


@pytest.mark.parametrize("path", ["/api/rooms", "/rooms", "/replays"])
def test_a_huge_body_is_refused_before_it_is_sent(server, path):
    with tcp.create_connection(("127.0.0.1", server.port), timeout=10) as link:
        link.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {10**12}\r\n\r\n".encode())
        assert link.recv(12) == b"HTTP/1.1 413"


def test_a_huge_body_without_a_length_is_refused_and_not_kept(server):
    before = server.memory_kb()
    answer = server.http.post("/api/rooms", content=repeat(b" " * MEGABYTE, 100))
    assert_refused(answer, 413, "request_too_large")
    assert server.memory_kb() - before < 20_000


def test_a_body_that_never_comes_is_given_up(start_server):
    with tcp.create_connection(("127.0.0.1", start_server(request_timeout=0.5).port), timeout=10) as link:
        link.sendall(b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        assert link.recv(12) == b"HTTP/1.1 422"


def test_a_head_that_never_ends_is_given_up_but_a_quiet_socket_stays(start_server):
    server = start_server(request_timeout=1)
    with Table(server).socket(page=True) as quiet:
        with tcp.create_connection(("127.0.0.1", server.port), timeout=10) as link:
            link.sendall(b"GET / HTTP/1.1\r\nHost:")
            assert link.recv(1) == b""
        tell(quiet, do="ping")
        hear(quiet, '{"now"')


def test_the_size_of_headers(server):
    assert server.http.get("/healthz", headers={"Cookie": "x" * 60_000}).status_code == 200
    with (
        tcp.create_connection(("127.0.0.1", server.port), timeout=10) as link,
        pytest.raises(ConnectionError),
    ):
        link.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 50 * MEGABYTE)


@pytest.mark.parametrize("headers", [{"Cookie": "x" * 70_000}, {f"X-{number}": "" for number in range(300)}])
def test_headers_past_the_limit_get_a_sentence(server, headers):
    assert_refused(server.http.get("/healthz", headers=headers), 431, "headers_too_large")


def test_the_nesting_of_json(server):
    assert server.http.post("/api/rooms", content=nested(16)).status_code == 201
    for depth in (17, 30_000):
        assert_refused(server.http.post("/api/rooms", content=nested(depth)), 422, "too_deep")


@pytest.mark.parametrize("compression", ["deflate", None])
def test_the_size_of_a_message(server, compression):
    table, before = Table(server), server.memory_kb()
    with table.socket(page=True, compression=compression) as socket:
        socket.send(padded(4096, do="ping"))
        hear(socket, '{"now"')
        socket.send(padded(4097, do="ping"))
        assert "4,096 bytes" in hear(socket, "message_too_large")
        with pytest.raises(ConnectionClosed):  # noqa: PT012 - the close may come during either call
            socket.send(" " * 50 * MEGABYTE)
            hear(socket, "this never comes")
    assert server.memory_kb() - before < 20_000


def test_messages_a_second(start_server):
    table = Table(start_server(rate_limits=True, messages_per_second=5))
    with table.socket(page=True) as flood:
        flood.recv(10)
        for _ in range(500):
            tell(flood, do="ping")
        assert all(flood.recv(10).startswith('{"now"') for _ in range(5))
        assert "5 a second" in hear(flood, "too_many_messages")
        assert table.play()["status"] == "finished"
        flood.close_timeout = 0


def test_requests_a_second(start_server):
    server = start_server(rate_limits=True, requests_per_second=3)
    answers = [server.http.get("/api/nothing") for _ in range(40)]
    assert [answer.status_code for answer in answers[:3]] == [404] * 3
    assert_refused(next(answer for answer in answers if answer.status_code != 404), 429, "too_many_requests")


def test_rooms_an_hour_by_one_address(start_server):
    server = start_server(rate_limits=True, rooms_per_hour=2)

    def make(address, game="parachute"):
        return server.http.post("/api/rooms", json={"game": game}, headers={"X-Forwarded-For": address})

    assert make("2001:db8::1", "poker").status_code == 422
    assert [make(f"2001:db8::{host}").status_code for host in range(1, 30)] == [201] * 2 + [429] * 27
    assert_refused(make("2001:db8::1"), 429, "too_many_rooms")
    assert 0 < int(make("2001:db8::1").headers["Retry-After"]) <= 3600
    assert make("192.0.2.7").status_code == 201


def test_guessing_at_codes(start_server):
    server = start_server(rate_limits=True, misses_per_minute=3)
    assert [server.http.get("/api/rooms/222222222").status_code for _ in range(30)] == [404] * 3 + [429] * 27


def test_sockets_for_a_room_leave_room_for_its_players(start_server):
    table = Table(start_server(max_room_sockets=3))
    with ExitStack() as opened:
        for _ in range(3):
            hear(opened.enter_context(table.socket()), '"status"')
        for _ in range(20):
            assert "limit of 3" in hear(opened.enter_context(table.socket()), "too_many_sockets")
        hear(opened.enter_context(table.socket(table.tokens[0])), '"status"')


def test_sockets_for_an_address(start_server):
    server = start_server(rate_limits=True, max_address_sockets=2)
    with ExitStack() as opened:
        firsts = [opened.enter_context(Table(server).socket()).recv(10) for _ in range(8)]
    assert ["too_many_sockets" in first for first in firsts] == [False] * 2 + [True] * 6


def test_a_classroom_of_forty_behind_one_address_is_within_every_limit(start_server):
    server = start_server(rate_limits=True)
    with ExitStack() as opened:
        for table in [Table(server) for _ in range(20)]:
            for token in table.tokens * 2:
                assert 'id="stage"' in opened.enter_context(table.socket(token, page=True)).recv(10)


def test_the_length_and_pace_of_chat(start_server):
    table = Table(start_server(rate_limits=True, chats_per_minute=6, chat_kept=3))
    ann = table.tokens[0]
    assert command(table, ann, "say", text="x" * 300) is None
    assert command(table, ann, "say", text="x" * 301) == "message_too_long"
    refusals = [command(table, ann, "say", text=f"Line {number}.") for number in range(8)]
    assert refusals == [None] * 4 + ["too_many_chat"] * 4
    table.server.restart()
    assert [f"Line {number}." in page_text(table) for number in range(4)] == [False, True, True, True]


def test_the_length_of_a_match(start_server):
    table = Table(start_server(max_match_entries=4))
    table.play(moves=3)
    token, state = table.mover()
    assert_refused(table.post("/moves", token, seq=4, move=state["legal"][0]), 409, "match_too_long")
    assert table.post("/abandon", table.host).status_code == 200


def test_a_room_is_full_only_while_its_people_are_there(start_server):
    server = start_server(max_room_members=4, request_presence=0)
    table, first = Table(server), stranger(server)
    with table.socket(first):
        assert command(table, first, "say", text="Hi") is None
        assert command(table, stranger(server), "say", text="Hi") == "too_many_members"
    for _ in range(5):
        wait_until(lambda: command(table, stranger(server), "say", text="Hi") is None, "a place to come back")
    assert table.play()["status"] == "finished"


def test_the_matches_in_a_room(start_server):
    table = Table(start_server(max_room_matches=2))
    for _ in range(2):
        table.post("/abandon", table.host)
        again = table.post("/start", table.host)
    assert_refused(again, 409, "too_many_matches")
