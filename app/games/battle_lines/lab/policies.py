"""The normal bot, with one habit changed."""

from collections.abc import Callable
from functools import partial
from random import Random

from app.features.lab.policies import Policy, avoiding, never, preferring
from engine.battle_lines.fights import margin
from engine.battle_lines.moves import Arrange, Attack, Spy, Yield
from engine.battle_lines.state import HAND_SIZE, other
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


def _showing(order: Callable[[list[int]], list[int]], count: int | None = None) -> Bot:
    """Shows `count` slots, or else half, in an `order` made from that of the lowest card to the highest."""
    return preferring(partial(_arrange, order, count), NORMAL)


def _arrange(
    order: Callable[[list[int]], list[int]], count: int | None, sight: Sight, rng: Random
) -> Move | None:
    if sight.view.phase != "arranging":
        return None
    own = _known(sight.view, sight.seat)
    slots = order(sorted(own, key=lambda slot: VALUE[own[slot]]))
    shown = slots[: (len(slots) + 1) // 2 if count is None else count]
    return Arrange(sight.seat, tuple(sorted(shown)))


def _lowest_first(slots: list[int]) -> list[int]:
    return slots


def _highest_first(slots: list[int]) -> list[int]:
    return slots[::-1]


def _middle_first(slots: list[int]) -> list[int]:
    return slots[1:] + slots[:1]


def _ends_first(slots: list[int]) -> list[int]:
    return slots[-1:] + slots[:-1]


def _is_flank(sight: Sight, move: Move) -> bool:
    return isinstance(move, Attack) and len(move.slots) > 1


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
    "show-low": Policy("shows its lowest two", _showing(_lowest_first)),
    "show-high": Policy("shows its highest two", _showing(_highest_first)),
    "show-middle": Policy("shows its middle two", _showing(_middle_first)),
    "show-ends": Policy("shows its highest and lowest", _showing(_ends_first)),
    "show-none": Policy("shows nothing", _showing(_lowest_first, 0)),
    "show-highest": Policy("shows only its highest card", _showing(_highest_first, 1)),
    "show-lowest": Policy("shows only its lowest card", _showing(_lowest_first, 1)),
    "show-all": Policy("shows every card", _showing(_lowest_first, HAND_SIZE)),
    "ace-at-once": Policy("plays its hole ace at the first chance", never(Yield, NORMAL)),
    "no-spies": Policy("never spies", never(Spy, NORMAL)),
    "no-flanks": Policy("never flanks", avoiding(_is_flank, NORMAL)),
}
