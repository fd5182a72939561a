"""Where a game of Battle Lines stands."""

from itertools import compress
from typing import Literal, NamedTuple, TypeAlias

from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.options import Options
from engine.cards import Card, Cards
from engine.entries import Seat
from engine.refusals import IllegalMove

SEATS = (0, 1)
HAND_SIZE = 5
DECK_SIZE = 26
HOLE_ACES = ("AH", "AS")
_SLOTS = range(HAND_SIZE - 1)

Phase: TypeAlias = Literal["dealing", "shuffling", "arranging", "attacking", "answering", "finished"]
Ending: TypeAlias = Literal["out_of_cards", "max_hands", "four_kings"]


class Posted(NamedTuple):
    """A card in a line."""

    card: Card
    up: bool
    spied_on: bool = False
    has_spied: bool = False


Line: TypeAlias = tuple[Posted | None, ...]  # by slot; a slot is None once its card has left


class Side(NamedTuple):
    deck: Cards = ()
    pile: Cards = ()
    line: Line = ()
    ace_in_hole: bool = False
    arrangement: Slots | None = None  # chosen, and secret until the other side has chosen too


Sides: TypeAlias = tuple[Side, Side]


class Clash(NamedTuple):
    """One step of a fight: the cards that each seat added."""

    kind: Literal["opening", "battle", "ace"]
    cards: tuple[Cards, Cards]


class Fight(NamedTuple):
    attacker: Seat | None  # None for the initiative
    slots: Slots
    at: Slot | None
    clashes: tuple[Clash, ...]
    winner: Seat | None  # who takes the cards as things stand; None if each takes back their own

    def cards_of(self, seat: Seat) -> Cards:
        cards: Cards = ()
        for clash in self.clashes:
            cards += clash.cards[seat]
        return cards


class State(NamedTuple):
    options: Options
    phase: Phase = "dealing"
    sides: Sides = (Side(), Side())
    hand: int = 0  # hands begun
    turns_begun: int = 0
    first: Seat = 1  # who had the first turn of the latest hand; 1 so that an undecided first hand gives 0
    actor: Seat = 0  # who attacks or answers, or whose pile is to be shuffled
    fight: Fight | None = None  # the one being answered, or else the latest
    kings_seen: tuple[Cards, Cards] = ((), ())  # kings that everyone saw go to each side
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()


def other(seat: Seat) -> Seat:
    return 1 - seat


def by_seat(seat: Seat, own: Side, theirs: Side) -> Sides:
    return (own, theirs) if seat == 0 else (theirs, own)


def with_side(state: State, seat: Seat, side: Side) -> State:
    return state._replace(sides=by_seat(seat, side, state.sides[other(seat)]))


def occupied(line: Line) -> Slots:
    return tuple(compress(_SLOTS, line))


def posted_at(line: Line, slot: Slot, *, is_own: bool) -> Posted:
    posted = line[slot] if 0 <= slot < len(line) else None
    if posted is None:
        if is_own:
            raise IllegalMove("empty_slot", "There is no card in that slot of your line.")
        raise IllegalMove("empty_slot", "There is no card in that slot of the other line.")
    return posted


def draw(side: Side, seat: Seat, count: int, line: Line) -> Side:
    """The side with this line, less the top of its deck. An ace that is drawn leaves the hole for good."""
    in_hole = side.ace_in_hole and HOLE_ACES[seat] not in side.deck[:count]
    return Side(side.deck[count:], side.pile, line, in_hole)
