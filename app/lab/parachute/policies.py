"""Attitudes to courtesy, each the easy bot at heart. None of them looks at the points."""

from app.lab.policies import Policy, avoiding
from engine.bots import bot_for
from engine.entries import Move
from engine.parachute.moves import Ask, Assist, Lay
from engine.sight import Bot

EASY = bot_for("parachute", "easy")


def _never(kind: type[Move]) -> Bot:
    return avoiding(lambda sight, move: isinstance(move, kind), EASY)


POLICIES = {
    "helper": Policy("lays all that it can, then asks, and always helps", EASY),
    "refuser": Policy("never helps", _never(Assist)),
    "holder": Policy("asks and helps, but lays in its own turn only when the rules force it", _never(Lay)),
    "loner": Policy("helps, but never asks", _never(Ask)),
}
