"""What a round is worth."""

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
    return tuple(
        options.helper_points * given + options.asker_points * received
        for given, received in zip(state.given, state.received, strict=True)
    )


def round_score(state: State, crashed: bool) -> RoundScore:
    base = 0 if crashed else current_base(state)
    return RoundScore(
        base, ticks(state), state.reserves, crashed, state.given, state.received, courtesy(state)
    )


def scores(state: State) -> tuple[int, ...]:
    bases = sum(finished.base for finished in state.rounds)
    courtesies = (finished.courtesy for finished in state.rounds)
    return tuple(bases + sum(points) for points in zip(courtesy(state), *courtesies, strict=True))


def result(state: State) -> Result:
    totals = scores(state)
    finished = state.phase == "finished"
    return Result(finished, totals, leaders(totals) if finished else ())
