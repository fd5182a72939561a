"""The fixed baseline: beat the highest face-up card cheaply, or else throw the lowest card at it."""

from collections.abc import Mapping
from random import Random

from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Attack, PlayAce, Slot
from engine.battle_lines.options import Options
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.cards import VALUE, Card
from engine.entries import Move
from engine.sight import Sight


def choose(sight: Sight, rng: Random) -> Move:
    """It never spies or flanks, arranges at random, and plays its ace at the first chance."""
    view: View = sight.view
    move: Move | None = None
    if view.phase == "answering":
        move = PlayAce(sight.seat)
    elif view.phase == "attacking":
        own_line, their_line = view.sides[sight.seat].line, view.sides[other(sight.seat)].line
        own = {slot: seen.card for slot, seen in enumerate(own_line) if seen and seen.card}
        face_up = {at: seen.card for at, seen in enumerate(their_line) if seen and seen.up and seen.card}
        slot, at = pairing(own, face_up, view.options)
        if at is None:
            at = rng.choice([at for at, seen in enumerate(their_line) if seen])
        move = Attack(sight.seat, (slot,), at)
    return move if move and move in sight.legal else rng.choice(sight.legal)


def pairing(
    own: Mapping[Slot, Card], face_up: Mapping[Slot, Card], options: Options
) -> tuple[Slot, Slot | None]:
    """The attacker and its target. With nothing face up, any target will do."""
    cheapest_first = sorted(own, key=lambda slot: VALUE[own[slot]])
    highest_first = sorted(face_up, key=lambda at: -VALUE[face_up[at]])
    for at in highest_first:
        for slot in cheapest_first:
            if margin(own[slot], face_up[at], options) > 0:
                return slot, at
    return cheapest_first[0], highest_first[0] if face_up else None
