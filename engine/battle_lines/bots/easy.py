"""The fixed baseline: beat the highest face-up card cheaply, or else throw the lowest card at it."""

from random import Random

from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Attack, PlayAce
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.cards import VALUE
from engine.entries import Move
from engine.sight import Sight


def choose(sight: Sight, rng: Random) -> Move:
    """It never spies or flanks, arranges at random, and plays its ace at the first chance."""
    view: View = sight.view
    if view.phase == "arranging":
        return rng.choice(sight.legal)
    if view.phase == "answering":
        return PlayAce(sight.seat)

    own_line, their_line = view.sides[sight.seat].line, view.sides[other(sight.seat)].line
    own = {slot: seen.card for slot, seen in enumerate(own_line) if seen and seen.card}
    face_up = {at: seen.card for at, seen in enumerate(their_line) if seen and seen.up and seen.card}
    cheapest_first = sorted(own, key=lambda slot: VALUE[own[slot]])
    highest_first = sorted(face_up, key=lambda at: -VALUE[face_up[at]])
    for at in highest_first:
        for slot in cheapest_first:
            if margin(own[slot], face_up[at], view.options) > 0:
                return Attack(sight.seat, (slot,), at)
    at = highest_first[0] if face_up else rng.choice([at for at, seen in enumerate(their_line) if seen])
    return Attack(sight.seat, (cheapest_first[0],), at)
