"""Bots for War: Battle Lines."""

from engine.battle_lines.bots import easy, hard, normal
from engine.battle_lines.bots.forecast import WinChance
from engine.battle_lines.bots.pricing import price
from engine.search.bot_set import BotSet

BOTS = BotSet(easy=easy.choose, normal=normal.choose, search=hard.rank, forecaster=WinChance, pricing=price)
