"""A view of Parachute as text."""

from engine.parachute.view import View


def picture(view: View) -> str:
    turn = view.turn
    news = [f"player_{turn.seat}'s turn", *["help asked"] * turn.asked, *["jammed"] * view.jammed]
    lines = [
        f"Round {view.round} of {view.options.rounds}: {'finished' if view.finished else ', '.join(news)}",
        f"Base {view.base}, pile {view.pile_size}, heads {' '.join(head.card for head in view.heads)}",
    ]
    for seat, each in enumerate(view.seats):
        cards = ["??"] * each.hand_size if each.hand is None else each.hand
        lines.append(f"player_{seat}  score {each.score:<4}  {' '.join(cards)}".rstrip())
    return "\n".join(lines)
