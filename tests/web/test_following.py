"""The streams that keep pages current."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import httpx2
import pytest

from app.features.tournaments import board, queries
from app.players.tokens import device_of, handle_of
from tests.support.players import Browser
from tests.support.streams import STREAM, first_look, following, news
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until


def test_only_changed_parts_are_sent_until_an_entrant_is_called_to_a_table(start_server):
    server = start_server(tournament_refresh=0.05)
    evening = Evening(server, ["Ann"])
    with following(server, f"{evening.path}/news", evening.tokens[0]) as messages:
        parts = news(messages)["parts"]
        assert list(parts) == ["heading", "own", "controls", "standings", "tables"]
        assert all(f' id="{name}"' in html.partition(">")[0] for name, html in parts.items())
        evening.enter("Ben")
        assert list(news(messages)["parts"]) == ["heading", "standings"]
        (table,) = evening.start(1)
        assert list(iter(lambda: news(messages), None)) == [{"type": "go", "address": f"/r/{table.id}"}]
    with following(server, f"{evening.path}/seat?elsewhere&sat_at={table.id}", evening.tokens[0]) as messages:
        assert next(messages) == {"type": "alive"}
        evening.give_up()
        Browser(server, evening.tokens[0]).goes_to(f"{evening.path}/leave")
        assert news(messages) == {"type": "over", "error": None}


def test_a_stream_is_neither_compressed_nor_buffered_and_leaves_the_choice_of_language(server):
    with server.http.stream("GET", "/watch/listings?lang=es", headers=STREAM) as answer:
        assert answer.request.headers["accept-encoding"].startswith("gzip")
        assert answer.headers["x-accel-buffering"] == "no"
        assert not {"content-encoding", "set-cookie"} & set(answer.headers)
        assert "Live matches" not in next(answer.iter_lines())


def test_head_and_a_request_that_asks_for_no_stream_come_to_an_end(server):
    assert server.http.head("/watch/listings", headers=STREAM).status_code == 200
    assert [each["type"] for each in first_look(server, "/watch/listings")] == ["parts"]


def test_a_page_is_told_when_what_it_follows_is_gone(server):
    assert server.http.get("/t/222222222/news").status_code == 404
    with following(server, "/t/222222222/news") as messages:
        assert list(messages) == [{"type": "over", "error": "no_such_tournament"}]


def test_streams_count_against_their_address_while_they_are_open(start_server):
    server = start_server(rate_limits=True, max_address_sockets=2)
    with following(server, "/watch/listings"), following(server, "/watch/listings"):
        assert server.http.get("/watch/listings", headers=STREAM).status_code == 429
    wait_until(lambda: server.http.get("/watch/listings").status_code == 200)


def test_a_stream_ends_when_its_device_is_linked_and_when_it_is_signed_out(start_server):
    server = start_server(tournament_refresh=60)
    evening, phone = Evening(server, ["Ann"]), Browser(server)
    laptop, path = evening.laptop, f"{evening.path}/news"
    with following(server, path, phone.token) as messages:
        assert "start-round" not in news(messages)["parts"]["controls"]
        laptop.link(phone)
        assert news(messages) is None
    with following(server, path, phone.token) as messages:
        assert "start-round" in news(messages)["parts"]["controls"]
        laptop.goes_to("/me/sign-out", device=handle_of(device_of(phone.token)))
        assert news(messages) is None
    with following(server, path, phone.token) as messages:
        assert "start-round" not in news(messages)["parts"]["controls"]


@pytest.mark.sweep
def test_a_hall_on_one_address_shares_reads_and_renders(start_server, monkeypatch):
    server = start_server()
    evening = Evening(server, 255)
    server.settings["rate_limits"] = True
    server.restart()
    reads, renders, load, macro = [], [], queries.load, board.macro
    monkeypatch.setattr(queries, "load", lambda *args: reads.append(1) or load(*args))
    monkeypatch.setattr(board, "macro", lambda file, name: renders.append(name) or macro(file, name))
    began = time.monotonic()
    with ExitStack() as opened:
        http = httpx2.Client(
            base_url=server.url, trust_env=False, timeout=30, limits=httpx2.Limits(max_connections=None)
        )
        hall, path = SimpleNamespace(http=opened.enter_context(http)), f"{evening.path}/news"
        phones = [opened.enter_context(following(hall, path, token)) for token in evening.tokens]
        assert all(news(phone)["type"] == "parts" for phone in phones)
        evening.enter("Late")
        assert all("256 players" in news(phone)["parts"]["standings"] for phone in phones)
    assert renders.count("standings") == 2
    assert len(reads) < 5 + (time.monotonic() - began) / 0.5


@pytest.mark.parametrize("process", [False, True])
def test_a_server_ends_its_streams_as_it_stops_and_logs_nothing(start_server, caplog, process):
    server = start_server(process=process, watch_refresh=60)
    with following(server, "/watch/listings") as messages:
        news(messages)
        server.stop()
        assert news(messages) is None
    # It would log an error if it had to cut a stream off, after a second.
    assert server.log.count("\n") == 1 if process else not caplog.text
