"""A review of Battle Lines, in words and on the table."""

from collections.abc import Sequence

from app.features.replays.kit import Drawn
from app.web.language.words import _, number, sentences
from engine.battle_lines.fights import margin
from engine.battle_lines.view import View
from engine.entries import Json
from engine.review import Review

# In chance of winning: a player who gave away no more than this played well.
SLIGHT = 0.1


def verdict(review: Review, view: View, names: Sequence[str]) -> str:
    """The match moved from even to where it ended. What the choices do not account for was luck."""
    moved, lost = review.outlook[-1] - 0.5, [seat.lost for seat in review.seats]
    play = lost[1] - lost[0]
    luck = moved - play
    share = abs(play) / (abs(play) + abs(luck)) if play else 0
    split = _(
        "About %(cards)s of this match was the cards, and %(play)s the play.",
        cards=number(1 - round(share, 2), "0%"),
        play=number(round(share, 2), "0%"),
    )
    if abs(moved) < 0.5:  # a draw, or not played out
        return split
    winner, loser = (0, 1) if moved > 0 else (1, 0)
    if lost[loser] < lost[winner]:
        return sentences(split, _("%(name)s played better, and lost to the cards.", name=names[loser]))
    if lost[loser] <= SLIGHT:
        return sentences(split, _("%(name)s played well, and lost to the cards.", name=names[loser]))
    return sentences(split, _("%(name)s made the better choices.", name=names[winner]))


def draw(move: Json, view: View) -> Drawn:
    """Empty slots are drawn too, since the words count them."""
    near, far = (
        [posted.card if posted else "" for posted in view.sides[seat].line]
        for seat in (move["seat"], 1 - move["seat"])
    )
    return Drawn(far, near, move.get("with") or move.get("up") or (), move.get("at"))


def cost(lost: float) -> str:
    return number(max(lost, 0.01), "0%")


def reason(played: Json, better: Json, view: View) -> str:
    """Only for a lone card against one that its player could see."""
    if better["move"] != "attack" or len(better["with"]) > 1:
        return ""
    own, other = view.sides[better["seat"]].line, view.sides[1 - better["seat"]].line
    card, target = (each and each.card for each in (own[better["with"][0]], other[better["at"]]))
    if not card or not target or not (lead := margin(card, target, view.options)):
        return ""
    if lead > 0 and view.sides[1 - better["seat"]].ace_in_hole:
        return ""  # the rival may yet turn it
    if lead > 0:
        return (
            _("It is a sure win, and keeps the other cards for later.")
            if played.get("at") == better["at"]
            else _("It is a sure win.")
        )
    return _("It gives up one fight, and keeps the other cards for later.")
