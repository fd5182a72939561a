import gc
import json
import re
import socket as tcp
import time
import weakref
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from app.games import load_kits
from app.server.socket_protocol import DirectSocket
from app.web.room.screen import Screen
from tests.support.tables import Table, command, hear, page_text, tell, without
from tests.support.waiting import wait_until

both_sockets = pytest.mark.parametrize("page", [False, True], ids=["api", "page"])


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, "this never comes")
    return closed.value.rcvd.code


def test_the_api_socket_sends_the_state_on_connecting_and_after_every_change(server):
    table = Table(server, players=1, start=False)
    with table.socket(table.tokens[0]) as socket:
        assert json.loads(socket.recv(10)) == table.state(table.tokens[0])
        table.sit("Ben")
        assert json.loads(socket.recv(10))["players"] == ["Ann", "Ben"]
        table.start()
        assert json.loads(socket.recv(10)) == table.state(table.tokens[0])


@both_sockets
def test_an_error_answers_a_move_and_leaves_the_socket_open(server, page):
    table = Table(server)
    token, state = table.mover()
    with table.socket(token, page) as socket, table.socket(page=page) as watcher:
        for junk, code in (("{", "bad_json"), (b"\x00", "binary_frame"), ('{"seq": 1}', "malformed")):
            socket.send(junk)
            hear(socket, code)
        tell(socket, seq=7, move=state["legal"][0])
        hear(socket, "stale_move")
        tell(socket, seq=1, move=state["legal"][0])
        for each in (socket, watcher):
            hear(each, 'data-seq="2"' if page else '"seq":2')


@both_sockets
def test_an_unknown_token_and_a_missing_room_close_the_socket(server, page):
    table = Table(server)
    for token in ("nonsense", "x" * 43):
        with table.socket(token, page) as socket:
            assert close_code(socket) == 4401
    table.id = "222222222"
    with table.socket(page=page) as socket:
        assert close_code(socket) == 4404


def test_deleting_a_room_reaches_its_sockets(server):
    table = Table(server)
    assert command(table, table.tokens[0], "delete") == "not_host"
    with table.socket() as watcher, table.socket(table.host, page=True) as host:
        tell(host, do="delete")
        assert (close_code(watcher), close_code(host)) == (4404, 4404)
    assert table.request("GET").status_code == 404


def test_a_push_holds_only_what_changed(server):
    table = Table(server)
    with table.socket(table.tokens[1], page=True) as watcher:
        whole = watcher.recv(10)
        assert command(table, table.tokens[0], "say", text="Good luck") is None
        push = hear(watcher, "Good luck")
    assert 'id="scoreboard"' in whole
    assert set(re.findall(r'\bid="([^"]*)"', push)) - {"watching"} == {"log", "n1", "position"}


def test_a_tap_that_was_long_on_its_way_is_not_played(server):
    table = Table(server)
    token, state = table.mover()
    with table.socket(token, page=True) as socket:
        tell(socket, seq=1, move=state["legal"][0], sent=time.time() - 60)
        hear(socket, "too_late")
    assert table.state()["seq"] == 1


@pytest.mark.skipif(not hasattr(tcp, "TCP_USER_TIMEOUT"), reason="needs Linux")
def test_a_viewer_that_stops_reading_holds_nobody_up_and_is_dropped(start_server):
    server = start_server(send_timeout=0.5, max_chat_length=3000)
    table = Table(server)
    link = tcp.socket()
    link.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 1024)
    link.connect(("127.0.0.1", server.port))
    with (
        table.socket(page=True, sock=link, compression=None, max_queue=1, close_timeout=0),
        table.socket(table.tokens[0], page=True) as talker,
    ):
        (live,) = server.site.rooms
        wait_until(lambda: live.audience.sockets == 2)
        for count in range(5000):
            tell(talker, do="say", text=f"{count}: " + "<" * 2900)
            hear(talker, f"{count}: ")
            if live.audience.sockets == 1:
                break
        assert live.audience.sockets == 1


@both_sockets
def test_a_socket_that_is_not_ready_is_brought_up_to_date_by_a_task(start_server, page, monkeypatch):
    monkeypatch.setattr(DirectSocket, "is_ready", lambda _: False)
    table = Table(start_server())
    with table.socket(page=page) as socket:
        for seq in (2, 3):
            token, state = table.mover()
            table.post("/moves", token, seq=state["seq"], move=state["legal"][0])
            hear(socket, f'data-seq="{seq}"' if page else f'"seq":{seq}')
        with table.socket(table.host, page=True) as host:
            tell(host, do="delete")
            assert close_code(host) == 4404
        assert close_code(socket) == 4404


def test_sockets_that_compress_in_different_ways_or_not_at_all_each_read_their_pushes(server):
    table = Table(server)
    forgetful = ClientPerMessageDeflateFactory(server_no_context_takeover=True)
    ways = [{}, {"compression": None}, {"extensions": [forgetful]}]
    with ExitStack() as opened:
        sockets = [opened.enter_context(table.socket(page=True, **way)) for way in ways]
        for seq in (2, 3):
            table.play(moves=1)
            for socket in sockets:
                hear(socket, f'data-seq="{seq}"')
                tell(socket, do="ping")  # its answer goes through ASGI, and shares the pushes' history
                assert json.loads(hear(socket, '{"now"'))["now"] > 0


def test_a_name_that_looks_like_a_place_in_a_template_stays_text(server):
    names = ["{near}", "{name_0} {x"]
    table = Table(server, players=names)
    (attacker,) = table.state()["awaited"]
    table.play(moves=1)
    page = page_text(table)
    scoreboard = page.partition('id="scoreboard"')[2].partition("</div>")[0]
    assert re.findall("<bdi[^>]*>(.*?)</bdi>", scoreboard) == names
    assert f">{names[attacker]}</bdi> attacks" in page.partition('id="fights"')[2]


def write_to_all_but_pages(socket, text, write=DirectSocket.write_text):
    return 1 / 0 if b"data-seq" in text else write(socket, text)


@pytest.mark.parametrize(
    "fault",
    [
        (Screen, "__init__", lambda *_: 1 / 0),
        (Screen, "push", lambda *_: 1 / 0),
        (DirectSocket, "write_text", write_to_all_but_pages),
    ],
    ids=lambda fault: fault[1],
)
def test_a_fault_in_one_viewers_push_closes_that_socket_and_no_other(start_server, monkeypatch, fault):
    table = Table(start_server())
    token, state = table.mover()
    with table.socket(page=True) as broken, table.socket() as sound:
        hear(broken, 'data-seq="1"')
        monkeypatch.setattr(*fault)
        assert table.post("/moves", token, seq=1, move=state["legal"][0]).is_success
        assert close_code(broken) == 1013
        hear(sound, '"seq":2')


def test_a_closed_socket_is_freed_without_the_garbage_collector(start_server, request):
    server = start_server()
    gc.disable()
    request.addfinalizer(gc.enable)
    with Table(server).socket() as socket:
        socket.recv(10)
        (direct,) = (each for each in server.connections if isinstance(each, DirectSocket))
        parts = [weakref.ref(direct), weakref.ref(direct.conn)]
        del direct
    wait_until(lambda: not any(part() for part in parts))


def test_a_crowd_is_counted_and_every_one_of_it_gets_the_latest_state(server):
    table = Table(server)
    with ExitStack() as opened:
        crowd = [opened.enter_context(table.socket(page=True)) for _ in range(30)]
        wait_until(lambda: "30<span> watching" in page_text(table))
        state = table.play(moves=3)
        for watcher in crowd:
            hear(watcher, f'data-seq="{state["seq"]}"')


def test_a_name_stays_text_in_the_log(server):
    table = Table(server, players=["<b>x</b>", "&amp;"])
    table.play(moves=2)
    log = server.http.get(table.url).text.partition('<ol id="log">')[2].partition("</ol>")[0]
    assert "<b>" not in log
    assert all(f"{name}’s" in log for name in ("&lt;b&gt;x&lt;/b&gt;", "&amp;amp;"))


def test_a_match_is_rendered_once_for_all_its_spectators(start_server, monkeypatch):
    presenter, seats = load_kits()["battle-lines"].presenter, []
    regions = presenter.regions
    table = Table(start_server(request_presence=9999, slow_after=9999))
    with ExitStack() as opened:
        crowd = [opened.enter_context(table.socket(page=True)) for _ in range(20)]
        for watcher in crowd:
            hear(watcher, "20<span> watching")
        monkeypatch.setattr(presenter, "regions", lambda scene: seats.append(scene.seat) or regions(scene))
        table.play(moves=1)
        pushes = {hear(watcher, 'data-seq="2"') for watcher in crowd}
        # The outlook comes with the move or just after it.
        assert len({without(each, "odds") for each in pushes}) == 1
        assert seats == [None]
