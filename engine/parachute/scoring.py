"""What a round is worth."""

from functools import lru_cache

from engine.game import Result, leaders
from engine.parachute.options import Options
from engine.parachute.state import RoundScore, State

FULL_SCORE = 100
RESERVE_COST = 10


def base_score(options: Options, ticks: int, reserves: int) -> int:
    """The points that every player gains from a round."""
    return max(0, FULL_SCORE - options.tick_cost * (ticks - 1) - RESERVE_COST * reserves)


def ticks_after(options: Options, turns: int, players: int) -> int:
    return turns if options.clock == "turn" else (turns + players - 1) // players


def ticks(state: State) -> int:
    return ticks_after(state.options, state.turn.number, state.players)


def current_base(state: State) -> int:
    return base_score(state.options, ticks(state), state.reserves)


def courtesy(state: State) -> tuple[int, ...]:
    """Each seat's points from this round's assists."""
    options = state.options
    if options.scoring == "shared":
        return (options.helper_points * sum(state.given),) * state.players
    return _points_for_assists(options.helper_points, options.asker_points, state.given, state.received)


@lru_cache(maxsize=256)  # every view asks, and few moves change the answer
def _points_for_assists(
    helper_points: int, asker_points: int, given: tuple[int, ...], received: tuple[int, ...]
) -> tuple[int, ...]:
    return tuple(helper_points * gave + asker_points * got for gave, got in zip(given, received, strict=True))


def holding_cost(options: Options) -> int:
    """What each fitting card that is kept back costs. A table with one score pays nothing."""
    return options.holding_cost if options.scoring == "courtesy" else 0


def round_score(state: State, crashed: bool) -> RoundScore:
    base, points = 0 if crashed else current_base(state), courtesy(state)
    cost = holding_cost(state.options)
    paid = tuple(min(cost * held, base + own) for held, own in zip(state.held, points, strict=True))
    return RoundScore(
        base, ticks(state), state.reserves, crashed, state.given, state.received, points, state.held, paid
    )


@lru_cache(maxsize=4096)  # every view of a match adds up its finished rounds
def gains(score: RoundScore) -> tuple[int, ...]:
    """What a finished round added to each seat's total."""
    return tuple(score.base + points - paid for points, paid in zip(score.courtesy, score.paid, strict=True))


def scores(state: State) -> tuple[int, ...]:
    """Without what this round's held cards will cost, which would tell the table of them."""
    return tuple(map(sum, zip(courtesy(state), *map(gains, state.rounds), strict=True)))


def result(state: State) -> Result:
    totals = scores(state)
    finished = state.phase == "finished"
    return Result(finished, totals, leaders(totals) if finished else ())
