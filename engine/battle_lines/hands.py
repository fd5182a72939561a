"""The course of a game: dealing hands, the initiative, recycling and the end."""

from engine.battle_lines.events import (
    Faces,
    FirstTurnGiven,
    HandBegan,
    LeftoversKept,
    LineDealt,
    LinesShown,
    MatchEnded,
)
from engine.battle_lines.fights import fight_out, take_cards, turn_up
from engine.battle_lines.state import (
    HAND_SIZE,
    SEATS,
    Clash,
    Ending,
    Fight,
    Line,
    Posted,
    Side,
    State,
    draw,
    other,
)
from engine.cards import KING, SUITS, VALUE
from engine.entries import Seat
from engine.events import Event
from engine.game import leaders

HANDS_BEFORE_KINGS_COUNT = 5
FIXED_UP = (0, 2)


def next_hand(state: State, events: list[Event]) -> State:
    """Deal a hand, unless the game ends here or a pile must be shuffled first."""
    options = state.options
    if options.recycle != "off":
        if (holder := _holder_of_four_kings(state)) is not None:
            return _end(state, "four_kings", events, winners=(holder,))
        if state.hand >= options.max_hands:
            return _end(state, "max_hands", events)
        for seat, side in enumerate(state.sides):
            if len(side.deck) < HAND_SIZE and side.pile:
                return state._replace(phase="shuffling", actor=seat)
    size = min(HAND_SIZE, len(state.sides[0].deck), len(state.sides[1].deck))
    if size < (HAND_SIZE if options.short_hand == "skip" else 1):
        return _end(state, "out_of_cards", events)
    return _deal_lines(state, size, events)


def _holder_of_four_kings(state: State) -> Seat | None:
    if state.options.recycle == "kings" and state.hand >= HANDS_BEFORE_KINGS_COUNT:
        for seat, side in enumerate(state.sides):
            if sum(VALUE[card] == KING for card in side.deck + side.pile) == len(SUITS):
                return seat
    return None


def _deal_lines(state: State, size: int, events: list[Event]) -> State:
    events.append(HandBegan(state.hand + 1, size))
    arranging = state.options.line != "fixed" and size > 1
    up = () if arranging else FIXED_UP
    sides = []
    for seat in SEATS:
        cards, side = draw(state.sides[seat], seat, size - 1)
        line = tuple([Posted(card, slot in up) for slot, card in enumerate(cards)])
        sides.append(Side(side.deck, side.pile, line, side.ace_in_hole))
        events.append(LineDealt(seat, cards))
    state = state._replace(
        phase="arranging", sides=(sides[0], sides[1]), hand=state.hand + 1, turns_begun=state.turns_begun + 1
    )
    return state if arranging else fight_for_initiative(state, events)


def _faces(line: Line) -> Faces:
    return tuple([posted.card if posted.up else None for posted in line if posted])


def fight_for_initiative(state: State, events: list[Event]) -> State:
    events.append(LinesShown((_faces(state.sides[0].line), _faces(state.sides[1].line))))
    cards, sides = turn_up(state.sides)
    clashes, winner, sides = fight_out(Clash("opening", cards), sides, state.options)
    if winner is not None and state.options.low_initiative:
        winner = other(winner)
    state = take_cards(state, sides, Fight(None, (), None, clashes, winner), events)
    first = other(state.first) if winner is None else winner
    events.append(FirstTurnGiven(first))
    return next_turn(state._replace(first=first), first, events)


def next_turn(state: State, seat: Seat, events: list[Event]) -> State:
    """Give the seat its turn, or close the hand if a line is empty."""
    first, second = state.sides
    if any(first.line) and any(second.line):
        return state._replace(phase="attacking", actor=seat, turns_begun=state.turns_begun + 1)
    sides = (_keep_leftovers(first, 0, events), _keep_leftovers(second, 1, events))
    return next_hand(state._replace(sides=sides), events)


def _keep_leftovers(side: Side, seat: Seat, events: list[Event]) -> Side:
    leftovers = tuple([posted.card for posted in side.line if posted])
    if leftovers:
        events.append(LeftoversKept(seat, _faces(side.line)))
    return Side(side.deck, side.pile + leftovers, (), side.ace_in_hole)


def _end(state: State, ending: Ending, events: list[Event], winners: tuple[Seat, ...] = ()) -> State:
    first, second = (Side(pile=side.pile + side.deck) for side in state.sides)
    scores = (len(first.pile), len(second.pile))
    winners = winners or leaders(scores)
    events.append(MatchEnded(ending, scores, winners, tuple(len(side.deck) for side in state.sides)))
    return state._replace(phase="finished", sides=(first, second), ending=ending, winners=winners)
