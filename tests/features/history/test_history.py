"""A player's matches, across rooms."""

import json
import shutil

import pytest

from engine.record import read_record
from tests.support.players import Browser, duel, error_of, history, known_token
from tests.support.records import upload
from tests.support.released import RELEASED, kept_by
from tests.support.tables import Table, assert_refused, bearer, command

pytestmark = pytest.mark.both_databases


def test_one_token_has_its_matches_from_every_room_with_what_they_add_up_to(start_server):
    server = start_server(bot_pace=999)
    me = known_token(server)
    played, left, ended, beaten, open_ = (
        duel(server, me),
        duel(server, second=me),
        duel(server, me),
        duel(server, me, bot="hard"),
        duel(server, me),
    )
    result = played.play()["result"]
    assert command(left, left.tokens[0], "forfeit") is None
    assert command(ended, ended.host, "abandon") is None
    assert command(beaten, me, "forfeit") is None

    listed = history(server, me)
    assert listed["next"] is None
    assert [(each["room"], each["seat"], each["ending"]) for each in listed["matches"]] == [
        (beaten.id, 0, "forfeit"),
        (ended.id, 0, "abandoned"),
        (left.id, 1, "forfeit"),
        (played.id, 0, "played"),
    ]
    oldest = listed["matches"][-1]
    assert (oldest["result"], oldest["players"], oldest["match"]) == (result, ["Ann", "Ben"], 1)
    assert server.http.get(oldest["replay"]).status_code == 200
    assert history(server, played.host)["matches"] == []

    page = Browser(server, me).page("/me")
    assert page.find(id="matches-played").text == "4"
    assert int(page.find(id="matches-won").text) == 1 + (result["winners"] == [0])
    assert [cell.text for cell in page.select("#bests td b")] == [str(result["scores"][0])]
    assert [cell.text for cell in page.select("#against-bots td")] == ["0", "0", "1"]
    assert [link["href"] for link in page.select("#in-play li a") if "turn" in link.text] == [
        f"/r/{open_.id}"
    ]

    lines = Browser(server, me).get("/me/matches.jsonl").text.splitlines()
    assert [read_record(json.loads(line)).replay().result.finished for line in lines] == [0, 0, 0, 1]
    again = server.http.get(upload(server, lines[2]) + "/record").json()
    assert (again["ending"], again["winners"]) == ("forfeit", [1])

    assert command(played, played.host, "delete") is None
    assert [len(history(server, token)["matches"]) for token in (me, left.tokens[0])] == [4, 1]
    assert server.http.get(oldest["replay"]).status_code == 200


def test_a_history_comes_fifty_at_a_time_and_is_downloaded_whole(start_server):
    server = start_server()
    table = duel(server)
    for _ in range(51):
        assert command(table, table.host, "abandon") is None
        table.start()
    first = history(server, table.tokens[0])
    second = history(server, table.tokens[0], first["next"])
    assert [each["match"] for each in first["matches"] + second["matches"]] == list(range(51, 0, -1))
    assert (len(first["matches"]), second["next"]) == (50, None)
    me = Browser(server, table.tokens[0])
    assert len(me.page(me.page("/me").find(id="older")["href"]).select("#history li")) == 1
    assert len(me.get("/me/matches.jsonl").text.splitlines()) == 51
    assert_refused(server.http.get("/api/me/matches?before=1", headers=bearer(me.token)), 422, "bad_page")
    assert_refused(server.http.get("/api/me/matches"), 401, "no_token")


@pytest.mark.sqlite_only
def test_every_room_in_play_can_be_reached(start_server):
    server = start_server()
    me = Browser(server)
    made = {me.goes_to("/rooms", game="parachute") for _ in range(23)}
    first = me.page("/me")
    second = me.page(first.select_one("#in-play > a")["href"])
    assert {link["href"] for page in (first, second) for link in page.select("#in-play li a")} == made


@pytest.mark.sqlite_only
@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.stem)
def test_a_released_databases_matches_are_in_their_players_histories(start_server, tmp_path, release):
    shutil.copy(release.with_suffix(".sqlite"), tmp_path / "rooms.db")
    server, found = start_server(lobby_days=10**6, bot_pace=999), 0
    for kept in kept_by(release)["plain_rooms"]:
        table = Table.existing(server, kept["id"], kept["host"], kept["tokens"])
        for token in filter(None, table.tokens):
            own = [each for each in history(server, token)["matches"] if each["room"] == table.id]
            assert [each["players"] for each in own] == [each["players"] for each in kept["records"][::-1]]
            found += len(own)
    assert found


def test_being_forgotten_ends_the_tokens_and_leaves_the_others_their_replays(start_server):
    server = start_server()
    over = duel(server)
    me, tablet, rival = Browser(server, over.tokens[0]), Browser(server), Browser(server, over.tokens[1])
    assert command(over, over.host, "abandon") is None
    me.link(tablet)
    playing = duel(server, me.token)

    answer = tablet.post("/me/forget")
    assert tablet.token not in answer.headers["set-cookie"]
    for gone in (me, tablet):
        assert gone.matches() == []
        assert_refused(playing.request("GET", token=gone.token), 401, "unknown_token")
    assert rival.get(rival.matches()[0]).status_code == 200


@pytest.mark.sqlite_only
def test_downloads_have_a_limit(start_server):
    me = Browser(start_server(rate_limits=True, downloads_per_hour=1))
    assert me.get("/me/matches.jsonl").status_code == 200
    assert error_of(me.get("/me/matches.jsonl")) == (429, "too_many_downloads")
