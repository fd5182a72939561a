import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from app.features.replays.advice import MOST_WAITING
from app.server.workers import FOR_A_VISITOR, VISITORS_AT_ONCE
from engine.catalog import GAMES
from engine.match import Match
from tests.support.matches import play_randomly, replayed, twin
from tests.support.records import EVERY_VARIANT, played, record, step, upload
from tests.support.waiting import wait_until


def advice(server, path, at, eyes="all"):
    return re.search(r'<section class="ranking".*?</section>', step(server, path, at, eyes, ask=""), re.S)[0]


def rows(ranking):
    """Each move in words, with its cards' spoken names."""
    spoken = re.sub(r'<i class="chip[^>]*aria-label="([^"]*)".*?</i>', r"\1", ranking)
    return [re.sub("<.*?>", "", row) for row in re.findall(r"<span>(.*?)</span>", spoken)]


def first_position(match, wanted):
    """Of a match with one deal, the position before the first entry that is wanted."""
    return next(at for at, entry in enumerate(record(match)["log"][1:]) if wanted(entry))


CARD = r"\w+ of \w+"


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        ("parachute", "lay", f"(Lay|Fork)( {CARD})+ on {CARD}"),
        ("parachute", "assist", f"Help with {CARD} on {CARD}"),
        ("parachute", "ask", "Ask for help"),
        ("parachute", "end_turn", "End the turn"),
        ("parachute", "reserve", f"Pull the reserve with {CARD}"),
        ("battle-lines", "arrange", f"Show( {CARD}| no card)+"),
        ("battle-lines", "attack", rf"(Attack|Flank) ({CARD}|hidden card \d) with( {CARD})+"),
        ("battle-lines", "spy", r"Spy on hidden card \d with jack of \w+"),
        ("battle-lines", "ace", "Play the ace"),
        ("battle-lines", "yield", "Yield, and keep the ace"),
    ],
    ids=lambda value: value[:12],
)
def test_every_legal_move_is_ranked_in_words_and_the_played_one_is_marked(server, game, move, words):
    options = {"rounds": 1} if game == "parachute" else EVERY_VARIANT
    matches = (played(game, level="random", seed=seed, **options) for seed in range(50))
    match = next(each for each in matches if any(entry["move"] == move for entry in record(each)["log"]))
    at = first_position(match, lambda entry: entry["move"] == move)
    listed = rows(advice(server, upload(server, record(match)), at))
    [marked] = [row for row in listed if row.endswith(" played")]
    assert re.fullmatch(f"{words} played", marked)
    legal = match.game.legal_moves(replayed(match, match.log[: at + 1]).state, match.log[at + 1].seat)
    assert len(listed) == len(legal) + (move == "assist")
    assert ("Do not help" in listed) == (move == "assist")


def test_the_played_move_is_marked_whatever_the_order_of_its_cards(server):
    match = played("parachute", rounds=1)
    at, written = first_position(match, lambda entry: len(entry.get("cards", ())) > 1), record(match)
    written["log"][at + 1]["cards"].reverse()
    assert advice(server, upload(server, written), at).count("<em>played</em>") == 1


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_ranking_is_the_same_when_only_cards_hidden_from_that_seat_differ(server, game):
    match = play_randomly(Match(game, game.options.read({}), game.players[0]), Random(5), moves=1)
    other = twin(match, game.awaited(match.state)[0], Random(5))
    one, two = (advice(server, upload(server, record(each)), at=1) for each in (match, other))
    assert len(rows(one)) > 1
    assert one == two


def test_a_seat_that_could_move_gets_its_own_ranking(server):
    path = upload(server, record(played("battle-lines", **EVERY_VARIANT)))
    assert 'in <bdi translate="no">Ann</bdi>’s place' in advice(server, path, at=0)
    as_ben = advice(server, path, at=0, eyes="1")
    assert 'in <bdi translate="no">Ben</bdi>’s place' in as_ben
    assert "Ann</bdi> made the next move." in as_ben


def test_an_address_may_ask_only_so_many_questions_and_have_only_a_few_waiting(start_server):
    server = start_server(rate_limits=True, advice_per_minute=MOST_WAITING)
    asked = upload(server, record(played("battle-lines"))) + "?ask"
    workers, endless = server.site.workers, FOR_A_VISITOR._replace(is_timed=False)
    in_the_way = [
        asyncio.run_coroutine_threadsafe(workers.run(endless, "elsewhere", time.sleep, 600), server.loop)
        for _ in range(VISITORS_AT_ONCE)
    ]
    with ThreadPoolExecutor(MOST_WAITING) as people:
        answers = [people.submit(server.http.get, asked) for _ in range(MOST_WAITING)]
        wait_until(lambda: workers.waiting("127.0.0.1") == MOST_WAITING, "the questions to queue")
        turned_away = server.http.get(asked)
        assert all(job.cancel() for job in in_the_way)
        assert [each.result().status_code for each in answers] == [200] * MOST_WAITING
    assert (turned_away.status_code, "The bot is busy" in turned_away.text) == (429, True)
    assert "Too many questions to the bot" in server.http.get(asked).text
