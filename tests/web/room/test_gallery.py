"""What spectators do among themselves."""

import re
from contextlib import ExitStack

import pytest

from app.web.room import screen
from tests.support.deals import EVERYONE_FITS
from tests.support.tables import Table, command, hear, page_text, stranger, tell
from tests.support.waiting import wait_until


def hosted_by_a_player(server):
    table = Table(server, players=0, start=False)
    table.sit("Ann", table.host)
    table.sit("Ben")
    table.start()
    return table


def line_number(table, text):
    return int(re.search(rf'<li id="n(\d+)"(?:(?!</li>).)*{text}', page_text(table))[1])


def test_players_read_the_spectators_chat_only_once_the_match_is_over(server):
    table, fan = Table(server), stranger(server)
    command(table, table.tokens[0], "say", text="Good luck")
    with table.socket(table.tokens[1], page=True, max_queue=None) as player:
        command(table, fan, "say", text="Attack on the left")
        assert "Good luck" in page_text(table, fan)
        assert "Attack on the left" in page_text(table)
        assert "Attack on the left" not in page_text(table, table.tokens[0])
        assert "Attack on the left" not in server.http.get(f"{table.url}?big").text
        table.play()
        assert 'id="replay-link"' in hear(player, "Attack on the left")
    assert "Attack on the left" in page_text(table, table.tokens[0])


def test_in_the_lobby_everyone_reads_everyone(server):
    table = Table(server, start=False)
    command(table, stranger(server), "say", text="May I watch?")
    table.start()
    assert "May I watch?" in page_text(table, table.tokens[0])


def test_a_host_who_plays_learns_whose_line_was_reported_and_reads_it_afterwards(server):
    table, troll, fan = hosted_by_a_player(server), stranger(server), stranger(server)
    command(table, troll, "ask_to_play", name="Tess")
    command(table, troll, "say", text="He holds the ace")
    number = line_number(table, "He holds the ace")
    assert command(table, table.tokens[1], "report", line=number) == "seated"
    assert command(table, fan, "report", line=number + 50) == "no_such_line"
    assert [command(table, fan, "report", line=number) for _ in range(2)] == [None, None]
    told = page_text(table, table.host)
    assert len(re.findall("has reported a line by [^.]*Tess", told)) == 1
    assert "He holds the ace" not in told
    assert "has reported" not in page_text(table, table.tokens[1]) + page_text(table, troll)
    command(table, table.host, "mute", member=int(re.search(r'"do": "mute", "member": (\d+)', told)[1]))
    assert command(table, troll, "say", text="And the king") == "muted"
    assert command(table, troll, "cheer", kind="clap") == "muted"
    table.play()
    assert re.search("has reported this line by .*Tess.*He holds the ace", page_text(table, table.host))


def test_cheers_are_counted_on_the_big_screen_and_limited(start_server):
    server = start_server(rate_limits=True, cheers_per_minute=3, cheer_gap=0.01)
    table, fan = Table(server), stranger(server)
    assert command(table, table.tokens[0], "cheer", kind="clap") == "seated"
    assert command(table, None, "cheer", kind=["boo"]) == "malformed"
    answers = [command(table, fan, "cheer", kind=kind) for kind in ("clap", "clap", "wow", "wow")]
    assert answers == [None, None, None, "too_many_cheers"]

    def counts():
        return sorted(re.findall(r'id="cheers-(\w+-\d+)"', server.http.get(f"{table.url}?big").text))

    wait_until(lambda: counts() == ["clap-2", "wow-1"])
    table.play()
    table.start()
    assert counts() == []


def test_a_crowd_that_cheers_still_shares_one_render_for_each_language(start_server, monkeypatch):
    server, made, make = start_server(cheer_gap=0.01, away_after=9999), [], screen.Screen.__init__
    table, fans = Table(server), [stranger(server) for _ in range(12)]
    wishes = [{"Accept-Language": "es" if number % 2 else "en"} for number in range(len(fans))]
    with ExitStack() as opened:
        sockets = [
            opened.enter_context(table.socket(fan, True, wish, max_queue=None))
            for fan, wish in zip(fans, wishes, strict=True)
        ]
        for socket in sockets:
            tell(socket, do="cheer", kind="fire")
        wait_until(lambda: 'id="cheers-fire-12"' in server.http.get(f"{table.url}?big").text)
        wait_until(lambda: "12<span> watching" in page_text(table))
        monkeypatch.setattr(screen.Screen, "__init__", lambda *given: made.append(make(*given)))
        seq = table.play(moves=1)["seq"]
        for socket in sockets:
            hear(socket, f'data-seq="{seq}"')
        assert 2 <= len(made) <= 6  # in each language: the last cheer, the move and its outlook


def test_looking_back_shows_what_a_spectator_saw_then_while_the_match_goes_on(server):
    table = Table(server, "parachute", deals=[EVERYONE_FITS])
    table.move({"seat": 0, "move": "lay", "cards": ["8C"], "on": 0})
    with table.socket(page=True) as socket:
        assert "8 of clubs" in hear(socket, 'data-seq="2"')
        tell(socket, do="look", step="back")
        past = hear(socket, 'data-seq="1" data-match="1" data-present="2"')
        assert not re.search("8 of (clubs|diamonds)", past)
        table.move({"seat": 0, "move": "end_turn"})
        hear(socket, 'data-seq="1" data-match="1" data-present="3"')
        tell(socket, do="look")
        assert "data-present" not in hear(socket, 'data-seq="3"')


@pytest.mark.parametrize(("at", "error"), [(-5, "malformed"), ("x", "malformed"), (0, None), (10**6, None)])
def test_a_look_at_no_position_is_harmless(server, at, error):
    assert command(Table(server), None, "look", at=at) == error


def test_a_player_cannot_look_back(server):
    table = Table(server)
    assert command(table, table.tokens[0], "look", step="back") == "seated"


def test_a_late_spectator_is_told_how_it_stands(server):
    table = Table(server)
    scores = table.play(until=lambda state: len(set(state["result"]["scores"])) > 1 < state["seq"])["result"]
    assert f"leads by {max(scores['scores'])} to {min(scores['scores'])}, in hand" in page_text(table)
