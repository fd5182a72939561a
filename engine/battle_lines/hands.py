"""The course of a game: dealing hands, the initiative, recycling and the end."""

from functools import cache

from engine.battle_lines.events import (
    Faces,
    FirstTurnGiven,
    Fought,
    HandBegan,
    LeftoversKept,
    LineDealt,
    LinesShown,
    MatchEnded,
)
from engine.battle_lines.fights import add_to_pile, fight_out, follow_kings, spoils, turn_up
from engine.battle_lines.state import (
    HAND_SIZE,
    Clash,
    Ending,
    Fight,
    Line,
    Posted,
    Side,
    Sides,
    State,
    draw,
    other,
)
from engine.cards import KING, SUITS, VALUE
from engine.entries import Seat
from engine.events import Event
from engine.game import leaders

HANDS_BEFORE_KINGS_COUNT = 5
FIXED_UP = (True, False, True, False)  # by slot
ALL_DOWN = (False,) * len(FIXED_UP)

# Values never change, so those that every hand needs are made once. For the same reason of speed, every
# fight builds the next `State` field by field: `_replace` takes three times as long.
_posted = cache(Posted)
_hand_began = cache(HandBegan)
_first_turn_given = cache(FirstTurnGiven)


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
    hand = state.hand + 1
    events.append(_hand_began(hand, size))
    arranging = state.options.line != "fixed" and size > 1
    sides = []
    for seat, side in enumerate(state.sides):
        cards = side.deck[: size - 1]
        line = tuple(map(_posted, cards, ALL_DOWN if arranging else FIXED_UP))
        sides.append(draw(side, seat, size - 1, line))
        events.append(LineDealt(seat, cards))
    options, _, _, _, turns_begun, first, actor, fight, kings, _, _ = state
    state = State(
        options, "arranging", (sides[0], sides[1]), hand, turns_begun + 1, first, actor, fight, kings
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
    first = other(state.first) if winner is None else winner
    return after_fight(state, sides, Fight(None, (), None, clashes, winner), first, events)


def after_fight(state: State, sides: Sides, fight: Fight, seat: Seat, events: list[Event]) -> State:
    """Take the fight's cards. Then give the seat its turn, or close the hand if a line is empty."""
    options, phase, _, hand, turns_begun, first, actor, _, kings, _, _ = state
    events.append(Fought(fight))
    taken = spoils(fight)
    sides = (add_to_pile(sides[0], taken[0]), add_to_pile(sides[1], taken[1]))
    if options.recycle == "kings":
        kings = follow_kings(state, taken)
    if fight.attacker is None:
        first = seat
        events.append(_first_turn_given(seat))
    if any(sides[0].line) and any(sides[1].line):
        return State(options, "attacking", sides, hand, turns_begun + 1, first, seat, fight, kings)
    sides = (_keep_leftovers(sides[0], 0, events), _keep_leftovers(sides[1], 1, events))
    return next_hand(State(options, phase, sides, hand, turns_begun, first, actor, fight, kings), events)


def _keep_leftovers(side: Side, seat: Seat, events: list[Event]) -> Side:
    pile = side.pile
    if any(side.line):
        pile += tuple([posted.card for posted in side.line if posted])
        events.append(LeftoversKept(seat, _faces(side.line)))
    return Side(side.deck, pile, (), side.ace_in_hole)


def _end(state: State, ending: Ending, events: list[Event], winners: tuple[Seat, ...] = ()) -> State:
    first, second = (Side(pile=side.pile + side.deck) for side in state.sides)
    scores = (len(first.pile), len(second.pile))
    winners = winners or leaders(scores)
    events.append(MatchEnded(ending, scores, winners, tuple(len(side.deck) for side in state.sides)))
    return state._replace(phase="finished", sides=(first, second), ending=ending, winners=winners)
