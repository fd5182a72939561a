"""Table talk on the page: what a player is offered to say, and the marks of what stands."""

from collections import Counter
from typing import NamedTuple

from app.web.table.scene import Scene
from engine.entries import Seat
from engine.parachute.ranks import LADDER, NEIGHBOURS
from engine.parachute.state import pack
from engine.parachute.view import View
from engine.talk import is_asked_to_wait


class Phrases(NamedTuple):
    helpful_wishes: tuple[str, ...]  # ranks, the most helpful first
    other_wishes: tuple[str, ...]
    held: tuple[str, ...]
    to_helpers: str  # "wait" or "go" in one's own turn


def phrases(scene: Scene[View]) -> Phrases | None:
    if scene.seat is None or not scene.may_talk or scene.only or scene.result.finished:
        return None
    view = scene.view
    hand, heads = view.seats[scene.seat].hand or (), {head.card[0] for head in view.heads}
    not_down = Counter(card[0] for card in pack(len(view.seats))) - Counter(
        laid.card[0] for laid in view.spread
    )
    with_others = not_down - Counter(card[0] for card in hand)
    fitting = Counter(rank for card in hand for rank in NEIGHBOURS[view.options.wrap][card])
    possible = [rank for rank in LADDER if with_others[rank] or rank in heads]
    helpful = sorted(
        (rank for rank in possible if fitting[rank]), key=lambda rank: (rank in heads, -fitting[rank])
    )
    to_helpers = "" if scene.seat != view.turn.seat else "go" if is_asked_to_wait(scene.talk) else "wait"
    return Phrases(
        tuple(helpful),
        tuple(rank for rank in possible if rank not in helpful),
        tuple(dict.fromkeys(card[0] for card in hand)),
        to_helpers,
    )


def open_wishes(scene: Scene[View]) -> dict[str, Seat]:
    """By rank, another player who wants a head that is not there."""
    heads = {head.card[0] for head in scene.view.heads}
    wishes = (each for each in scene.talk if each.say == "want" and each.seat != scene.seat)
    return {each.rank: each.seat for each in wishes if each.rank and each.rank not in heads}


def marks_of(scene: Scene[View], seat: Seat) -> tuple[tuple[str, str], ...]:
    """What the seat wants and has: each as its kind and its rank."""
    return tuple((each.say, each.rank) for each in scene.talk if each.seat == seat and each.rank)
