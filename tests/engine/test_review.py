from random import Random

import pytest

from engine.bots import bot_for
from engine.catalog import GAMES
from engine.review import review_from, review_match
from engine.selfplay import play_match
from tests.support.matches import replayed, twin
from tests.support.records import EVERY_VARIANT, played

EFFORT = 0.1
MATCHES = {
    "plain": ("battle-lines", {}),
    "variants": ("battle-lines", EVERY_VARIANT),
    "parachute": ("parachute", {"rounds": 1}),
}


@pytest.fixture(params=MATCHES.values(), ids=MATCHES)
def match(request):
    return played(request.param[0], level="random", **request.param[1])


def test_a_mistake_names_another_legal_move_and_they_add_up(match):
    review = review_match(match, effort=EFFORT)
    assert len(review.outlook) == len(match.log)
    assert review_from(review.to_json()) == review
    assert any(seat.mistakes for seat in review.seats)
    for seat, (lost, mistakes) in enumerate(review.seats):
        assert lost == pytest.approx(sum(each.lost for each in mistakes))
        for at, better, cost in mistakes:
            legal = match.game.legal_moves(replayed(match, match.log[:at]).state, seat)
            assert match.log[at].seat == seat
            assert cost > 0
            assert match.log[at] != match.game.read_entry(better) in legal


def test_cards_that_a_player_had_not_seen_change_nothing_of_their_review(match):
    so_far = replayed(match, match.log[:14])
    for seat in range(match.players):
        other = twin(so_far, seat, Random(seat))
        first, second = (review_match(each, effort=EFFORT) for each in (so_far, other))
        assert (first.outlook, first.seats[seat]) == (second.outlook, second.seats[seat])


@pytest.mark.parametrize(("game_id", "options"), [MATCHES["plain"], MATCHES["parachute"]])
def test_random_play_gives_away_more_than_good_play(game_id, options):
    game = GAMES[game_id]
    bots = [bot_for(game_id, level) for level in ("random", "normal", "normal")[: game.players[0]]]
    reviews = [
        review_match(play_match(game, game.options.read(options), bots, seed), effort=EFFORT)
        for seed in range(3)
    ]
    careless, careful = (sum(review.seats[seat].lost for review in reviews) for seat in (0, 1))
    assert careless > 2 * careful
