"""What follows an ending: how good it was, and one thing to try next."""

import re

import pytest

from engine.cards import DECK
from tests.support.players import Browser, play_beside_bots
from tests.support.tables import Table, command

STRONG_AND_WEAK = {"move": "deal", "decks": [DECK[26:], DECK[:26]]}


def afterword(table, token=None):
    return Browser(table.server, token).page(f"/r/{table.id}/afterword")


def test_nothing_is_said_before_an_ending(server):
    for table in (Table(server, start=False), Table(server), Table(server, "parachute")):
        assert afterword(table, table.tokens[0]).text.strip() == ""


def test_a_landing_is_set_beside_the_bots_the_same_for_everyone(server):
    table = Table(server, "parachute", options={"rounds": 2, "deal": "all"})
    table.play(until=lambda state: state["view"]["rounds"])
    [said] = {afterword(table, token).find(id="how-good").text for token in (None, *table.tokens)}
    assert 60 <= int(re.fullmatch(r"Bots average (\d+) from this deal.", said)[1]) <= 100


def test_a_duel_names_the_better_deck_and_a_turning_point_that_the_replay_shows(server):
    table = Table(server, deals=[STRONG_AND_WEAK])
    table.play()
    said = afterword(table, table.tokens[1])
    assert said.find(id="how-good").text == "Ann had the better cards."
    point = said.find(id="turning-point")
    replayed = Browser(server).page(point.a["href"]).find(id="fights")
    assert {card["aria-label"] for card in point.select(".card")} <= {
        card["aria-label"] for card in replayed.select(".card")
    }


def test_whoever_beats_a_bot_is_offered_the_next_level_and_one_tap_starts_it(start_server):
    table = Table(server := start_server(), players=0, start=False, deals=[STRONG_AND_WEAK])
    table.sit("Ann", table.host)
    table.tokens = [table.host]
    table.add_bots("easy")
    table.start()
    play_beside_bots(table)
    assert "the normal bot" in afterword(table, table.host).find(id="suggestion").text
    for _ in range(2):
        assert command(table, table.host, "step_up") is None
    state = server.site.rooms.in_memory(table.id).state
    assert (state.room.match, state.room.status, state.roster.seats[1].bot) == (2, "playing", "normal")


@pytest.mark.parametrize(
    ("game", "options", "suggested"),
    [
        ("battle-lines", {}, {"flanking": True}),
        ("parachute", {"rounds": 1, "deal": "all"}, {"rounds": 1, "hands": "open"}),
    ],
)
def test_friends_are_offered_the_next_preset_which_the_host_opens_in_the_lobby(
    server, game, options, suggested
):
    table = Table(server, game, options=options)
    table.play()
    link = afterword(table, table.tokens[0]).find(id="suggestion")["href"]
    assert Browser(server).get(link).status_code == 200
    assert command(table, table.tokens[0], "step_up") == "not_host"
    assert command(table, table.host, "step_up") is None
    state = table.state()
    assert state["status"] == "lobby"
    assert suggested.items() <= state["options"].items()
