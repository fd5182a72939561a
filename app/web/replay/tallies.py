"""What the chart counts: the score, or the part of it that shows who is ahead."""

from collections.abc import Callable
from typing import NamedTuple

from app.web.presenters.battle_lines.presenter import owned
from engine.match import Match
from engine.parachute.state import State


class Tally(NamedTuple):
    title: str
    counts: tuple[int, ...]  # by seat


def _score(match: Match) -> Tally:
    return Tally("Score", match.result.scores)


def _courtesy(match: Match) -> Tally:
    """With the base in them, all the lines would lie on top of one another."""
    state: State = match.state
    options = state.options
    if options.scoring == "shared" or not (options.helper_points or options.asker_points):
        return _score(match)
    base = sum(finished.base for finished in state.rounds)
    return Tally("Score above the base", tuple(score - base for score in match.result.scores))


def _cards(match: Match) -> Tally:
    if match.options.recycle == "off":
        return Tally("Cards won", match.result.scores)
    view = match.game.view(match.state, None)
    return Tally("Cards owned", (owned(view, 0), owned(view, 1)))


_TALLIES: dict[str, Callable[[Match], Tally]] = {"parachute": _courtesy, "battle-lines": _cards}


def tally_of(match: Match) -> Tally:
    return _TALLIES.get(match.game.id, _score)(match)
