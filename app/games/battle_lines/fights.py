"""The fights in the middle of the table. The near side is the viewer's, or seat 0's for a spectator."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup, escape

from app.games.battle_lines.narration import force, spoils
from app.games.battle_lines.race import Counts, fights_backwards
from app.web.language.terms import as_name
from app.web.language.words import _, cached_by_language, capital, counted, ngettext
from app.web.rendering.regions import fragment
from app.web.table.scene import Scene
from app.web.table.words import CUT_SHORT, Voice
from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.state import Clash, Fight, other
from engine.battle_lines.view import View
from engine.entries import Seat

_TEMPLATE = "games/battle_lines/fights.html"


class ShownFight(NamedTuple):
    """A whole fight seldom recurs, but its parts do, so each is rendered once and kept."""

    script: Markup
    near_cards: Markup
    title: Markup
    reason: Markup
    outcome: Markup
    far_cards: Markup
    race: tuple[int, int, int, int]  # near and far before it, and after


class _Clashes(NamedTuple):
    """All that follows from a fight's cards, whoever played them."""

    kinds: tuple[str, ...]
    cards: tuple[Markup, ...]  # by seat
    reason: Markup
    spoils: int


def fights(scene: Scene[View], voice: Voice, near: Seat, now: Counts) -> tuple[ShownFight, ...]:
    """The latest fight. One move can bring two: the last of a hand, and the next initiative."""
    view, low_initiative = scene.view, scene.view.options.low_initiative
    if view.fight is None or scene.ending in CUT_SHORT:
        return ()
    events = [*scene.missed, *scene.recent] if scene.missed else scene.recent
    shown = [
        _shown(fight, (before, after), voice, near, True, low_initiative)
        for fight, before, after in fights_backwards(events, now, view.options.recycle != "off")
    ][::-1]
    settled = view.phase != "answering"
    if not settled or not shown:
        shown.append(_shown(view.fight, (now, now), voice, near, settled, low_initiative))
    return tuple(shown)


def _shown(
    fight: Fight, race: tuple[Counts, Counts], voice: Voice, near: Seat, settled: bool, low_initiative: bool
) -> ShownFight:
    (before, after), far = race, other(near)
    clashes = _clashes(fight.clashes, fight.winner, low_initiative and fight.attacker is None)
    return ShownFight(
        script=_script(clashes.kinds, fight.attacker, fight.slots, fight.at, fight.winner, near, settled),
        near_cards=clashes.cards[near],
        title=_title(_name(fight.attacker, voice), len(fight.slots)),
        reason=clashes.reason,
        outcome=_outcome(_name(fight.winner, voice), clashes.spoils, settled),
        far_cards=clashes.cards[far],
        race=(before[near], before[far], after[near], after[far]),
    )


@cached_by_language(8192)
def _clashes(clashes: tuple[Clash, ...], winner: Seat | None, weaker_wins: bool) -> _Clashes:
    kinds, cards = zip(*clashes, strict=True)
    forces = tuple(fragment(_TEMPLATE, "force", each) for each in zip(*cards, strict=True))
    return _Clashes(kinds, forces, escape(_reason(clashes[-1], winner, weaker_wins)), spoils(clashes))


@cache
def _script(
    kinds: tuple[str, ...],
    attacker: Seat | None,
    slots: Slots,
    at: Slot | None,
    winner: Seat | None,
    near: Seat,
    settled: bool,
) -> Markup:
    ends = {near: "near", other(near): "far", None: "nobody"}
    steps, origins = ("initiative" if attacker is None else "attack", *kinds[1:]), []
    if attacker is not None:
        origins = [*(f"{ends[attacker]}-{slot}" for slot in slots), f"{ends[other(attacker)]}-{at}"]
    return fragment(_TEMPLATE, "script", steps, tuple(origins), ends[winner], settled)


def _name(seat: Seat | None, voice: Voice) -> str | None:
    """Empty for the viewer, and None for nobody."""
    return None if seat is None else "" if seat == voice.viewer else voice.names[seat]


@cached_by_language(8192)
def _title(attacker: str | None, cards: int) -> Markup:
    if attacker is None:
        return escape(_("Initiative"))
    if not attacker:
        return escape(_("You flank") if cards > 1 else _("You attack"))
    return escape(_("%(name)s flanks") if cards > 1 else _("%(name)s attacks")) % {"name": as_name(attacker)}


def _reason(last: Clash, winner: Seat | None, weaker_wins: bool) -> str:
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


@cached_by_language(8192)
def _outcome(winner: str | None, cards: int, settled: bool) -> Markup:
    if winner is None:
        return escape(_("No winner"))
    if not settled:
        return escape(_("Ace or yield?"))
    if not winner:
        return escape(counted("You take %(num)s card", "You take %(num)s cards", cards))
    takes = ngettext("%(name)s takes %(num)s card", "%(name)s takes %(num)s cards", cards)
    return escape(takes) % {"name": as_name(winner), "num": cards}
