"""The fights in the middle of the table. The near side is the viewer's, or seat 0's for a spectator.

A whole fight seldom recurs, but its parts do, so each part is rendered once and kept.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from app.web.presenters.battle_lines.narration import force, spoils
from app.web.presenters.words import Voice, capital
from app.web.scene import Scene
from app.web.templating import macro
from engine.battle_lines.events import Fought
from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.state import Clash, Fight, other
from engine.battle_lines.view import View
from engine.cards import Cards
from engine.entries import Seat

TEMPLATE = "battle_lines/fights.html"
_MOST_SHOWN = 2


class _Clashes(NamedTuple):
    """All that follows from a fight's cards, whoever played them."""

    kinds: tuple[str, ...]
    forces: tuple[Markup, ...]  # by seat
    reason: Markup
    spoils: int


def fights(scene: Scene[View], voice: Voice, near: Seat) -> Markup:
    """The latest fight. One move can bring two: the last of a hand, and the next initiative."""
    view = scene.view
    if view.fight is None:
        return Markup()
    settled = view.phase != "answering"
    fought = [event.fight for _, event in scene.recent if type(event) is Fought][-_MOST_SHOWN:]
    if not settled or not fought:
        fought = [view.fight]
    return Markup(
        "".join([_shown(each, voice, near, settled, view.options.low_initiative) for each in fought])
    )


def _shown(fight: Fight, voice: Voice, near: Seat, settled: bool, low_initiative: bool) -> str:
    """Joined here from parts that are already HTML, since a macro would check each of them again."""
    attacker, slots, at, clashes, winner = fight
    kinds, forces, reason, cards = _clashes(clashes, winner, low_initiative and attacker is None)
    script = _script(kinds, attacker, slots, at, winner, near, settled)
    title, outcome = _title(fight, voice), _outcome(winner, cards, voice, settled)
    words = f"<p><small>{title}</small> <b>{reason}</b> <span>{outcome}</span></p>"
    return f"<div {script}>{forces[near]}{words}{forces[other(near)]}</div>"


@lru_cache(maxsize=4096)
def _clashes(clashes: tuple[Clash, ...], winner: Seat | None, weaker_wins: bool) -> _Clashes:
    kinds, cards = zip(*clashes, strict=True)
    forces = tuple(map(_force, zip(*cards, strict=True)))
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
    """The attributes from which the page acts the fight out."""
    ends = {near: "near", other(near): "far", None: "nobody"}
    steps, origins = ("initiative" if attacker is None else "attack", *kinds[1:]), []
    if attacker is not None:
        origins = [*(f"{ends[attacker]}-{slot}" for slot in slots), f"{ends[other(attacker)]}-{at}"]
    return Markup(macro(TEMPLATE, "script")(steps, origins, ends[winner], settled))


@lru_cache(maxsize=1024)
def _force(clashes: tuple[Cards, ...]) -> Markup:
    return Markup(macro(TEMPLATE, "force")(clashes))


@lru_cache(maxsize=4096)
def _phrase(name: str, rest: str) -> Markup:
    return Markup(macro(TEMPLATE, "phrase")(name, rest))


def _title(fight: Fight, voice: Voice) -> Markup:
    if fight.attacker is None:
        return _phrase("", "Initiative")
    verb = "flank" if len(fight.slots) > 1 else "attack"
    return _phrase(voice.who(fight.attacker), voice.verb(fight.attacker, verb))


def _reason(last: Clash, winner: Seat | None, weaker_wins: bool) -> str:
    kind, cards = last
    if winner is None:
        return "A tie, with no card to draw"
    if kind == "ace":
        return "Ace in the hole!"
    if weaker_wins:
        return "Battle!\nWeaker wins" if kind == "battle" else "The weaker card wins"
    beats = f"{capital(force(cards[winner]))} beats {force(cards[other(winner)])}"
    return f"Battle!\n{beats}" if kind == "battle" else beats


def _outcome(winner: Seat | None, cards: int, voice: Voice, settled: bool) -> Markup:
    if winner is None:
        return _phrase("", "No winner")
    if not settled:
        return _phrase("", "Ace or yield?")
    return _phrase(voice.who(winner), f"{voice.verb(winner, 'take')} {cards} cards")
