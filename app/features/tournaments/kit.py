"""What a game can tell tournaments, among the `extras` of its kit."""

from typing import NamedTuple

from app.web.game_kit import GameKit
from engine.options import Preset


class TournamentRules(NamedTuple):
    preset: Preset  # which an organiser is offered first


def presets_of(kit: GameKit) -> list[Preset]:
    own = kit.extra(TournamentRules)
    return [own.preset, *kit.game.presets] if own else list(kit.game.presets)
