"""A review of Parachute, in words and on the table."""

from collections import Counter
from collections.abc import Sequence
from math import exp

from app.features.replays.kit import Drawn
from app.games.parachute.offers import with_ids
from app.web.language.words import _, counted, number, sentences
from engine.entries import Json
from engine.parachute.ranks import fitting
from engine.parachute.scoring import FULL_SCORE, holding_cost
from engine.parachute.state import pack
from engine.parachute.view import View
from engine.review import Review


def verdict(review: Review, view: View, names: Sequence[str]) -> str:
    if not view.rounds:
        return _("No round was finished, so there is no score to explain.")
    most, made = FULL_SCORE * len(view.rounds), sum(score.base for score in view.rounds)
    # Choices overlap: a point that one of them would have kept cannot be kept again by the next.
    missed, paid = most - made, sum(sum(score.paid) for score in view.rounds)
    # What players paid for holding back is among what their choices lost, but is no part of the base.
    lost = max(0, sum(seat.lost for seat in review.seats) - paid)
    within_reach = round(missed * (1 - exp(-lost / missed))) if missed else 0
    scored = _("The table kept %(points)s of %(most)s points.", points=number(made), most=number(most))
    extra = (
        _("Points for helping are counted apart.") if any(any(each.courtesy) for each in view.rounds) else ""
    )
    if holding_cost(view.options):
        held = counted(
            "Holding cards back cost the players %(num)s point in all.",
            "Holding cards back cost the players %(num)s points in all.",
            paid,
        )
        extra = sentences(extra, held)
    if not within_reach:
        return sentences(scored, _("The bot sees no way to have kept more: the rest was the cards."), extra)
    explained = _(
        "Other choices might have kept about %(play)s more, and the cards took the other %(cards)s.",
        play=number(within_reach),
        cards=number(missed - within_reach),
    )
    return sentences(scored, explained, extra)


def draw(move: Json, view: View) -> Drawn:
    hand, places = with_ids(view.seats[move["seat"]].hand or ()), [head.place for head in view.heads]
    played = with_ids(tuple(move.get("cards") or ([move["card"]] if "card" in move else ())))
    return Drawn(
        far=[head.card for head in view.heads],
        near=[card for _id, card in hand],
        picks=[index for index, held in enumerate(hand) if held in played],
        target=places.index(move["on"]) if "on" in move else None,
    )


def cost(lost: float) -> str:
    return counted("%(num)s point", "%(num)s points", max(1, round(lost)))


def reason(played: Json, better: Json, view: View) -> str:
    """In the lessons' words."""
    match better["move"]:
        case "ask":
            return _("Someone might have helped, had they been asked first.")
        case "reserve" if played["move"] != "reserve":
            return _("In a jam only the reserve helps, and waiting costs laps.")
        case "end_turn":
            return _("Keeping that card leaves a head for the others.") if played["move"] == "lay" else ""
        case "lay" if len(better["cards"]) > len(played.get("cards", [None])):
            return _("A fork was there to be made: more heads give more places to play.")
        case "lay" if played["move"] in ("end_turn", "ask"):
            return _("A card still fitted, and every lap costs points.")
    return _by_what_follows(played, better, view)


def _by_what_follows(played: Json, better: Json, view: View) -> str:
    (own, others), (better_own, better_others) = (_fitting_after(move, view) for move in (played, better))
    if better_own > own and better["move"] != "assist":
        return _("More of your own cards would have fitted afterwards.")
    return _("It leaves heads that more of the cards to come can go on.") if better_others > others else ""


def _fitting_after(move: Json, view: View) -> tuple[int, int]:
    """How many of its player's cards, and how many of the rest that are not down, would fit a head."""
    cards = move.get("cards") or ([move["card"]] if "card" in move else [])
    heads = [*cards, *(head.card for head in view.heads if head.place != move.get("on"))]
    hand = Counter(view.seats[move["seat"]].hand or ())
    rest = Counter(pack(len(view.seats))) - hand - Counter(laid.card for laid in view.spread)
    own, others = (
        len(fitting(tuple(each.elements()), heads, view.options.wrap))
        for each in (hand - Counter(cards), rest)
    )
    return own, others
