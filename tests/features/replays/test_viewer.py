import re
from itertools import product
from random import Random

import httpx2
import pytest

from app.features.replays import cache
from app.web.http.tokens import COOKIE
from engine.cards import card_name
from engine.catalog import GAMES
from engine.match import Match
from engine.record import read_record
from tests.support.matches import play_randomly, twin
from tests.support.records import EVERY_VARIANT, last_position, played, record, step, upload
from tests.support.tables import Table, tell
from tests.support.waiting import wait_until


def replay_of(table):
    """The link that the room's own page gives."""
    return re.search(r"/m/\w+", table.server.http.get(f"/r/{table.id}").text)[0]


def test_a_finished_match_has_a_replay_that_never_names_its_room(server):
    table = Table(server)
    table.play()
    path = replay_of(table)
    for page in ("", f"?at={last_position(server, path)}&as=1", "/again", "/record"):
        answer = server.http.get(path + page)
        assert answer.status_code == 200
        assert "Ann" in answer.text
        assert table.id not in answer.text.lower().replace("-", "")
        assert answer.headers["x-robots-tag"] == "noindex"
    download = server.http.get(f"{path}/record")
    assert download.json() == table.request("GET", "/record").json()
    assert download.headers["content-disposition"].startswith("attachment")


def test_a_match_in_play_is_not_found_even_by_its_host_and_once_over_outlasts_its_room(start_server):
    server = start_server()
    table = Table(server)
    [live] = server.site.rooms
    path, host = f"/m/{live.state.room.matches[0].id}", {"Authorization": f"Bearer {table.host}"}
    for method, page in (
        ("GET", ""),
        ("GET", "?ask"),
        ("GET", "/record"),
        ("GET", "/again"),
        ("POST", "/again"),
    ):
        assert server.http.request(method, path + page, headers=host).status_code == 404
    table.post("/forfeit", table.tokens[0])
    server.restart()
    assert server.http.get(path).status_code == 200
    with table.socket(table.host, page=True) as socket:
        tell(socket, do="delete")
        wait_until(lambda: table.request("GET").status_code == 404, "the room to go")
    assert server.http.get(path).status_code == 200


@pytest.mark.parametrize(
    ("game", "deed", "words"),
    [
        ("battle-lines", "forfeit", "ended by forfeit"),
        ("battle-lines", "abandon", "was abandoned"),
        ("parachute", "abandon", "was abandoned"),
    ],
)
def test_a_match_that_was_cut_short_says_so_at_its_last_position(server, game, deed, words):
    table = Table(server, game)
    table.play(moves=2)
    assert table.post(f"/{deed}", table.tokens[0] if deed == "forfeit" else table.host).status_code == 200
    path = replay_of(table)
    assert last_position(server, path) == 3
    assert words not in step(server, path, at=2)
    assert words in step(server, path, at=3)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(("viewer", "eyes"), [(1, "1"), (None, "spectator")])
def test_a_point_of_view_shows_nothing_that_was_hidden_from_it(server, game, viewer, eyes):
    match = play_randomly(Match(game, game.options.read({}), game.players[0]), Random(3), moves=4)
    paths = [upload(server, record(each)) for each in (match, twin(match, viewer, Random(3)))]

    def seen(eyes):
        return {step(server, path, at=4, eyes=eyes).replace(path, "") for path in paths}

    assert (len(seen(eyes)), len(seen("all"))) == (1, 2)


def test_all_cards_open_shows_every_hand(server):
    match = played("parachute", rounds=1)
    dealt = read_record({**record(match), "log": record(match)["log"][:1]}).replay()
    page = step(server, upload(server, record(match)), at=0)
    assert all(card_name(card) in page for hand in dealt.state.hands for card in hand)


@pytest.mark.parametrize(
    ("game", "options"),
    [("parachute", {"rounds": 1}), ("battle-lines", {**EVERY_VARIANT, "recycle": "kings", "max_hands": 7})],
)
def test_every_position_can_be_shown_and_offers_no_move(server, game, options):
    path = upload(server, record(played(game, level="normal", **options)))
    for at in range(last_position(server, path) + 1):
        page = step(server, path, at, eyes=("all", "0", "1", "spectator")[at % 4])
        assert f"Position {at} of" in page
        assert not re.search(r"data-(pick|send|offers)\b", page)


def test_a_rounds_scores_are_shown_between_two_rounds(server):
    written = record(played("parachute", rounds=2))
    second_deal = written["log"].index(deals_of(written)[1])
    path = upload(server, written)
    assert "Round 1 is over." in step(server, path, at=second_deal - 1)
    assert "Round 2 of 2" in step(server, path, at=second_deal)


@pytest.mark.parametrize(
    ("page", "status", "words"),
    [
        ("?at=999", 404, "positions go from 0 to"),
        ("?at=-1", 422, "whole number"),
        ("?at=" + "9" * 5000, 422, "whole number"),
        ("?as=2", 404, "cannot be seen as"),
        ("x", 404, "no such replay"),
        ("%00", 404, "no such replay"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_link_says_what_is_wrong_with_it(server, page, status, words):
    answer = server.http.get(upload(server, record(played("battle-lines"))) + page)
    assert (answer.status_code, words in answer.text) == (status, True)


@pytest.mark.parametrize(
    ("game", "options"), [("parachute", {"rounds": 2, "jam": "crash"}), ("battle-lines", {"spies": True})]
)
def test_playing_a_deal_again_gives_the_same_rules_and_cards(server, game, options):
    match = played(game, **options)
    path = upload(server, record(match))
    assert f"for {match.players} players" in server.http.get(f"{path}/again").text
    with httpx2.Client(base_url=server.url, trust_env=False) as browser:
        room = browser.post(f"{path}/again").headers["location"]
        assert f"Seat {match.players} players" in browser.get(room).text
        host = {"Authorization": f"Bearer {browser.cookies[COOKIE]}"}
    api = room.replace("/r/", "/api/rooms/")
    for _ in range(match.players):
        server.http.post(f"{api}/bots", json={"level": "easy"}, headers=host)
    server.http.post(f"{api}/start", headers=host)
    wait_until(lambda: server.http.get(api, headers=host).json()["status"] == "finished", "the bots")
    again, first = server.http.get(f"{api}/record").json(), record(match)
    assert again["options"] == options
    assert deals_of(again) == deals_of(first)


def deals_of(written):
    return [entry for entry in written["log"] if entry["move"] == "deal"]


@pytest.fixture
def built(monkeypatch):
    """The matches that have been replayed from their start."""
    paths, timeline = [], cache.Timeline
    monkeypatch.setattr(
        cache, "Timeline", lambda heading: paths.append(f"/m/{heading.id}") or timeline(heading)
    )
    return paths


def test_a_match_is_replayed_once_however_many_steps_are_taken(start_server, built):
    server = start_server()
    paths = [upload(server, record(played("battle-lines", seed=seed))) for seed in range(3)]
    for at, path in product(range(3), paths):
        step(server, path, at)
    assert built == paths


def test_one_replay_more_than_the_cache_holds_does_not_make_every_step_a_miss(
    start_server, built, monkeypatch
):
    monkeypatch.setattr(cache, "random", Random(1))
    server = start_server(replay_cache_bytes=330_000)
    paths = [upload(server, record(played("battle-lines", seed=seed))) for seed in range(11)]
    for at, path in product(range(10), paths):
        step(server, path, at)
    assert len(paths) < len(built) < 10 * len(paths) / 2
