"""Two matches that differ only in hidden cards look the same, byte for byte, through every door."""

import asyncio
import re
from contextlib import ExitStack, closing
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings

from app.players.tokens import new_token
from app.rooms.actions import lifecycle
from app.rooms.keys import new_match_id, read_aloud
from app.store.policy import Policy
from app.store.values import Change, MatchHeading, Member
from app.web.http.tokens import COOKIE
from engine.catalog import GAMES
from engine.entries import Move
from engine.match import Match
from tests.support.deals import EVERYONE_FITS, parachute_deal
from tests.support.matches import matches_in_play, play_randomly, rngs, twin, viewers
from tests.support.players import player_of
from tests.support.servers import ServerThread
from tests.support.tables import NAMES, Table, hear, page_text, without

# Nothing that the clock does may come between the two looks.
STILL = {"away_after": 9999, "slow_after": 9999, "stand_in_after": 9999, "idle_stand_in_after": 9999}


@pytest.fixture(scope="module")
def still_server(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('secrecy')}/rooms.db"
    with closing(ServerThread(database, round_pause=9999, **STILL)) as server:
        yield server


def seated_at(server, match, entries):
    """A room in which the match has been played so far."""
    table = Table.existing(server, None, new_token(), [new_token() for _ in range(match.players)])
    room = lifecycle.new_room(match.game, match.options, player_of(table.host), policy=Policy(host="stays"))
    players = [
        Member(seat + 2, NAMES[seat], seat, player=player_of(token))
        for seat, token in enumerate(table.tokens)
    ]
    heading = MatchHeading(
        new_match_id(), 1, room.game, room.options, NAMES[: match.players], [each.id for each in players]
    )
    room = room._replace(
        status="playing",
        members=(*room.members, *players),
        matches=(heading,),
    )
    change = Change(None, room, entries=[entry.to_json() for entry in entries])
    asyncio.run_coroutine_threadsafe(server.site.store.commit(change), server.loop).result()
    table.id, table.match_id = room.id, heading.id
    return table


def talk_at(table):
    """Each player wishes and points, so that the marks, the stars and the ranks on offer are compared too."""
    state = table.state()
    if state["game"] == "parachute" and state["status"] == "playing":
        for token, rank in zip(table.tokens, "7K2T49AQ", strict=False):
            table.post("/say", token, say="want", rank=rank)
            table.post("/say", token, say="point", place=state["view"]["heads"][-1]["place"])
        assert len(table.state()["talk"]) == 2 * len(table.tokens)


def everything_shown(server, match, viewer):
    """The last move is made while the viewer looks on, so that its push is compared too."""
    last = match.log[-1] if isinstance(match.log[-1], Move) else None
    table = seated_at(server, match, match.log[:-1] if last else match.log)
    token = None if viewer is None else table.tokens[viewer]
    talk_at(table)
    table.request("GET", "/odds")
    shown = [page_text(table, token)]
    with ExitStack() as opened:
        page, api = (opened.enter_context(table.socket(token, page)) for page in (True, False))
        shown += [page.recv(10), api.recv(10)]
        if last:
            table.move(last.to_json())
            push = hear(page, f'data-seq="{match.seq}"')
            # A count of watchers comes when it will, and so does the outlook, which is compared below.
            push = without(push, "watching", "odds")
            shown += [push, api.recv(10)]
    shown += [table.request("GET", path, token).text for path in ("", "/events", "/odds")]
    shown += re.findall(r'(?s)<div id="odds".*?</div>', page_text(table, token))
    if not match.result.finished:
        shown += [table.request("GET", "/record", token).text, server.http.get(f"/m/{table.match_id}").text]
    ids = "|".join((table.id, read_aloud(table.id), table.match_id))
    return [re.sub(ids, "ID", text) for text in shown]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("examples", [10, pytest.param(300, marks=pytest.mark.soak)])
def test_hidden_cards_change_no_byte_for_any_seat_or_spectator(still_server, game, examples):
    compared = []

    @settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(matches_in_play(game), rngs)
    def compare(match, rng):
        for viewer in viewers(match):
            if other := twin(match, viewer, rng):
                assert everything_shown(still_server, match, viewer) == everything_shown(
                    still_server, other, viewer
                )
                compared.append(viewer)

    compare()
    assert {None, 0, 1} <= set(compared)


def test_the_comparison_notices_cards_that_the_viewer_can_see(still_server):
    game, rng = GAMES["parachute"], Random(1)
    match = play_randomly(Match(game, game.options.read({}), 3), rng, moves=0)
    other = twin(match, None, rng)
    looks = zip(
        everything_shown(still_server, match, 1), everything_shown(still_server, other, 1), strict=True
    )
    assert [one != another for one, another in looks][:5] == [True] * 5


def test_nobody_can_tell_whether_another_player_could_assist(still_server):
    own = "8C 8D 2H 2S 3H"
    seen = []
    for deal in (parachute_deal("7H", own, "8H", "6S"), parachute_deal("7H", own, "2C", "2D")):
        table = Table(still_server, "parachute", deals=[deal])
        state = table.move({"seat": 0, "move": "ask"})
        page = page_text(table, table.tokens[0])
        seen.append((state, page.replace(table.id, "").replace(read_aloud(table.id), "")))
    assert seen[0] == seen[1]


def test_a_big_screen_shows_no_cards_of_the_player_who_opened_it(still_server):
    table = Table(still_server, "parachute", deals=[EVERYONE_FITS])
    cookie = {"Cookie": f"{COOKIE}={table.tokens[0]}"}
    assert "8 of clubs" in still_server.http.get(table.url, headers=cookie).text
    assert "8 of clubs" not in still_server.http.get(f"{table.url}?big", headers=cookie).text
