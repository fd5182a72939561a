"""Battle Lines positions that hold only the cards a test names. Each argument is a pair, seat 0's first."""

from engine.battle_lines.hands import next_hand
from engine.battle_lines.options import Options
from engine.battle_lines.state import HOLE_ACES, Posted, Side, State
from engine.catalog import GAMES
from engine.match import Match

BATTLE_LINES = GAMES["battle-lines"]


def new_match(**options):
    return Match(BATTLE_LINES, Options(**options), 2)


def facing(lines, decks=("", ""), **options):
    """Seat 0 is to attack. A card in lower case is face down. AH or AS in its own deck may be in the hole."""
    match = new_match(**options)
    sides = tuple(
        Side(
            deck=tuple(deck.split()),
            line=tuple(Posted(card.upper(), up=card.isupper()) for card in line.split()),
            ace_in_hole=match.options.ace_in_the_hole and ace in deck,
        )
        for line, deck, ace in zip(lines, decks, HOLE_ACES, strict=True)
    )
    match.state = State(match.options, phase="attacking", sides=sides, hand=1)
    return match


def new_hand(decks, piles=("", ""), played=0, last_first=1, **options):
    """What follows when a hand is due."""
    match = new_match(**options)
    sides = tuple(
        Side(tuple(deck.split()), tuple(pile.split())) for deck, pile in zip(decks, piles, strict=True)
    )
    match.state = next_hand(State(match.options, sides=sides, hand=played, first=last_first), [])
    return match


def piles(match):
    return tuple(" ".join(sorted(side.pile)) for side in match.state.sides)


def awaited(match):
    return BATTLE_LINES.awaited(match.state)


def line_seen(match, seat, by):
    return [slot and slot.card for slot in BATTLE_LINES.view(match.state, by).sides[seat].line]
