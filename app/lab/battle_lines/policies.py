"""The normal bot, with one habit changed."""

from collections.abc import Callable
from functools import partial
from random import Random

from app.lab.policies import Policy, avoiding, preferring
from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Arrange, Attack, Spy, Yield
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.bots import bot_for
from engine.cards import JACK, VALUE, Card
from engine.entries import Move, Seat
from engine.sight import Bot, Sight

HIGHEST_LOW_CARD = 6
LOWEST_HIGH_CARD = JACK
NORMAL = bot_for("battle-lines", "normal")


def _known(view: View, seat: Seat) -> dict[int, Card]:
    return {slot: seen.card for slot, seen in enumerate(view.sides[seat].line) if seen and seen.card}


def _is_sure_to_lose(sight: Sight, move: Move) -> bool:
    if not isinstance(move, Attack) or len(move.slots) > 1:
        return False
    card = _known(sight.view, sight.seat)[move.slots[0]]
    target = _known(sight.view, other(sight.seat)).get(move.at)
    return target is not None and margin(card, target, sight.view.options) < 0


def _sacrifice(showing: bool, sight: Sight, rng: Random) -> Move | None:
    """The lowest low card that lies this way up, against a high card that nothing in the line beats."""
    view: View = sight.view
    own, theirs = _known(view, sight.seat), _known(view, other(sight.seat))
    if view.phase != "attacking" or not theirs:
        return None
    at = max(theirs, key=lambda slot: VALUE[theirs[slot]])
    if VALUE[theirs[at]] < LOWEST_HIGH_CARD or any(
        margin(c, theirs[at], view.options) > 0 for c in own.values()
    ):
        return None
    lying_so = [slot for slot, seen in enumerate(view.sides[sight.seat].line) if seen and seen.up == showing]
    low = [slot for slot in lying_so if VALUE[own[slot]] <= HIGHEST_LOW_CARD]
    return Attack(sight.seat, (min(low, key=lambda slot: VALUE[own[slot]]),), at) if low else None


def _showing(pick: Callable[[list[int]], list[int]]) -> Bot:
    """`pick` is given the slots from the lowest card to the highest, and names those to turn up."""

    def arrange(sight: Sight, rng: Random) -> Move | None:
        if sight.view.phase != "arranging":
            return None
        own = _known(sight.view, sight.seat)
        return Arrange(sight.seat, tuple(sorted(pick(sorted(own, key=lambda slot: VALUE[own[slot]])))))

    return preferring(arrange, NORMAL)


def _half(slots: list[int]) -> list[int]:
    return slots[: (len(slots) + 1) // 2]


def _never(kind: type[Move]) -> Bot:
    return avoiding(lambda sight, move: isinstance(move, kind), NORMAL)


_NEVER_SACRIFICES = avoiding(_is_sure_to_lose, NORMAL)

POLICIES = {
    "no-sacrifice": Policy("makes an attack that is sure to lose only when it must", _NEVER_SACRIFICES),
    "sacrifice-showing": Policy(
        "is no-sacrifice, but throws a face-up 6 or lower at a jack or higher that it cannot beat",
        preferring(partial(_sacrifice, True), _NEVER_SACRIFICES),
    ),
    "sacrifice-hidden": Policy(
        "is no-sacrifice, but throws a face-down 6 or lower at a jack or higher that it cannot beat",
        preferring(partial(_sacrifice, False), _NEVER_SACRIFICES),
    ),
    "show-low": Policy("shows its lowest two", _showing(_half)),
    "show-high": Policy("shows its highest two", _showing(lambda slots: _half(slots[::-1]))),
    "show-middle": Policy("shows its middle two", _showing(lambda slots: _half(slots[1:] + slots[:1]))),
    "show-ends": Policy(
        "shows its highest and lowest", _showing(lambda slots: _half(slots[-1:] + slots[:-1]))
    ),
    "show-none": Policy("shows nothing", _showing(lambda slots: [])),
    "show-highest": Policy("shows only its highest card", _showing(lambda slots: slots[-1:])),
    "show-lowest": Policy("shows only its lowest card", _showing(lambda slots: slots[:1])),
    "show-all": Policy("shows every card", _showing(lambda slots: slots)),
    "ace-at-once": Policy("plays its hole ace at the first chance", _never(Yield)),
    "no-spies": Policy("never spies", _never(Spy)),
    "no-flanks": Policy(
        "never flanks", avoiding(lambda sight, move: isinstance(move, Attack) and len(move.slots) > 1, NORMAL)
    ),
}
