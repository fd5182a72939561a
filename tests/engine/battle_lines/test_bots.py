from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings

from engine.battle_lines.bots.counting import recall
from engine.battle_lines.bots.guessing import guess_lines
from engine.battle_lines.bots.rival import temper_in
from engine.battle_lines.bots.stakes import stakes_in
from engine.battle_lines.moves import Arrange, Attack, Deal, PlayAce, Spy, Yield
from engine.battle_lines.options import Options
from engine.bots import bot_for
from engine.cards import DECK
from engine.selfplay import play_match
from engine.sight import sight_of
from tests.engine.battle_lines.tables import BATTLE_LINES, facing, new_match
from tests.engine.bots.asking import choice, choices
from tests.engine.playing import play
from tests.support.matches import new_matches, random_steps, rngs

bots = pytest.mark.parametrize("level", ["normal", "hard"])


def dealt(own, theirs, **options):
    """A real deal, since these bots count from its events. Each deck starts with the cards named."""
    holes = [["AH"], ["AS"]] if options.get("ace_in_the_hole") else [[], []]
    tops = own.split(), theirs.split()
    rest = (card for card in DECK if card not in tops[0] + tops[1] + holes[0] + holes[1])
    decks = [
        (*top, *(next(rest) for _ in range(26 - len(top + hole))), *hole)
        for top, hole in zip(tops, holes, strict=True)
    ]
    return play(new_match(**options), Deal(tuple(decks)))


def test_easy_beats_the_highest_face_up_card_that_it_can_with_the_cheapest_that_does():
    assert choices(facing(("QC 9C tc 2c", "KD 3d 9D 4D")), "easy") == {Attack(0, (2,), 2)}


def test_easy_otherwise_throws_its_lowest_card_at_the_highest_face_up_one():
    assert choices(facing(("5C 3c 9C", "9D 2d KD")), "easy") == {Attack(0, (1,), 2)}


def test_easy_throws_its_lowest_card_anywhere_when_none_is_face_up():
    assert choices(facing(("5C 3c", "9d 2d")), "easy") == {Attack(0, (1,), 0), Attack(0, (1,), 1)}


def test_easy_knows_that_a_deuce_can_beat_an_ace():
    assert choice(facing(("KC 2C", "AD 9D"), deuces_over_aces=True), "easy") == Attack(0, (1,), 0)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(new_matches(BATTLE_LINES), rngs)
def test_the_count_never_rules_out_the_true_card_and_a_guess_keeps_to_it(match, rng):
    for _ in random_steps(match, rng):
        if match.state.phase in ("arranging", "attacking"):
            sight = sight_of(match, rng.randrange(2))
            hand = recall(match.options, sight.events)[-1]
            for seat, side in enumerate(match.state.sides):
                assert hand.left(seat) == [slot for slot, posted in enumerate(side.line) if posted]
                for slot in hand.left(seat):
                    candidates, seen = hand.lines[seat][slot], sight.view.sides[seat].line[slot].card
                    assert side.line[slot].card in candidates
                    assert seen is None or list(candidates) == [seen]
            for first, second in guess_lines(hand.lines, 3, rng):
                cards = first + second
                assert len(set(cards)) == len(cards)
                assert all(card in each for card, each in zip(cards, chain(*hand.lines), strict=True))


def test_the_count_rules_out_every_card_that_has_been_seen():
    match = dealt("2C 3C 4C 5C KC", "6D 7D 8D 9D 2D")
    candidates = recall(match.options, sight_of(match, 0).events)[-1].lines[1][1]
    assert set(DECK) - set(candidates) == {"2C", "3C", "4C", "5C", "KC", "6D", "8D", "2D"}


def test_after_recycling_a_hidden_card_is_one_that_its_owner_has_won():
    match = new_match(recycle="all_cards")
    next(_ for _ in random_steps(match, Random(1)) if match.state.hand == 7)
    rival = match.state.sides[1]
    candidates = recall(match.options, sight_of(match, 0).events)[-1].lines[1][1]
    assert set(candidates) == {*rival.deck, rival.line[1].card, rival.line[3].card}


@pytest.mark.parametrize(
    ("level", "habit"), [("easy", "greedy"), ("normal", "planned"), ("random", "careless")]
)
def test_hard_learns_how_its_rival_plays(level, habit):
    match = play_match(BATTLE_LINES, Options(), [bot_for("battle-lines", level)] * 2, seed=1)
    sight = sight_of(match, 0)
    temper = temper_in(recall(match.options, sight.events)[:4], 1, stakes_in(sight.view))
    assert max(temper, key=temper.get) == habit


@bots
def test_two_cards_that_can_beat_nothing_alone_flank(level):
    move = choice(dealt("6C 7C 2C 2S KC", "QD 9D JD 9H 2D", flanking=True), level)
    assert move.slots == (0, 1)


@bots
def test_a_jack_that_is_face_up_spies_before_the_attack(level):
    assert isinstance(choice(dealt("JC 7C 9C 4S KC", "QD 9D 5D 9H 2D", spies=True), level), Spy)


@bots
def test_a_bot_that_need_not_show_a_card_shows_none(level):
    assert choice(dealt("JC 7C 9C 4S KC", "QD 9D 5D 9H 2D", line="free"), level) == Arrange(0, ())


@bots
def test_the_hole_ace_waits_for_a_battle_while_there_is_time(level):
    def answer(at):
        match = dealt("5C 7C 9C 4S KC 2C", "QD 9D 5D 9H 2D 8D", ace_in_the_hole=True)
        return choice(play(match, Attack(0, (0,), at)), level)

    assert (answer(at=0), answer(at=2)) == (Yield(0), PlayAce(0))


@bots
def test_the_hole_ace_is_played_at_the_last_chance(level):
    match = play(facing(("5C", "QD"), decks=("AH", "2D"), ace_in_the_hole=True), Attack(0, (0,), 0))
    assert choice(match, level) == PlayAce(0)
