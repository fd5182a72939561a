"""Counts cards, and plans the hand with each face-down card at its average."""

from random import Random

from engine.battle_lines.bots import aces
from engine.battle_lines.bots.counting import Hand, recall
from engine.battle_lines.bots.planning import Plan, Troops, troops
from engine.battle_lines.bots.stakes import MIDDLE, Stakes, odds_of, stakes_in
from engine.battle_lines.moves import Arrange, Attack, Spy
from engine.battle_lines.view import View
from engine.cards import VALUE
from engine.entries import Move
from engine.search.ranking import best_of
from engine.sight import Sight


def choose(sight: Sight, rng: Random) -> Move:
    view: View = sight.view
    if view.phase == "answering":
        answers = aces.answers(view, sight.seat)
        return max(sight.legal, key=answers.__getitem__)
    if view.phase == "arranging":
        arrangements = [move for move in sight.legal if isinstance(move, Arrange)]
        return best_of({move: -_given_away(view, move) for move in arrangements}, rng)
    hand = recall(view.options, sight.events)[-1]
    for move in sight.legal:
        # A spy that is face up already has nothing to lose by looking.
        if isinstance(move, Spy) and move.slots[0] in hand.up[sight.seat]:
            return move
    plan, standing = plan_for(hand, stakes_in(view)), standing_in(hand)
    attacks = [move for move in sight.legal if isinstance(move, Attack)]
    worths = {move: plan.worth(standing, sight.seat, troops_in(move)) for move in attacks}
    return best_of(worths, rng) if worths else rng.choice(sight.legal)


def _given_away(view: View, move: Arrange) -> float:
    """Any card shown tells something. One of middle rank tells the most, since it may win or lose."""
    line = view.sides[move.seat].line
    return sum(
        MIDDLE - abs(VALUE[seen.card] - MIDDLE) for slot in move.up if (seen := line[slot]) and seen.card
    )


def plan_for(hand: Hand, stakes: Stakes) -> Plan:
    return Plan([[odds_of(candidates) for candidates in line] for line in hand.lines], stakes)


def standing_in(hand: Hand) -> Troops:
    return troops(0, hand.left(0), hand.left(1))


def troops_in(attack: Attack) -> Troops:
    return troops(attack.seat, attack.slots, [attack.at])
