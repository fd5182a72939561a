"""One list of devices, whatever each was given, and one way off it."""

import pytest
from websockets import ConnectionClosed

from app.players.invitations import MOST_DEVICES
from app.web.me.device_names import name_of_agent
from tests.support.players import Browser, duel, error_of, history, known_token
from tests.support.tables import Table, command, hear

pytestmark = pytest.mark.both_databases

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36"
)
WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:133.0) Gecko/20100101 Firefox/133.0"


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (IPHONE, ("Safari", "iPhone")),
        (ANDROID, ("Chrome", "Android")),
        (WINDOWS, ("Firefox", "Windows")),
        ("", ("", "")),
    ],
)
def test_a_device_is_named_as_its_owner_would_name_it(agent, name):
    assert name_of_agent(agent) == name


def test_every_device_is_in_the_one_list_with_its_name_and_what_it_has(start_server):
    server = start_server()
    table = duel(server)
    laptop, phone, tablet = (
        Browser(server, table.tokens[0], WINDOWS),
        Browser(server, None, IPHONE),
        Browser(server, None, ANDROID),
    )
    laptop.link(phone)
    phone.lend(tablet, f"/r/{table.id}")
    listed = sorted(laptop.devices())
    assert [row.partition(" Device")[0].partition(" This")[0] for row in listed] == [
        "Chrome on Android",
        "Firefox on Windows",
        "Safari on iPhone",
    ]
    assert ["It has only your place in room" in row for row in listed] == [True, False, False]
    assert tablet.devices() == []
    tablet.goes_to("/me/sign-out")
    assert (len(laptop.devices()), "data-seated" in tablet.get(f"/r/{table.id}").text) == (2, False)


@pytest.mark.parametrize("how", ["linked", "lent", "forgotten"])
def test_an_open_socket_loses_its_cards_with_its_device(start_server, how):
    table = duel(start_server())
    phone, laptop = Browser(table.server, table.tokens[0]), Browser(table.server)
    phone.lend(laptop, f"/r/{table.id}") if how == "lent" else phone.link(laptop)
    with table.socket(laptop.token) as socket:
        hear(socket, lambda state: state["seat"] == 0)
        phone.forget() if how == "forgotten" else phone.sign_out(laptop)
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(socket, "this never comes")


@pytest.mark.cluster
@pytest.mark.sqlite_only
def test_a_socket_on_another_server_loses_its_cards_too(start_server):
    here, there = start_server(), start_server()
    table = duel(here)
    phone, laptop = Browser(here, table.tokens[0]), Browser(here)
    phone.link(laptop)
    with Table.existing(there, table.id, None).socket(laptop.token) as socket:
        hear(socket, lambda state: state["seat"] == 0)
        phone.sign_out(laptop)
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(socket, "this never comes")


@pytest.mark.parametrize("how", ["linked", "lent"])
def test_a_device_that_gets_a_seat_leaves_no_ghost_in_the_queue(start_server, how):
    server = start_server()
    table = Table(server, "parachute")
    laptop, phone = Browser(server, table.tokens[0]), Browser(server, known_token(server))
    assert command(table, phone.token, "ask_to_play", name="Ann again") is None
    laptop.link(phone) if how == "linked" else laptop.lend(phone, f"/r/{table.id}")
    table.post("/abandon", table.host)
    table.start()
    assert (table.state()["players"], table.state(phone.token)["seat"]) == (["Ann", "Ben", "Cy"], 0)


def test_a_host_and_a_player_who_are_linked_are_both_on_each_device(start_server):
    table = duel(start_server())
    Browser(table.server, table.host).link(Browser(table.server, table.tokens[1]))
    states = [table.state(token) for token in (table.host, table.tokens[1])]
    assert [(state["host"], state["seat"]) for state in states] == [(True, 1), (True, 1)]


def test_rivals_who_are_linked_after_their_match_have_one_seat_in_the_next(start_server):
    table = duel(start_server())
    table.post("/abandon", table.host)
    Browser(table.server, table.tokens[0]).link(Browser(table.server, table.tokens[1]))
    assert table.post("/start", table.host).json()["error"] == "not_enough_players"


def test_a_match_that_ends_on_a_lent_seat_is_the_lenders(start_server):
    server = start_server()
    table, friend = duel(server), Browser(server)
    Browser(server, table.tokens[0]).lend(friend, f"/r/{table.id}")
    assert f"/r/{table.id}" in friend.get("/").text
    assert table.post("/forfeit", friend.token).status_code == 200
    assert [len(history(server, token)["matches"]) for token in (table.tokens[0], friend.token)] == [1, 0]


def test_a_code_opens_only_what_its_page_tells_of(start_server):
    server = start_server()
    table, other = duel(server), duel(server)
    me, stranger = Browser(server, table.tokens[0]), Browser(server)
    assert error_of(stranger.post(f"/r/{table.id}/device", code=me.new_link())) == (403, "bad_code")
    code = me.new_link(f"/r/{table.id}")
    for path in ("/me/join", f"/r/{other.id}/device"):
        assert error_of(stranger.post(path, code=code)) == (403, "bad_code")
    assert error_of(me.post("/me/link", place=f"/r/{other.id}")) == (403, "not_seated")
    assert me.post("/me/link", place="//elsewhere.example").status_code == 404


def test_signing_a_device_out_ends_the_links_that_it_made(start_server):
    table = duel(start_server())
    phone, laptop, thief = (
        Browser(table.server, table.tokens[0]),
        Browser(table.server),
        Browser(table.server),
    )
    phone.lend(laptop, f"/r/{table.id}")
    code = laptop.new_link(f"/r/{table.id}")
    phone.sign_out(laptop)
    assert error_of(thief.post(f"/r/{table.id}/device", code=code)) == (403, "bad_code")


@pytest.mark.sqlite_only
def test_one_limit_counts_devices_of_every_kind(start_server):
    table = duel(start_server())
    me = Browser(table.server, table.tokens[0])
    me.link(Browser(table.server))
    for _ in range(MOST_DEVICES - 2):
        me.lend(Browser(table.server), f"/r/{table.id}")
    for place in ("", f"/r/{table.id}"):
        assert error_of(me.post("/me/link", place=place)) == (409, "too_many_devices")
