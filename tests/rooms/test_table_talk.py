"""Table talk, through the API."""

import pytest

from tests.support.deals import parachute_deal
from tests.support.tables import Table, assert_refused, command, page_text, stranger
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
DEAL = parachute_deal("7H", "8C 8D 6C KC 2C", "9C 9D TC 4C QC", "6D 9H JC 3C AC")


def say(table, seat, say, **about):
    return table.post("/say", table.tokens[seat], say=say, **about)


def talk(table):
    """Each remark in brief. It is the same for every caller."""
    standing = table.state()["talk"]
    assert all(table.state(token)["talk"] == standing for token in table.tokens)
    return [" ".join(map(str, each.values())) for each in standing]


def lay(table, card, on):
    return table.move({"seat": 0, "move": "lay", "cards": [card], "on": on})


def test_each_kind_stands_for_as_long_as_it_should_and_outlasts_a_restart(start_server):
    table = Table(server := start_server(), "parachute", deals=[DEAL])
    for seat, kind, about in (
        (1, "want", {"rank": "5"}),
        (1, "want", {"rank": "8"}),
        (2, "point", {"place": 0}),
        (0, "have", {"rank": "8"}),
        (2, "have", {"rank": "9"}),
        (0, "wait", {}),
        (0, "thanks", {}),
    ):
        assert say(table, seat, kind, **about).json()["seq"] == 1
    server.restart()
    assert talk(table) == ["1 want 8", "2 point 0", "0 have 8", "2 have 9", "0 wait"]
    lay(table, "8C", 0)
    assert talk(table) == ["1 want 8", "2 have 9"]
    assert "Ann granted Ben’s wish." in page_text(table).replace('<bdi translate="no">', "").replace(
        "</bdi>", ""
    )
    table.move({"seat": 0, "move": "ask"})
    say(table, 0, "wait")
    table.move({"seat": 1, "move": "assist", "card": "9C", "on": 1})
    say(table, 1, "point", place=2)
    assert talk(table) == ["2 have 9", "0 wait", "1 point 2"]
    say(table, 0, "go")
    assert talk(table) == ["2 have 9", "1 point 2"]
    table.move({"seat": 0, "move": "end_turn"})
    assert talk(table) == ["2 have 9"]


def test_it_ends_with_the_round_and_is_in_no_record(server):
    table = Table(server, "parachute", options={"rounds": 2, "deal": "all"})
    table.play(until=lambda state: sum(seat["hand_size"] for seat in state["view"]["seats"]) == 1)
    for seat in range(3):
        say(table, seat, "want", rank="5")
    table.play(until=lambda state: state["view"]["rounds"])
    assert talk(table) == []
    table.play()
    assert "want" not in table.request("GET", "/record").text
    assert say(table, 0, "well_played").status_code == 200
    assert_refused(say(table, 0, "want", rank="5"), 409, "not_playing")


def test_a_pointer_goes_with_a_card_that_is_taken_back(server):
    table = Table(server, "parachute", deals=[DEAL], take_backs=True)
    seq = lay(table, "8C", 0)["seq"]
    say(table, 1, "point", place=1)
    table.post("/take-back", table.tokens[0], seq=seq)
    assert talk(table) == []


@pytest.mark.parametrize(
    ("seat", "body", "status", "code"),
    [
        (1, {"say": "have", "rank": "8"}, 409, "not_true"),
        (1, {"say": "point", "place": 1}, 409, "not_a_head"),
        (1, {"say": "wait"}, 409, "not_your_turn"),
        (0, {"say": "want"}, 422, "malformed"),
        (0, {"say": "want", "rank": "1"}, 422, "malformed"),
        (0, {"say": "want", "rank": "7\n"}, 422, "malformed"),
        (0, {"say": "point", "place": -1}, 422, "malformed"),
        (0, {"say": "shout"}, 422, "malformed"),
    ],
)
def test_what_cannot_be_said_changes_nothing(server, seat, body, status, code):
    table = Table(server, "parachute", deals=[DEAL])
    assert_refused(say(table, seat, **body), status, code)
    assert talk(table) == []


def test_spectators_the_muted_and_a_quiet_table_do_not_speak(server):
    table = Table(server, "parachute")
    assert_refused(table.post("/say", stranger(server), say="oops"), 403, "not_seated")
    say(table, 0, "want", rank="5")
    command(table, table.host, "mute", member=3)
    assert [say(table, seat, "oops").status_code for seat in range(3)].count(403) == 1
    assert command(table, table.tokens[0], "talk_off") == "not_host"
    command(table, table.host, "talk_off")
    assert talk(table) == []
    for quiet in (table, Table(server, "parachute", table_talk=False), Table(server)):
        assert_refused(say(quiet, 0, "want", rank="5"), 409, "no_talk")
        assert say(quiet, 0, "good_luck").status_code == 200


def test_talk_has_the_chats_rate_limit(start_server):
    table = Table(start_server(rate_limits="on", chats_per_minute=2))
    assert [say(table, 0, "oops").status_code for _ in range(3)] == [200, 200, 429]


def with_bots(server, *levels, **wanted):
    table = Table(server, "parachute", players=1, start=False, deals=[DEAL], **wanted)
    table.add_bots(*levels)
    table.start()
    return table


def test_a_normal_bot_waits_when_asked_and_an_easy_one_does_not(start_server):
    table = with_bots(start_server(bot_pace=0.5), "normal", "easy")
    lay(table, "8C", 0)
    table.move({"seat": 0, "move": "ask"})
    say(table, 0, "wait")
    wait_until(lambda: table.state()["unanswered"] == [1], "the easy bot's answer")
    live = table.server.site.rooms.in_memory(table.id)
    wait_until(lambda: live.auto_player.is_idle, "the bots to rest")
    assert table.state()["unanswered"] == [1]
    say(table, 0, "go")
    wait_until(lambda: table.state()["unanswered"] == [], "the normal bot's answer")


def test_bots_say_what_they_want_but_never_in_a_persons_seat(start_server):
    server = start_server(timer_scale=0.001)
    table = with_bots(server, "normal", "hard", move_seconds=15, options={"rounds": 1})
    wait_until(lambda: table.state(table.tokens[0])["status"] == "finished", "the timer to play the round")
    state = server.site.rooms.in_memory(table.id).state
    spoken = [note for note in state.notes if note.kind == "player"]
    assert {note.name for note in spoken} <= {"Cog", "Bolt"}
    assert spoken
    assert all(state.match.log[note.seq].to_json()["move"] == "ask" for note in spoken)
