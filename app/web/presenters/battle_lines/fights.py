"""The fights in the middle of the table. The near side is the viewer's, or seat 0's for a spectator.

A whole fight seldom recurs, but its parts do, so each part is rendered once and kept.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.presenters.battle_lines.narration import force, spoils
from app.web.presenters.words import Voice, capital
from app.web.scene import Scene
from app.web.templating import macro
from engine.battle_lines.events import Fought
from engine.battle_lines.moves import Slot, Slots
from engine.battle_lines.state import Fight, other
from engine.battle_lines.view import View
from engine.cards import Cards
from engine.entries import Seat

TEMPLATE = "battle_lines/fights.html"
_MOST_SHOWN = 2


class Shown(NamedTuple):
    script: Markup  # the attributes from which the page acts the fight out
    near: Markup
    title: Markup
    reason: str
    outcome: Markup
    far: Markup


def fights(scene: Scene[View], voice: Voice, near: Seat) -> tuple[Shown, ...]:
    """The latest fight. One move can bring two: the last of a hand, and the next initiative."""
    view = scene.view
    if view.fight is None:
        return ()
    settled = view.phase != "answering"
    fought = [event.fight for _, event in scene.recent if type(event) is Fought][-_MOST_SHOWN:]
    if not settled or not fought:
        fought = [view.fight]
    return tuple([_shown(fight, voice, near, settled, view.options.low_initiative) for fight in fought])


def _shown(fight: Fight, voice: Voice, near: Seat, settled: bool, low_initiative: bool) -> Shown:
    kinds, cards = zip(*fight.clashes, strict=True)
    by_seat = tuple(zip(*cards, strict=True))
    ends = {near: "near", other(near): "far", None: ""}
    return Shown(
        _script(kinds, ends[fight.attacker], fight.slots, fight.at, ends[fight.winner], settled),
        _force(by_seat[near]),
        _title(fight, voice),
        _reason(fight, low_initiative),
        _outcome(fight, voice, settled),
        _force(by_seat[other(near)]),
    )


@cache
def _script(
    kinds: tuple[str, ...], attacker: str, slots: Slots, at: Slot | None, winner: str, settled: bool
) -> Markup:
    steps = ("attack" if attacker else "initiative", *kinds[1:])
    defender = "far" if attacker == "near" else "near"
    origins = [*(f"{attacker}-{slot}" for slot in slots), f"{defender}-{at}"] if attacker else []
    return Markup(macro(TEMPLATE, "script")(steps, origins, winner or "nobody", settled))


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


def _reason(fight: Fight, low_initiative: bool) -> str:
    kind, cards = fight.clashes[-1]
    if fight.winner is None:
        return "A tie, with no card to draw"
    if kind == "ace":
        return "Ace in the hole!"
    if fight.attacker is None and low_initiative:
        return "Battle!\nWeaker wins" if kind == "battle" else "The weaker card wins"
    beats = f"{capital(force(cards[fight.winner]))} beats {force(cards[other(fight.winner)])}"
    return f"Battle!\n{beats}" if kind == "battle" else beats


def _outcome(fight: Fight, voice: Voice, settled: bool) -> Markup:
    if fight.winner is None:
        return _phrase("", "No winner")
    if not settled:
        return _phrase("", "Ace or yield?")
    return _phrase(voice.who(fight.winner), f"{voice.verb(fight.winner, 'take')} {spoils(fight)} cards")
