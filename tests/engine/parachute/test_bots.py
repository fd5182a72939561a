from collections import Counter
from random import Random

import pytest

from engine.bots import bot_for
from engine.cards import DECK
from engine.match import Match
from engine.parachute.bots.counts import BESIDE, RUNG, position_of
from engine.parachute.bots.guessing import Guess, Guesser
from engine.parachute.bots.playout import Playout
from engine.parachute.moves import Ask, Assist, EndTurn, Lay, Reserve
from engine.parachute.options import Options
from engine.selfplay import play_match
from engine.sight import sight_of
from tests.engine.bots.asking import choice, choices
from tests.engine.parachute.tables import PARACHUTE, dealt, table
from tests.engine.playing import play, view
from tests.support.matches import random_steps

bots = pytest.mark.parametrize("level", ["normal", "hard"])
# Early in a round. Late in one, hard guesses at hidden cards, which needs a table with a real past.
LONG_PILE = " ".join(DECK[-28:])


def test_random_picks_evenly_and_never_passes():
    match = play(table("7H", "2C", "6C 8C 8D"), Ask(0))
    picks = Counter(choice(match, "random", seat=1, seed=seed) for seed in range(600))
    assert set(picks) == set(PARACHUTE.legal_moves(match.state, 1))
    assert all(160 < count < 240 for count in picks.values())


def test_easy_lays_its_widest_fork_first():
    assert choices(table("7H", "6C 6D 8C 8D 8S"), "easy") == {Lay(0, ("8C", "8D", "8S"), 0)}


def test_easy_picks_at_random_among_equal_forks():
    assert choices(table("7H", "6C 6D 8C 8D"), "easy") == {Lay(0, ("6C", "6D"), 0), Lay(0, ("8C", "8D"), 0)}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_stuck_bot_asks_and_then_ends_its_turn(level):
    match = table("7H", "2C", "8C")
    assert choice(match, level) == Ask(0)
    assert choice(play(match, Ask(0)), level) == EndTurn(0)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_easy_and_normal_always_help(level):
    match = play(table("7H", "2C", "8C 8D"), Ask(0))
    assert choices(match, level, seat=1) == {Assist(1, "8C", 0), Assist(1, "8D", 0)}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_pulls_the_reserve_in_a_jam(level):
    match = play(table("7H", "8C 2C", "KD"), Lay(0, ("8C",), 0))
    match.events.clear()  # they tell of the deal that `table` replaced
    assert choice(match, level) == Reserve(0, "2C")


@bots
def test_a_planner_finds_the_order_that_empties_its_hand(level):
    assert choice(table("7H", "6C 7C 8C 9C", "2C", pile=LONG_PILE), level) == Lay(0, ("6C",), 0)


@bots
def test_a_planner_does_not_ask_empty_hands_for_help(level):
    assert choice(table("7H", "2C", pile="8C"), level) == EndTurn(0)


def test_hard_keeps_a_single_card_for_helping_only_where_assists_pay_everyone():
    def first_move(**options):
        return choice(table("7H", "8C", "2C", "3C", "4C", pile=LONG_PILE, **options), "hard")

    assert first_move(scoring="shared") == Ask(0)
    assert first_move(scoring="shared", helper_points=0) == first_move() == Lay(0, ("8C",), 0)


def positions(seed, players, **options):
    match = Match(PARACHUTE, Options(rounds=1, **options), players)
    return (match for _ in random_steps(match, Random(seed)) if not match.result.finished)


def rungs(cards):
    return sorted(RUNG[card] for card in cards)


@pytest.mark.parametrize(("players", "options"), [(3, {"wrap": False}), (6, {}), (4, {"hands": "open"})])
def test_a_guess_has_the_right_cards_in_hands_of_the_right_sizes_and_jams_as_the_table_does(players, options):
    rng = Random(0)
    for match in positions(1, players, **options):
        state, guess = match.state, Guesser(sight_of(match, 0)).guess(rng)
        held = [rung for hand in guess.hands for rung in hand]
        assert sorted(held + guess.pile) == rungs(sum(state.hands, state.pile))
        assert list(map(len, guess.hands)) == list(map(len, state.hands))
        for seen, guessed in zip(view(match, 0).seats, guess.hands, strict=True):
            assert seen.hand is None or rungs(seen.hand) == sorted(guessed)
        open_rungs = {rung for head in state.heads for rung in BESIDE[state.options.wrap][RUNG[head.card]]}
        could_draw = state.pile and min(map(len, state.hands)) < 5
        assert state.jammed == (not could_draw and open_rungs.isdisjoint(held))


def test_a_guess_remembers_what_a_jam_has_ruled_out():
    deck = dealt().log[0].deck
    # The centre is a 10, and the hands hold nothing above a 5.
    match = dealt([deck[32], *deck[:32], *deck[33:]])
    play(match, Reserve(0, match.state.hands[0][0]))
    guesser, rng = Guesser(sight_of(match, 0)), Random(0)
    held = {rung for _ in range(50) for hand in guesser.guess(rng).hands[1:] for rung in hand}
    assert held == set(range(13)) - {RUNG["9C"], RUNG["JC"]}


@pytest.mark.parametrize(
    ("hands", "options", "points"),
    [
        (("8C", "9C", "TC"), {}, 100),
        (("8C", "9C", "TC"), {"scoring": "shared"}, 104),
        (("8C", "9C", "2C"), {}, 90),
        (("8C", "9C", "2C"), {"clock": "turn"}, 70),
        (("8C", "9C", "2C"), {"jam": "crash"}, 0),
    ],
)
def test_a_playout_scores_as_the_rules_do(hands, options, points):
    seen, move = view(table("7H", *hands, **options), 0), Lay(0, ("8C",), 0)
    playout = Playout(seen, Guess([rungs([card]) for card in hands], []), keeping_singles=False)
    assert playout.score_after(0, move, position_of(seen, 0).after_move(move, seen)) == points


def paid_by(levels, seeds=range(3)):
    bots = [bot_for("parachute", level, effort=0.2) for level in levels]
    matches = [play_match(PARACHUTE, Options(rounds=1, holding_cost=6), bots, seed) for seed in seeds]
    return [sum(match.state.rounds[0].paid[seat] for match in matches) for seat in range(len(bots))]


def test_no_bot_but_random_throws_points_away_by_holding_back():
    careless, *others = paid_by(["random", "easy", "normal", "hard"])
    assert careless > 50
    assert max(others) <= 6
