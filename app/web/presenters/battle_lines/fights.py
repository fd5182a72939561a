"""The fights in the middle of the table. The near side is the viewer's, or seat 0's for a spectator."""

from typing import NamedTuple

from app.web.presenters.battle_lines.narration import force, spoils
from app.web.presenters.words import Voice, capital
from app.web.scene import Scene
from engine.battle_lines.events import Fought
from engine.battle_lines.state import Fight, other
from engine.battle_lines.view import View
from engine.cards import Cards
from engine.entries import Seat

_MOST_SHOWN = 2


class Shown(NamedTuple):
    title: str
    reason: str
    outcome: str
    near: tuple[Cards, ...]  # clash by clash
    far: tuple[Cards, ...]
    kinds: str  # of each clash; the first is "initiative" or "attack"
    slots: str  # the ids of the slots that the first cards came from, near ones first
    winner: str  # "near", "far" or "none"
    settled: bool  # an ace can no longer turn it


def fights(scene: Scene[View], voice: Voice, near: Seat) -> tuple[Shown, ...]:
    """The latest fight. One move can bring two: the last of a hand, and the next initiative."""
    view = scene.view
    if view.fight is None:
        return ()
    fought = [event.fight for _, event in scene.recent if type(event) is Fought][-_MOST_SHOWN:]
    if view.phase == "answering" or not fought:
        fought = [view.fight]
    settled, weaker_wins = view.phase != "answering", view.options.low_initiative
    return tuple([_shown(fight, voice, near, settled, weaker_wins) for fight in fought])


def _shown(fight: Fight, voice: Voice, near: Seat, settled: bool, low_initiative: bool) -> Shown:
    attacker, winner, far = fight.attacker, fight.winner, other(near)
    kinds = " ".join(
        ["initiative" if attacker is None else "attack", *[clash.kind for clash in fight.clashes[1:]]]
    )
    if winner is None:
        outcome = "Each keeps their own"
    else:
        outcome = f"{voice.does(winner, 'take')} {spoils(fight)}" if settled else "Unless an ace answers…"
    return Shown(
        _title(fight, voice),
        _reason(fight, low_initiative),
        outcome,
        tuple([clash.cards[near] for clash in fight.clashes]),
        tuple([clash.cards[far] for clash in fight.clashes]),
        kinds,
        _slots(fight, near),
        "none" if winner is None else "near" if winner == near else "far",
        settled,
    )


def _slots(fight: Fight, near: Seat) -> str:
    if fight.attacker is None:
        return ""
    own, theirs = (fight.slots, (fight.at,)) if fight.attacker == near else ((fight.at,), fight.slots)
    return " ".join([f"near-{slot}" for slot in own] + [f"far-{slot}" for slot in theirs])


def _title(fight: Fight, voice: Voice) -> str:
    if fight.attacker is None:
        return "Initiative"
    return voice.does(fight.attacker, "flank" if len(fight.slots) > 1 else "attack")


def _reason(fight: Fight, low_initiative: bool) -> str:
    last = fight.clashes[-1]
    if fight.winner is None:
        return "A tie, and an empty deck"
    if last.kind == "ace":
        return "Ace in the hole!"
    if fight.attacker is None and low_initiative:
        return "The weaker card wins"
    beats = f"{capital(force(last.cards[fight.winner]))} beats {force(last.cards[other(fight.winner)])}"
    return f"Battle! {beats}" if last.kind == "battle" else beats
