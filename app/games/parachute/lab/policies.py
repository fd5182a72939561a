"""Attitudes to courtesy, each the easy bot at heart. None of them looks at the points."""

from app.lab.policies import Policy, never
from engine.bots import bot_for
from engine.parachute.moves import Ask, Assist, Lay

EASY = bot_for("parachute", "easy")

POLICIES = {
    "helper": Policy("lays all that it can, then asks, and always helps", EASY),
    "refuser": Policy("never helps", never(Assist, EASY)),
    "holder": Policy(
        "asks and helps, but lays in its own turn only when the rules force it", never(Lay, EASY)
    ),
    "loner": Policy("helps, but never asks", never(Ask, EASY)),
}
