"""What a game can tell tournaments, among the `extras` of its kit."""

from collections.abc import Callable
from typing import NamedTuple

from app.web.game_kit import GameKit
from engine.match import Match
from engine.options import Preset


class TournamentRules(NamedTuple):
    preset: Preset  # which an organiser is offered first
    # What each seat can expect from the part of a match that is in play, and is not in its score yet.
    unscored: Callable[[Match], int] = lambda _: 0


def presets_of(kit: GameKit) -> list[Preset]:
    own = kit.extra(TournamentRules)
    return [own.preset, *kit.game.presets] if own else list(kit.game.presets)


def unscored_in(kit: GameKit, match: Match | None) -> int:
    own = kit.extra(TournamentRules)
    return own.unscored(match) if own and match else 0
