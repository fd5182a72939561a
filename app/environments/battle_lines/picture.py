"""A view of Battle Lines as text."""

from engine.battle_lines.state import SEATS
from engine.battle_lines.view import SlotView, View


def picture(view: View) -> str:
    actor = "" if view.actor is None else f" (player_{view.actor})"
    lines = [f"Hand {view.hand}: {view.phase}{actor}"]
    for seat, side in enumerate(view.sides):
        cards, ace = " ".join(map(_slot, side.line)), ", ace in the hole" * side.ace_in_hole
        lines.append(f"player_{seat}  {cards:<19}  deck {side.deck_size}, pile {side.pile_size}{ace}")
    if fight := view.fight:
        sides = " against ".join(" ".join(fight.cards_of(seat)) for seat in SEATS)
        taker = "nobody" if fight.winner is None else f"player_{fight.winner}"
        lines.append(f"Latest fight: {sides}, for {taker}")
    return "\n".join(lines)


def _slot(slot: SlotView | None) -> str:
    """A face-down card is in brackets."""
    if slot is None:
        return " -- "
    return f" {slot.card} " if slot.up else f"[{slot.card or '??'}]"
