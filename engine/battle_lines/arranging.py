"""What's up?: choosing which cards of a line are face up."""

from functools import cache
from itertools import combinations

from engine.battle_lines.events import Arranged
from engine.battle_lines.hands import fight_for_initiative
from engine.battle_lines.moves import Arrange, Slots
from engine.battle_lines.options import Options
from engine.battle_lines.state import Posted, Side, State, occupied, posted_at, with_side
from engine.entries import Seat
from engine.events import Event
from engine.refusals import IllegalMove


def counts_allowed(options: Options, line_length: int) -> range:
    half = (line_length + 1) // 2
    return range(half, half + 1) if options.line == "pick_two" else range(line_length + 1)


def arrangements(state: State, seat: Seat) -> tuple[Arrange, ...]:
    slots = occupied(state.sides[seat].line)
    return _arrangements(seat, slots, counts_allowed(state.options, len(slots)))


@cache
def _arrangements(seat: Seat, slots: Slots, counts: range) -> tuple[Arrange, ...]:
    return tuple(Arrange(seat, up) for count in counts for up in combinations(slots, count))


def arrange(state: State, move: Arrange, events: list[Event]) -> State:
    side = state.sides[move.seat]
    if len(set(move.up)) < len(move.up):
        raise IllegalMove("slot_twice", "A slot can be named only once.")
    for slot in move.up:
        posted_at(side.line, slot, is_own=True)
    counts = counts_allowed(state.options, len(side.line))
    if len(move.up) not in counts:
        raise IllegalMove("wrong_count", "Turn exactly %(count)s of your cards face up.", count=counts[0])
    events.append(Arranged(move.seat))
    state = with_side(state, move.seat, side._replace(arrangement=tuple(sorted(move.up))))
    if any(side.arrangement is None for side in state.sides):
        return state
    return fight_for_initiative(
        state._replace(sides=(_shown(state.sides[0]), _shown(state.sides[1]))), events
    )


def _shown(side: Side) -> Side:
    up = side.arrangement or ()
    line = tuple(posted and Posted(posted.card, slot in up) for slot, posted in enumerate(side.line))
    return side._replace(line=line, arrangement=None)
