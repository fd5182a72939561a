"""When to play the ace in the hole: now, or for a bigger fight that may never come."""

from engine.battle_lines.bots.stakes import stakes_in
from engine.battle_lines.moves import PlayAce, Yield
from engine.battle_lines.state import DECK_SIZE, HAND_SIZE, SEATS
from engine.battle_lines.view import View
from engine.cards import VALUE
from engine.entries import Move, Seat

# Of the fights to come: the chance of losing one, and how many cards are then in it.
_LOSSES = ((0.47, 2), (0.03, 4))
_BATTLE_CARDS = 2  # allowed for from each deck


def answers(view: View, seat: Seat) -> dict[Move, float]:
    """The cards that the ace wins back, if it is played now and if it is kept."""
    fight, stakes, side = view.fight, stakes_in(view), view.sides[seat]
    assert fight is not None
    in_fight = sum(stakes.worths.of(VALUE[card]) for each in SEATS for card in fight.cards_of(each))
    # The ace leaves the hole when it is dealt, and battles bring that day nearer.
    shortest_deck = min(each.deck_size for each in view.sides)
    hands_to_come = max(
        0, min(DECK_SIZE // HAND_SIZE - view.hand, (shortest_deck - _BATTLE_CARDS) // HAND_SIZE)
    )
    fights_to_come = sum(map(bool, side.line)) + hands_to_come * (HAND_SIZE - 1)
    now, later = in_fight, _worth_of_waiting(fights_to_come)
    if fight.clashes[-1].kind == "ace":
        # A second ace only starts a battle, but it does so for a bigger fight.
        now /= 2
    return {PlayAce(seat): now, Yield(seat): later}


def _worth_of_waiting(fights: int) -> float:
    worth = 0.0
    for _ in range(fights):
        worth += sum(chance * max(0.0, cards - worth) for chance, cards in _LOSSES)
    return worth
