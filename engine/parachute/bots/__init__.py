"""Bots for Parachute."""

from engine.parachute.bots import easy, hard, normal
from engine.parachute.bots.forecast import ExpectedBase
from engine.parachute.bots.pricing import price
from engine.parachute.bots.wishes import wish
from engine.search.bot_set import BotSet

BOTS = BotSet(
    easy=easy.choose,
    normal=normal.choose,
    search=hard.rank,
    forecaster=ExpectedBase,
    pricing=price,
    remark=wish,
)
