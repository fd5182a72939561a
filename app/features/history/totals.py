"""What a player's matches add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.features.history.queries import Total
from app.store.results import Outcome
from engine.catalog import GAMES
from engine.game import AnyGame
from engine.options import Value
from engine.sight import LEVELS

BESTS_SHOWN = 6


class Best(NamedTuple):
    game: AnyGame
    players: int
    options: Mapping[str, Value]
    score: int


class AgainstBots(NamedTuple):
    game: AnyGame
    level: str
    outcomes: Counter[Outcome]


class Totals(NamedTuple):
    matches: int
    wins: int
    bests: list[Best]  # under the rules that they play most
    against_bots: list[AgainstBots]


def totals_of(totals: Sequence[Total]) -> Totals:
    return Totals(
        matches=sum(each.matches for each in totals),
        wins=sum(each.matches for each in totals if each.outcome == "won"),
        bests=_bests(totals),
        against_bots=_against_bots(totals),
    )


def _bests(totals: Sequence[Total]) -> list[Best]:
    scores: defaultdict[tuple[str, int, tuple[tuple[str, Value], ...]], list[int]] = defaultdict(list)
    played = Counter[tuple[str, int, tuple[tuple[str, Value], ...]]]()
    for each in totals:
        if each.best is not None:
            rules = (each.game, each.players, tuple(each.options.items()))
            scores[rules].append(each.best)
            played[rules] += each.matches
    return [
        Best(GAMES[game], players, dict(options), max(scores[game, players, options]))
        for (game, players, options), _ in played.most_common(BESTS_SHOWN)
    ]


def _against_bots(totals: Sequence[Total]) -> list[AgainstBots]:
    """A table that shares one score has played with its bots, not against them."""
    outcomes: defaultdict[tuple[str, str], Counter[Outcome]] = defaultdict(Counter)
    for each in totals:
        if each.outcome != "uncounted" and not (each.outcome == "drawn" and each.players > 2):
            outcomes[each.game, each.against][each.outcome] += each.matches
    return [
        AgainstBots(game, level, outcomes[game.id, level])
        for game in GAMES.values()
        for level in LEVELS
        if (game.id, level) in outcomes
    ]
