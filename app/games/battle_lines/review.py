"""A review of Battle Lines, in words and on the table."""

from collections.abc import Sequence

from app.features.replays.kit import Drawn
from app.web.language.words import _, number, sentences
from engine.battle_lines.fights import margin
from engine.battle_lines.view import SlotView, View
from engine.cards import VALUE
from engine.entries import Json
from engine.review import Review

# In chance of winning: a player who gave away no more than this played well.
SLIGHT = 0.1
LOWEST_HIGH_CARD = 9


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
    """In the lessons' words, and only from cards that its player could see."""
    match better["move"]:
        case "attack" if len(better["with"]) > 1:
            return _("Two low cards add up to one strong one.")
        case "attack":
            return _why_attack(played, better, view)
        case "spy":
            return _("Spying costs no turn, and tells you what is hidden.")
        case "arrange":
            return (
                _("Show your low cards, and keep the high ones hidden.")
                if _shows_less(played, better, view)
                else ""
            )
        case "ace":
            return _("This fight was worth your ace.")
    return _("Save your ace for a bigger fight.")


def _shows_less(played: Json, better: Json, view: View) -> bool:
    values = [VALUE[each.card] if each and each.card else 0 for each in view.sides[better["seat"]].line]
    return sum(values[slot] for slot in better["up"]) < sum(values[slot] for slot in played["up"])


def _sides(attack: Json, view: View) -> tuple[SlotView, SlotView]:
    own, other = (view.sides[seat].line for seat in (attack["seat"], 1 - attack["seat"]))
    attacker, target = own[attack["with"][0]], other[attack["at"]]
    assert attacker is not None
    assert target is not None
    return attacker, target


def _lead(attack: Json, view: View) -> int | None:
    """None unless it is a lone card against one that can be seen."""
    if attack.get("move") != "attack" or len(attack["with"]) > 1:
        return None
    attacker, target = _sides(attack, view)
    return margin(attacker.card, target.card, view.options) if attacker.card and target.card else None


def _why_attack(played: Json, better: Json, view: View) -> str:
    (attacker, _target), lead, played_lead = _sides(better, view), _lead(better, view), _lead(played, view)
    if lead is None:
        if played_lead is not None and played_lead < 0:
            return _("The attack was sure to lose. Against a hidden card there is a chance.")
        is_high = VALUE[attacker.card or ""] >= LOWEST_HIGH_CARD
        return (
            _("A high card beats most hidden cards.")
            if is_high
            else _("A low card costs little to risk on a hidden one.")
        )
    if lead == 0:
        return _("A tie starts a battle, for twice the cards.")
    if lead < 0:
        if attacker.up:
            return _("Give up a card that is showing: your rival would take it anyway.")
        return _("It gives up one fight, and keeps the other cards for later.")
    if view.sides[1 - better["seat"]].ace_in_hole:
        return _("The higher card takes both, unless your rival spends their ace.")
    if played_lead is not None and played_lead > 0:
        return _("It is a sure win, and keeps the other cards for later.")
    return _("It is a sure win: the higher card takes both.")
