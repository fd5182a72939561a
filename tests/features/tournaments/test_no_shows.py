"""Entrants who do not come, or do not stay."""

import pytest

from tests.support.players import history
from tests.support.tables import hear, page_text
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
ONLY_SOCKETS = {"away_after": 0, "request_presence": 0}


def hurry(server, **settings):
    server.settings |= {"timer_scale": 0.001, **settings}
    server.restart()


def wait_for_the_round(evening):
    wait_until(lambda: evening.state()["status"] != "playing", "the round's end", pause=0.1)


def test_of_six_entrants_only_the_one_who_came_scores(start_server):
    server = start_server(**ONLY_SOCKETS)
    evening = Evening(server, 6, move_seconds=15)
    table, *empty = evening.start(1)
    waiting = 1 - table.state()["awaited"][0]
    table.state(table.tokens[waiting])  # and then their phone sleeps
    hurry(server)
    wait_for_the_round(evening)
    assert evening.points() == dict.fromkeys(range(6), 0) | {table.entrants[waiting]: 1}
    assert [each.state()["ending"] for each in (table, *empty)] == ["forfeit", "abandoned", "abandoned"]
    assert "Neither player came" in page_text(empty[0])
    assert not history(server, empty[0].tokens[0])["matches"][0]["counts"]


def test_someone_who_has_moved_and_is_away_forfeits_the_second_time_running(start_server):
    server = start_server(**ONLY_SOCKETS)
    evening = Evening(server, 2, move_seconds=15)
    [table] = evening.start(1)
    table.play(until=lambda _: all(server.site.rooms.in_memory(table.id).state.match.last_moved_at))
    hurry(server)
    wait_for_the_round(evening)
    match = server.run(server.site.rooms.open(table.id)).state.room.matches[-1]
    assert (match.ending, match.covered[1 - match.winners[0]]) == ("forfeit", 1)
    assert evening.points()[table.entrants[match.winners[0]]] == 1


def test_a_parachute_table_lands_without_its_no_show_who_gets_no_points(start_server):
    server = start_server(timer_scale=0.001, abandon_after=10**6, **ONLY_SOCKETS)
    evening = Evening(server, 1, "parachute", move_seconds=15, options={"rounds": 1, "tick_cost": 1})
    [table] = evening.start(1)
    wait_for_the_round(evening)
    state = table.state()
    assert state["ending"] == "played"
    assert state["result"]["scores"][table.entrants.index(0)] > 0
    assert evening.points() == {0: 0}
    assert "did not play" in evening.laptop.page(evening.path).find(id="tables").text


def test_a_table_is_abandoned_once_bots_have_played_it_with_nobody_there_and_not_before(start_server):
    server = start_server(timer_scale=0.001, bot_pace=0.05, **ONLY_SOCKETS)
    evening = Evening(server, 2, "parachute", move_seconds=300, options={"rounds": 20})
    [table] = evening.start(1)
    with table.socket(evening.tokens[0]) as socket:
        assert hear(socket, lambda state: state["seq"] > 25 or "ending" in state)["status"] == "playing"
    wait_for_the_round(evening)
    assert (table.state()["ending"], evening.points()[1]) == ("abandoned", 0)
    assert "Nobody has been here" in page_text(table)


def test_the_organiser_sees_who_is_not_there(start_server):
    evening = Evening(start_server(entrant_away_after=1), ["Ann", "Ben"])

    def missing():
        evening.state(evening.tokens[0])
        return [name.text for name in evening.laptop.page(evening.path).select("#missing a")]

    wait_until(lambda: missing() == ["Ben"])
    evening.state(evening.tokens[1])
    assert missing() == []


def test_a_bye_is_worth_nothing_to_someone_who_then_never_comes(start_server):
    server = start_server(timer_scale=0.001, **ONLY_SOCKETS)
    evening = Evening(server, 3, move_seconds=15)
    for number in (1, 2):
        evening.start(number)
        wait_for_the_round(evening)
    assert len(evening.state()["byes"]) == 2
    assert set(evening.points().values()) == {0}


def test_a_bye_waits_for_its_holder_to_come_in_that_round(start_server):
    server = start_server(entrant_away_after=0, **ONLY_SOCKETS)
    evening = Evening(server, 3)
    evening.start(1)
    [bye] = evening.state()["byes"]
    assert set(evening.points().values()) == {0}
    evening.state(evening.tokens[bye["entrant"]])
    assert evening.points()[bye["entrant"]] == 1


def test_nobody_wins_an_evening_that_nobody_came_to(start_server):
    server = start_server(entrant_away_after=0, timer_scale=0.001, **ONLY_SOCKETS)
    evening = Evening(server, 3, rounds=1, move_seconds=15)
    evening.start(1)
    wait_for_the_round(evening)
    for token in evening.tokens:
        evening.state(token)
    assert set(evening.points().values()) == {0}


def test_a_bot_helps_for_a_no_show_before_their_own_timer_has_run(start_server):
    evening = Evening(start_server(**ONLY_SOCKETS), 4, "parachute", move_seconds=300)
    [table] = evening.start(1)
    with table.socket(table.tokens[0]) as socket:
        table.move({"seat": 0, "move": "ask"})
        assert hear(socket, lambda state: state["seq"] > 1)["awaited"] == [0]
        wait_until(lambda: page_text(table).count("A bot stands in for") == 3, "three stand-ins")


@pytest.mark.parametrize(
    ("game", "form", "words"),
    [
        ("battle-lines", {"draw": "1"}, "The organiser ended the match as a draw."),
        ("battle-lines", {"loser": "0"}, "The organiser decided the match against"),
        ("parachute", {}, "The round in play, as it stood"),
    ],
)
def test_the_players_result_says_what_the_organiser_decided(server, game, form, words):
    evening = Evening(server, 2, game)
    [table] = evening.start(1)
    evening.laptop.post(f"{evening.path}/tables/{table.id}", **form)
    results = evening.laptop.page(f"/r/{table.id}").find(id="results")
    assert words in results.text
    assert "Nobody wins" not in results.text
    assert "forfeit" not in results.text
    totals = sorted(int(row.find_all("td")[-1].text) for row in results.select("tbody tr"))
    assert totals == sorted(table.state()["result"]["scores"])
