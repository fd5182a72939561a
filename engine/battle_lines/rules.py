"""Whose move it is, and which module judges each kind of entry."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.battle_lines import arranging, attacks, dealing, hole_aces, spies
from engine.battle_lines.moves import Arrange, Attack, Deal, PlayAce, Shuffle, Spy, Yield
from engine.battle_lines.state import SEATS, Phase, State
from engine.entries import Entry, Move, Seat
from engine.events import Event
from engine.refusals import IllegalMove, Phrase

_RULES: dict[type[Entry], tuple[Phase, Callable[[State, Any, list[Event]], State]]] = {
    Deal: ("dealing", dealing.deal),
    Shuffle: ("shuffling", dealing.shuffle),
    Arrange: ("arranging", arranging.arrange),
    Attack: ("attacking", attacks.attack),
    Spy: ("attacking", spies.spy),
    PlayAce: ("answering", hole_aces.answer),
    Yield: ("answering", hole_aces.answer),
}
_DUE: dict[Phase, tuple[str, str]] = {
    "dealing": ("deal_due", Phrase("The cards must be dealt first.")),
    "shuffling": ("shuffle_due", Phrase("A pile must be shuffled first.")),
    "arranging": ("arrangement_due", Phrase("Both lines must be arranged first.")),
    "attacking": ("attack_due", Phrase("That cannot be done now: an attack is due.")),
    "answering": ("answer_due", Phrase("The loser of the fight must first play their ace or yield.")),
    "finished": ("match_over", Phrase("The match is over.")),
}


def awaited(state: State) -> tuple[Seat, ...]:
    if state.phase in ("attacking", "answering"):
        return (state.actor,)
    if state.phase == "arranging":
        return tuple(seat for seat in SEATS if state.sides[seat].arrangement is None)
    return ()


def legal_moves(state: State, seat: Seat) -> Sequence[Move]:
    if seat not in awaited(state):
        return ()
    if state.phase == "attacking":
        moves = attacks.attacks(state, seat)
        return (*moves, *spies.missions(state, seat)) if state.options.spies else moves
    return arranging.arrangements(state, seat) if state.phase == "arranging" else (PlayAce(seat), Yield(seat))


def apply(state: State, entry: Entry) -> tuple[State, list[Event]]:
    phase, rule = _RULES[type(entry)]
    if phase != state.phase:
        raise IllegalMove(*_DUE[state.phase])
    if isinstance(entry, Move) and entry.seat not in awaited(state):
        if phase == "arranging" and entry.seat in SEATS:
            raise IllegalMove("already_arranged", "You have already arranged your line.")
        raise IllegalMove("not_your_turn", "It is not your turn.")
    events: list[Event] = []
    return rule(state, entry, events), events
