"""The fights in the middle of the table. The near side is the viewer's, or seat 0's for a spectator.

A whole fight seldom recurs, but its cards do, and so does its layout. Each is rendered once and kept.
"""

from dataclasses import dataclass

from app.games.battle_lines.narration import force, spoils
from app.games.battle_lines.race import Counts, fights_backwards
from app.web.language.words import _, cached_by_language, capital, counted, ngettext
from app.web.rendering.regions import Blanks, blanks, fragment
from app.web.table.scene import Scene
from app.web.table.words import CUT_SHORT
from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.state import Clash, Fight, other
from engine.battle_lines.view import View
from engine.entries import Seat

EACH_MOVE = "games/battle_lines/each_move.html"
_NAME_PLACES = ("{name_0}", "{name_1}")  # by seat


@dataclass(frozen=True, slots=True)
class _Clashes:
    """All that follows from a fight's cards, whoever played them."""

    kinds: tuple[str, ...]
    cards: tuple[str, ...]  # by seat
    reason: str
    spoils: int


def fights(scene: Scene[View], names: tuple[str, ...], now: Counts) -> str:
    """The latest fight, given the seats' names as HTML.

    One move can bring two: the last of a hand, and the next initiative.
    """
    view, shown = scene.view, ""
    if view.fight and scene.ending not in CUT_SHORT:
        events = [*scene.missed, *scene.recent] if scene.missed else scene.recent
        for fight, before, after in fights_backwards(events, now, view.options.recycle != "off"):
            shown = _shown(scene, names, fight, before, after, settled=True) + shown
        settled = view.phase != "answering"
        if not settled or not shown:
            shown += _shown(scene, names, view.fight, now, now, settled)
    return blanks(EACH_MOVE, "fights").fill(fights=shown)


def _shown(
    scene: Scene[View], names: tuple[str, ...], fight: Fight, before: Counts, after: Counts, settled: bool
) -> str:
    attacker, slots, at, fought, winner = fight
    near, far = (1, 0) if scene.seat else (0, 1)
    clashes = _clashes(fought, winner, attacker is None and scene.view.options.low_initiative)
    return _layout(scene.seat, clashes.kinds, clashes.spoils, attacker, slots, at, winner, settled).fill(
        name_0=names[0],
        name_1=names[1],
        near_cards=clashes.cards[near],
        far_cards=clashes.cards[far],
        reason=clashes.reason,
        race=f"{before[near]} {before[far]} {after[near]} {after[far]}",
    )


@cached_by_language(8192)
def _clashes(clashes: tuple[Clash, ...], winner: Seat | None, weaker_wins: bool) -> _Clashes:
    kinds, cards = zip(*clashes, strict=True)
    forces = tuple(fragment(EACH_MOVE, "force", each) for each in zip(*cards, strict=True))
    return _Clashes(kinds, forces, reason(clashes[-1], winner, weaker_wins), spoils(clashes))


@cached_by_language(8192)
def _layout(
    viewer: Seat | None,
    kinds: tuple[str, ...],
    cards: int,
    attacker: Seat | None,
    slots: Slots,
    at: Slot | None,
    winner: Seat | None,
    settled: bool,
) -> Blanks:
    near = viewer or 0
    ends = {near: "near", other(near): "far", None: "nobody"}
    steps, origins = ("initiative" if attacker is None else "attack", *kinds[1:]), []
    if attacker is not None:
        origins = [*(f"{ends[attacker]}-{slot}" for slot in slots), f"{ends[other(attacker)]}-{at}"]
    words = _title(attacker, viewer, len(slots)), _outcome(winner, viewer, cards, settled)
    return blanks(EACH_MOVE, "fight", steps, tuple(origins), ends[winner], settled, *words)


def _title(attacker: Seat | None, viewer: Seat | None, cards: int) -> str:
    if attacker is None:
        return _("Initiative")
    if attacker == viewer:
        return _("You flank") if cards > 1 else _("You attack")
    return (_("%(name)s flanks") if cards > 1 else _("%(name)s attacks")) % {"name": _NAME_PLACES[attacker]}


def reason(last: Clash, winner: Seat | None, weaker_wins: bool) -> str:
    kind, cards = last
    if winner is None:
        return _("A tie, with no card to draw")
    if kind == "ace":
        return _("Ace in the hole!")
    if weaker_wins:
        why = _("Weaker wins") if kind == "battle" else _("The weaker card wins")
    else:
        why = capital(
            _("%(card)s beats %(against)s", card=force(cards[winner]), against=force(cards[other(winner)]))
        )
    return "\n".join([_("Battle!"), why]) if kind == "battle" else why


def _outcome(winner: Seat | None, viewer: Seat | None, cards: int, settled: bool) -> str:
    if winner is None:
        return _("No winner")
    if not settled:
        return _("Ace or yield?")
    if winner == viewer:
        return counted("You take %(num)s card", "You take %(num)s cards", cards)
    takes = ngettext("%(name)s takes %(num)s card", "%(name)s takes %(num)s cards", cards)
    return takes % {"name": _NAME_PLACES[winner], "num": cards}
