"""What the chart counts. It is the score, unless a game's table shows who is ahead in some other way."""

from collections.abc import Callable
from typing import NamedTuple

from engine.battle_lines.state import State
from engine.match import Match


class Tally(NamedTuple):
    title: str
    counts: tuple[int, ...]  # by seat


def _score(match: Match) -> Tally:
    return Tally("Score", match.result.scores)


def _cards(match: Match) -> Tally:
    state: State = match.state
    if state.options.recycle == "off":
        return Tally("Cards won", match.result.scores)
    held = [len(side.deck) + len(side.pile) + sum(map(bool, side.line)) for side in state.sides]
    if state.fight and state.phase == "answering":
        held = [count + len(state.fight.cards_of(seat)) for seat, count in enumerate(held)]
    return Tally("Cards owned", tuple(held))


_TALLIES: dict[str, Callable[[Match], Tally]] = {"battle-lines": _cards}


def tally_of(match: Match) -> Tally:
    return _TALLIES.get(match.game.id, _score)(match)
