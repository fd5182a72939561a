"""What a seat may see of Parachute, built by listing it."""

from typing import NamedTuple

from engine.cards import Cards
from engine.entries import Seat
from engine.parachute import scoring
from engine.parachute.options import Options
from engine.parachute.state import Head, Laid, RoundScore, State, Turn


class SeatView(NamedTuple):
    hand: Cards | None  # None where it is hidden
    hand_size: int
    score: int
    given: int  # assists in this round
    received: int
    courtesy: int
    held: int | None = None  # fitting cards kept back in this round; None for other seats


class View(NamedTuple):
    options: Options
    finished: bool
    round: int  # from 1
    turn: Turn
    seats: tuple[SeatView, ...]
    spread: tuple[Laid, ...]
    heads: tuple[Head, ...]
    pile_size: int
    jammed: bool
    reserves: int
    ticks: int
    base: int
    rounds: tuple[RoundScore, ...]


def view(state: State, viewer: Seat | None, all_open: bool = False) -> View:
    hands_open = all_open or state.options.hands == "open"
    playing = state.phase == "playing"
    tallies = zip(scoring.scores(state), state.given, state.received, scoring.courtesy(state), strict=True)
    return View(
        options=state.options,
        finished=state.phase == "finished",
        round=len(state.rounds) + playing,
        turn=state.turn,
        seats=tuple(
            SeatView(
                hand if hands_open or seat == viewer else None,
                len(hand),
                *tally,
                state.held[seat] if all_open or seat == viewer else None,
            )
            for seat, (hand, tally) in enumerate(zip(state.hands, tallies, strict=True))
        ),
        spread=state.spread,
        heads=state.heads,
        pile_size=len(state.pile),
        jammed=state.jammed,
        reserves=state.reserves,
        ticks=scoring.ticks(state),
        base=scoring.current_base(state) if playing or not state.rounds else state.rounds[-1].base,
        rounds=state.rounds,
    )
