"""Attitudes to courtesy, each the easy bot at heart. None of them looks at the points."""

from app.features.lab.policies import Policy, avoiding, never
from engine.bots import bot_for
from engine.entries import Move
from engine.parachute.moves import Ask, Assist, Lay
from engine.sight import Sight

EASY = bot_for("parachute", "easy")
KEPT = 2


def _lays_its_last_cards(sight: Sight, move: Move) -> bool:
    return isinstance(move, Lay) and sight.view.seats[sight.seat].hand_size - len(move.cards) < KEPT


POLICIES = {
    "helper": Policy("lays all that it can, then asks, and always helps", EASY),
    "refuser": Policy("never helps", never(Assist, EASY)),
    "holder": Policy(
        "asks and helps, but lays in its own turn only when the rules force it", never(Lay, EASY)
    ),
    "loner": Policy("helps, but never asks", never(Ask, EASY)),
    "keeper": Policy(
        "asks and helps, but keeps its last two cards back in its own turn",
        avoiding(_lays_its_last_cards, EASY),
    ),
}
