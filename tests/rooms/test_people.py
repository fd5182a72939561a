"""Who sits where, who hosts, and who may speak."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from app.players.tokens import new_token
from app.web.http.tokens import COOKIE
from tests.support.tables import Table, assert_refused, command, hear, page_text, stranger, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
NEWCOMER = 4  # the member after the host and two players


def device_code(table, token):
    with table.socket(token, page=True) as socket:
        tell(socket, do="device")
        return re.search(r"/device#([\w-]+)", hear(socket, "/device#"))[1]


def redeem(table, code, token):
    headers = {"Cookie": f"{COOKIE}={token}"}
    return table.server.http.post(f"/r/{table.id}/device", data={"code": code}, headers=headers).status_code


def test_a_device_link_carries_the_seat_once_and_is_no_token(start_server):
    table, phone = Table(start_server()), new_token()
    code = device_code(table, table.tokens[1])
    assert table.request("GET", token=code).status_code == 401
    assert redeem(table, code, table.tokens[0]) == 409
    assert [redeem(table, code, phone), redeem(table, code, new_token())] == [303, 403]
    assert table.state(phone)["seat"] == table.state(table.tokens[1])["seat"] == 1


def test_a_device_link_expires(start_server):
    table = Table(start_server(device_link_lifetime=0))
    assert redeem(table, device_code(table, table.tokens[1]), new_token()) == 403


def test_handing_a_seat_over_is_seen_by_all_and_ends_the_old_holders_access(start_server):
    table = Table(start_server())
    (old, state), zoe = table.mover(), stranger(table.server)
    seat = state["seat"]
    assert command(table, zoe, "ask_to_play", name="Zoe") is None
    assert command(table, old, "hand_over", seat=seat, member=NEWCOMER) == "not_host"
    with table.socket(old) as socket:
        assert command(table, table.host, "hand_over", seat=seat, member=NEWCOMER) is None
        assert hear(socket, lambda pushed: pushed["seat"] is None)["view"] == table.state()["view"]
        tell(socket, seq=1, move=state["legal"][0])
        hear(socket, "not_seated")
    assert "'s seat to Zoe" in re.sub("<[^>]+>", "", page_text(table))
    table.tokens[seat] = zoe
    table.play()
    assert table.request("GET", "/record").json()["players"][seat] == "Zoe"


def test_a_player_who_lost_their_cookie_can_ask_under_their_own_name(start_server):
    table = Table(start_server(away_after=0, request_presence=0))
    again = stranger(table.server)
    with table.socket(table.tokens[0]) as ann:
        ann.recv(10)
        assert command(table, again, "ask_to_play", name="ann") == "name_taken"
        assert command(table, again, "ask_to_play", name="Ben") is None
    assert command(table, table.host, "hand_over", seat=1, member=NEWCOMER) is None
    assert table.state(again)["seat"] == 1


def test_someone_who_asked_is_dealt_into_the_next_match(start_server):
    table = Table(start_server(), "parachute")
    zoe = stranger(table.server)
    assert "The match has begun, so you are watching" in page_text(table, zoe)
    assert command(table, zoe, "ask_to_play", name="Zoe") is None
    table.post("/abandon", table.host)
    table.start()
    assert table.state(zoe).items() >= {"seat": 3, "match": 2, "players": ["Ann", "Ben", "Cy", "Zoe"]}.items()


def test_matches_that_end_alike_each_link_to_their_own_replay(server):
    for names in (["Ann", "Ben"], ["Cy", "Di"]):
        table = Table(server, players=names)
        table.post("/forfeit", table.tokens[0])
        link = re.search('id="replay-link"[^>]*href="(.*?)"', page_text(table, table.tokens[0]))[1]
        assert f">{names[1]}</bdi>" in server.http.get(link).text


def test_a_rematch_starts_when_every_player_wants_one_and_the_room_keeps_the_score(start_server):
    table = Table(start_server())
    table.post("/forfeit", table.tokens[0])
    assert command(table, table.tokens[0], "rematch") is None
    table.server.restart()
    assert "would like a rematch" in page_text(table, table.tokens[1])
    assert command(table, table.tokens[1], "rematch") is None
    assert (table.state()["match"], table.state()["status"]) == (2, "playing")
    table.post("/forfeit", table.tokens[0])
    assert "<bdi>Ben</bdi>\xa0<b>2</b>" in page_text(table)


def test_going_by_the_lobby_keeps_the_seats_and_lets_the_rules_change(start_server):
    table = Table(start_server())
    assert command(table, table.host, "set_rules", spies="true") == "not_in_lobby"
    table.post("/abandon", table.host)
    assert command(table, table.host, "lobby") is None
    assert command(table, table.host, "set_rules", spies="true", move_seconds="30") is None
    state = table.state()
    assert (
        state.items()
        >= {"status": "lobby", "match": 2, "players": ["Ann", "Ben"], "move_seconds": 30}.items()
    )
    assert state["options"]["spies"]
    assert table.request("GET", "/record").json()["options"] == {}


def test_a_spectator_is_marked_in_the_chat_and_can_be_muted_and_removed(start_server):
    table = Table(start_server())
    guest = stranger(table.server)
    assert command(table, guest, "say", text="<b>Boo</b>") is None
    assert "Guest 4 (watching):</b> <bdi>&lt;b&gt;Boo" in table.server.http.get(table.url).text
    assert command(table, table.tokens[0], "mute", member=NEWCOMER) == "not_host"
    assert command(table, table.host, "remove", member=2) == "not_a_spectator"
    assert command(table, table.host, "mute", member=NEWCOMER) is None
    assert command(table, guest, "say", text="Boo") == "muted"
    with table.socket(guest, page=True) as socket:
        assert command(table, table.host, "remove", member=NEWCOMER) is None
        with pytest.raises(ConnectionClosed, match="4403"):
            hear(socket, "this never comes")
    assert_refused(table.request("GET", token=guest), 403, "removed")


def test_a_player_acts_as_host_while_the_maker_is_long_away(start_server):
    server = start_server(acting_host_after=0.3, request_presence=0)
    made = server.http.post("/rooms", data={"game": "battle-lines"})
    table = Table.existing(server, made.headers["location"].rpartition("/")[2], made.cookies[COOKIE])
    with table.socket(table.sit("Ann")) as ann:
        hear(ann, lambda state: state["host"])
        assert command(table, table.tokens[0], "add_bot", level="easy") is None
        assert command(table, table.tokens[0], "delete") == "not_host"
        with table.socket(table.host):
            hear(ann, lambda state: not state["host"])
            assert table.state(table.host)["host"]


def test_a_room_made_through_the_api_keeps_its_host(start_server):
    table = Table(start_server(acting_host_after=0, away_after=0, request_presence=0))
    with table.socket(table.tokens[0]):
        wait_until(lambda: "away" in page_text(table))
        assert not table.state(table.tokens[0])["host"]
