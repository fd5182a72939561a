"""The room tells the truth about its people."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from app.players.tokens import new_token
from app.web.http.tokens import COOKIE
from tests.rooms.test_people import NEWCOMER, device_code, redeem
from tests.support.players import Browser
from tests.support.tables import Table, command, hear, page_text, stranger, tell

pytestmark = pytest.mark.both_databases


def running_score(table):
    return dict(re.findall(r"<bdi>(\w+)</bdi>\xa0<b>(\d+)</b>", page_text(table)))


def test_a_shared_result_is_nobodys_win(start_server):
    table = Table(start_server(), "parachute", options={"rounds": 1, "scoring": "shared"})
    assert table.play()["result"]["winners"] == [0, 1, 2]
    table.start()
    table.play()
    assert running_score(table) == {"Ann": "0", "Ben": "0", "Cy": "0"}


def test_whoever_asked_first_is_seated_when_a_seat_comes_free(start_server):
    table = Table(start_server(), start=False)
    zoe, yan = stranger(table.server), stranger(table.server)
    assert command(table, zoe, "ask_to_play", name="Zoe") is None
    assert command(table, yan, "ask_to_play", name="zoe") == "name_taken"
    assert command(table, yan, "ask_to_play", name="Yan") is None
    assert '<span id="requests" class="count">2</span>' in page_text(table, table.host)
    assert command(table, table.host, "stand", seat=0) is None
    assert table.state()["players"] == ["Zoe", "Ben"]
    assert "freed your seat" in page_text(table, table.tokens[0])


def test_a_stand_in_does_not_carry_on_into_the_rematch(start_server):
    table = Table(start_server(away_after=0, stand_in_after=0, request_presence=0, bot_pace=60))
    with table.socket(table.tokens[0], page=True) as ann:
        hear(ann, "away")
        assert command(table, table.tokens[0], "stand_in", seat=1) is None
        assert "a bot stands in" in page_text(table)
        table.post("/abandon", table.host)
        table.start()
        assert "a bot stands in" not in page_text(table)


def test_a_seat_that_is_handed_over_leaves_its_moves_and_wins_with_the_old_holder(start_server):
    table = Table(start_server())
    table.post("/forfeit", table.tokens[1])
    table.start()
    table.play(moves=2)
    zoe = stranger(table.server)
    command(table, zoe, "ask_to_play", name="Zoe")
    assert command(table, table.host, "hand_over", seat=0, member=NEWCOMER) is None
    told = re.findall(r'<li id="e2-[^>]*>([^<]*)', page_text(table))
    assert any("Ann" in line for line in told)
    assert not any("Zoe" in line for line in told)
    assert "gave your seat to someone else" in page_text(table, table.tokens[0])
    table.post("/abandon", table.host)
    assert running_score(table) == {"Ann": "1", "Ben": "0", "Zoe": "0"}


def test_a_muted_spectator_cannot_speak_through_a_name(start_server):
    table = Table(start_server(), "parachute", start=False)
    guest = stranger(table.server)
    command(table, guest, "say", text="Boo")
    command(table, table.host, "mute", member=5)
    for deed in ("ask_to_play", "sit"):
        command(table, guest, deed, name="Rude words")
        assert "Rude words" not in page_text(table)
    assert command(table, guest, "say", text="Boo") == "muted"


def test_the_host_can_mute_a_player_and_turn_the_chat_off(start_server):
    table = Table(start_server())
    assert command(table, table.host, "mute", member=2) is None
    assert command(table, table.tokens[0], "say", text="Boo") == "muted"
    assert command(table, table.tokens[1], "chat_off") == "not_host"
    assert command(table, table.host, "chat_off") is None
    table.server.restart()
    assert command(table, table.tokens[1], "say", text="Hello") == "chat_off"
    assert command(table, table.host, "chat_on") is None
    assert command(table, table.tokens[1], "say", text="Hello") is None


def test_a_spectator_who_has_said_nothing_can_be_removed_and_loses_the_room(start_server):
    table, guest = Table(start_server()), new_token()
    cookie = {"Cookie": f"{COOKIE}={guest}"}
    with table.socket(page=True, headers=cookie) as socket:
        socket.recv(10)
        label = re.search(r'id="stranger-(\w+)"', page_text(table, table.host))[1]
        assert command(table, table.tokens[0], "remove_stranger", label=label) == "not_host"
        assert command(table, table.host, "remove_stranger", label=label) is None
        with pytest.raises(ConnectionClosed, match="4403"):
            hear(socket, "this never comes")
    assert table.id not in table.server.http.get("/", headers=cookie).text


def test_a_second_device_can_be_signed_out_and_a_link_opened_twice_is_no_error(start_server):
    table, phone = Table(start_server()), new_token()
    code = device_code(table, table.tokens[1])
    assert [redeem(table, code, phone) for _ in range(2)] == [303, 303]
    assert table.state(phone)["seat"] == 1
    Browser(table.server, table.tokens[1]).sign_out(Browser(table.server, phone))
    assert table.state(table.tokens[1])["seat"] == 1
    assert table.request("GET", token=phone).json().get("seat") is None


def test_a_page_is_told_when_its_message_is_done(start_server):
    table = Table(start_server())
    with table.socket(table.tokens[0], page=True) as socket:
        tell(socket, do="say", text="Hello", n=7)
        hear(socket, "Hello")
        assert socket.recv(10) == '{"type": "done", "n": 7}'
