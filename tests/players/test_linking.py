"""Two devices as one player."""

import re

import pytest

from tests.support.players import Browser, duel, error_of, history, known_token
from tests.support.tables import assert_refused, command, hear, tell

pytestmark = pytest.mark.both_databases


def with_a_match(server):
    table = duel(server)
    assert command(table, table.host, "abandon") is None
    return Browser(server, table.tokens[0])


def test_both_are_told_what_the_other_gets_and_both_must_agree_and_neither_loses_anything(start_server):
    server = start_server()
    phone, laptop = with_a_match(server), with_a_match(server)
    table, before = duel(server, phone.token), laptop.matches() + phone.matches()
    code = phone.new_link()
    assert "1 finished match" in laptop.page("/me/join").find(id="holdings").text
    laptop.goes_to("/me/join", code=code)
    assert error_of(Browser(server).post("/me/join", code=code)) == (403, "bad_code")

    asked, waiting = phone.page("/me/link"), laptop.page("/me/link")
    assert "1 room in play" in asked.find(id="holdings").text
    assert asked.find(id="device-number").text == waiting.find(id="device-number").text
    newcomer = asked.find(id="confirm-link")["value"]
    laptop.post("/me/link/confirm", device=newcomer)
    phone.post("/me/link/confirm", device="another")
    assert (len(laptop.matches()), table.state(laptop.token)["seat"]) == (1, None)

    for _double_tap in range(2):
        phone.goes_to("/me/link/confirm", device=newcomer)
    assert phone.matches() == laptop.matches() == before
    assert table.state(laptop.token)["seat"] == 0
    table.play()
    assert len(history(server, laptop.token)["matches"]) == len(phone.matches()) == 3


def test_a_link_is_refused_between_rivals_when_cancelled_and_when_old(start_server):
    server = start_server()
    phone, rival = Browser(server, known_token(server)), Browser(server, known_token(server))
    rival.goes_to("/me/join", code=phone.new_link())
    table = duel(server, phone.token, rival.token)
    newcomer = phone.page("/me/link").find(id="confirm-link")["value"]
    assert error_of(phone.post("/me/link/confirm", device=newcomer)) == (409, "same_match")
    code = phone.new_link()
    assert error_of(rival.post("/me/join", code=code)) == (409, "same_match")
    assert error_of(phone.post("/me/join", code=code)) == (409, "already_linked")
    assert [table.state(each.token)["seat"] for each in (phone, rival)] == [0, 1]
    phone.goes_to("/me/link/cancel")
    assert error_of(Browser(server).post("/me/join", code=code)) == (403, "bad_code")

    server.settings["device_link_lifetime"] = 0
    server.restart()
    assert phone.get(phone.goes_to("/me/link")).headers["location"] == "/me/devices?link"


def test_a_device_that_is_signed_out_loses_all_and_its_seats_stay_with_the_player(start_server):
    server = start_server()
    phone, laptop = with_a_match(server), Browser(server)
    phone.link(laptop)
    table = duel(server, phone.token)
    [other] = (row for row in laptop.page("/me/devices").select("#devices li") if "This" not in row.text)
    Browser(server).post("/me/sign-out", device=other.button["value"])
    assert table.state(phone.token)["seat"] == 0

    laptop.goes_to("/me/sign-out", device=other.button["value"])
    assert (phone.matches(), len(laptop.matches())) == ([], 1)
    assert_refused(table.request("GET", token=phone.token), 401, "unknown_token")
    assert table.state(laptop.token)["seat"] == 0


def test_a_device_that_is_signed_out_at_a_table_stays_out(start_server):
    server = start_server()
    table = duel(server)
    phone, laptop = Browser(server, table.tokens[0]), Browser(server)
    phone.link(laptop)
    assert table.state(laptop.token)["seat"] == 0
    phone.sign_out(laptop)
    assert "data-seated" not in laptop.get(f"/r/{table.id}").text
    assert "data-seated" in phone.get(f"/r/{table.id}").text


def test_a_link_for_one_seat_gives_no_more_than_that_seat(start_server):
    server = start_server()
    phone, friend = with_a_match(server), Browser(server)
    shared, private = duel(server, phone.token), duel(server, phone.token)
    with shared.socket(phone.token, page=True) as socket:
        tell(socket, do="device")
        code = re.search(r"/device#([\w-]+)", hear(socket, "/device#"))[1]
    friend.goes_to(f"/r/{shared.id}/device", code=code)
    assert [table.state(friend.token)["seat"] for table in (shared, private)] == [0, None]
    assert friend.matches() == []
