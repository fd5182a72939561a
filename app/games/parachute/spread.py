"""The cards on the table: the canopy that they make, the heads, and the trains that lead to them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.web.table.scene import Scene
from app.web.table.words import Voice
from engine.cards import DECK, Card, Cards
from engine.entries import Seat
from engine.events import Event
from engine.parachute.events import Assisted, CardsLaid, ReservePulled
from engine.parachute.moves import Place
from engine.parachute.ranks import LADDER
from engine.parachute.state import Laid, pack
from engine.parachute.view import View


class Heads(NamedTuple):
    heads: tuple[tuple[Place, Card], ...]
    cords: str  # every card by place, each with the place that it lies on: "7H 8S:0 9D:1"
    newest: tuple[Place, ...]
    laid_by: tuple[Seat, str] | None  # with their name, if laying those was the latest move
    cheer: str
    pointers: tuple[tuple[Place | None, Seat, str], ...]  # who points at each, with their name


class Canopy(NamedTuple):
    """For each rank a gore, whose panels are the cards laid so far, each with whoever laid it."""

    gores: tuple[tuple[str, tuple[tuple[Card, Seat | None], ...]], ...]
    two_packs: bool


class Train(NamedTuple):
    """A run of cards, up to a fork or a head."""

    cards: Cards
    branches: tuple["Train", ...]


def heads(scene: Scene[View], voice: Voice) -> Heads:
    view = scene.view
    cords = " ".join(card if on is None else f"{card}:{on}" for card, on, _ in view.spread)
    events = [event for _, event in scene.recent]
    layer = laid_by(events)
    assisted = any(isinstance(event, Assisted) for event in events)
    return Heads(
        view.heads,
        cords,
        _newest(view.spread),
        None if layer is None else (layer, voice.names[layer]),
        f"+{view.options.helper_points}" if assisted else "",
        tuple((each.place, each.seat, voice.names[each.seat]) for each in scene.talk if each.say == "point"),
    )


def canopy(view: View) -> Canopy:
    gores: dict[str, list[tuple[Card, Seat | None]]] = {rank: [] for rank in LADDER}
    for card, _, by in view.spread:
        gores[card[0]].append((card, by))
    return Canopy(
        tuple((rank, tuple(panels)) for rank, panels in gores.items()), len(pack(len(view.seats))) > len(DECK)
    )


def laid_by(events: Sequence[Event]) -> Seat | None:
    return next(
        (each.seat for each in events if isinstance(each, CardsLaid | Assisted | ReservePulled)), None
    )


def _newest(spread: Sequence[Laid]) -> tuple[Place, ...]:
    if len(spread) <= 1:
        return ()
    if spread[-1].on is None:
        return (len(spread) - 1,)
    return tuple(place for place, laid in enumerate(spread) if laid.on == spread[-1].on)


def trains(spread: Sequence[Laid]) -> tuple[Train, ...]:
    """The centre's train, then one for each reserve."""
    lying_on: dict[Place | None, list[Place]] = defaultdict(list)
    for place, laid in enumerate(spread):
        lying_on[laid.on].append(place)

    def train(place: Place) -> Train:
        cards = [spread[place].card]
        while len(lying_on[place]) == 1:
            place = lying_on[place][0]
            cards.append(spread[place].card)
        return Train(tuple(cards), tuple(map(train, lying_on[place])))

    return tuple(map(train, lying_on[None]))
