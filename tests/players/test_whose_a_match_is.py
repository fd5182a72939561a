"""Deleting a room and being forgotten take nothing from anyone else, and leave nobody waiting."""

import pytest

from app.players import forgetting
from app.players.tokens import device_of
from tests.support.play_tests import Study
from tests.support.players import Browser, duel, history, known_token, play_beside_bots, replay_of
from tests.support.tables import Table, assert_refused, command, page_text
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def forfeited(server, **players):
    table = duel(server, **players)
    assert table.post("/forfeit", table.tokens[1]).status_code == 200
    return table


def test_a_deleted_rooms_matches_stay_until_all_who_played_are_forgotten(start_server):
    server = start_server()
    table = forfeited(server)
    table.start()
    ann, ben = (Browser(server, token) for token in table.tokens)
    replay = replay_of(server, ann.token)

    assert_refused(table.request("DELETE", token=ann.token), 403, "not_host")
    assert table.request("DELETE", token=table.host).status_code == 200
    assert_refused(table.request("GET"), 404, "no_such_room")
    server.restart()
    assert ann.matches() == ben.matches() == [replay]
    assert [each["room"] for each in history(server, ben.token)["matches"]] == [table.id]
    assert not ann.page("/me").select(f'a[href="/r/{table.id}"]')
    assert history(server, table.host)["matches"] == []

    ann.forget()
    assert (ben.matches(), ben.get(replay).status_code) == ([replay], 200)
    ben.forget()
    assert server.http.get(replay).status_code == 404


def test_a_match_whose_players_are_all_forgotten_leaves_its_room_too(start_server):
    server = start_server()
    table = forfeited(server)
    replay = replay_of(server, table.tokens[0])
    for token in table.tokens:
        Browser(server, token).forget()
    assert server.http.get(replay).status_code == 404
    assert (table.state()["status"], table.state()["players"]) == ("lobby", [])
    assert replay not in page_text(table, table.host)
    Browser(server, table.host).forget()
    assert_refused(table.request("GET"), 404, "no_such_room")


def test_a_bot_finishes_a_forgotten_players_match_and_their_seat_is_then_free(start_server):
    table = duel(start_server())
    Browser(table.server, table.tokens[1]).forget()
    assert play_beside_bots(table)["ending"] == "played"
    assert command(table, table.host, "lobby") is None
    assert table.state()["players"] == ["Ann"]


def test_a_forgotten_host_hands_the_room_on_and_their_seat_to_the_queue(start_server):
    server = start_server()
    table, queuer = Table(server, players=0, start=False), known_token(server)
    table.sit("Hal", table.host)
    ben = table.sit("Ben")
    assert command(table, queuer, "ask_to_play", name="Cy") is None
    Browser(server, table.host).forget()
    assert (table.state(ben)["host"], table.state()["players"]) == (True, ["Cy", "Ben"])
    assert table.request("DELETE", token=ben).status_code == 200


def test_a_player_who_was_forgotten_just_before_a_crash_still_leaves_their_rooms(start_server):
    server = start_server()
    table = Table(server, start=False)
    server.run(server.site.store.write(forgetting.forget, device_of(table.tokens[0]), []))
    server.restart()
    wait_until(lambda: table.state()["players"] == [None, "Ben"])


def test_no_limit_refuses_to_forget_someone(start_server):
    server = start_server(rate_limits=True, rooms_per_hour=1)
    me = Browser(server)
    room = me.room("/rooms", game="parachute")
    assert me.post("/rooms", game="parachute").status_code == 429
    me.forget()
    assert_refused(room.request("GET"), 404, "no_such_room")


def test_a_play_tests_answers_and_match_outlive_their_room(start_server):
    study = Study(start_server())
    table, (ann, ben) = study.play_group()
    for player, line in ((ann, "Lovely"), (ben, "Dull")):
        player.goes_to(f"/r/{table.id}/answer", rating=4, line=line)
    before = [study.designer.get(f"{study.path}/{name}").text for name in ("answers.csv", "matches.jsonl")]
    assert table.request("DELETE", token=table.host).status_code == 200
    assert [
        study.designer.get(f"{study.path}/{name}").text for name in ("answers.csv", "matches.jsonl")
    ] == before
    ben.forget()
    answers = study.designer.get(f"{study.path}/answers.csv").text
    assert ("Lovely" in answers, "Dull" in answers, "played out" in answers) == (True, False, True)


@pytest.mark.parametrize("ending", ["deleted", "designer forgotten"])
def test_the_rooms_of_a_play_test_that_has_gone_are_ordinary_ones(start_server, ending):
    study = Study(start_server())
    (played, (ann, _)), lobby = study.play_group(), study.open_room()
    assert command(lobby, lobby.host, "set_rules", spies="true") == "fixed_rules"
    study.designer.goes_to(f"{study.path}/delete") if ending == "deleted" else study.designer.forget()
    assert command(lobby, lobby.host, "set_rules", spies="true") is None
    page = ann.page(f"/r/{played.id}")
    assert not page.select('a[href$="/answer"]')
    assert page.find(id="rematch")
