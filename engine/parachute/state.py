"""Where a match of Parachute stands."""

from typing import Literal, NamedTuple

from engine.cards import DECK, Card, Cards
from engine.entries import Seat
from engine.parachute.moves import Place
from engine.parachute.options import Options

HAND_SIZE = 5
WIDEST_FORK = 4
MOST_PLAYERS_FOR_ONE_DECK = 5


class Laid(NamedTuple):
    card: Card
    on: Place | None  # the centre and a reserve lie on nothing
    by: Seat | None = None  # nobody laid the centre


class Head(NamedTuple):
    place: Place
    card: Card


class Turn(NamedTuple):
    seat: Seat
    number: int  # in this round, from 1
    idle_before: int  # how many turns in a row were idle before this one
    idle: bool = True
    asked: bool = False
    helpers: tuple[Seat, ...] = ()


class RoundScore(NamedTuple):
    """How a finished round's points came about."""

    base: int
    ticks: int
    reserves: int
    crashed: bool
    given: tuple[int, ...]  # assists, by seat
    received: tuple[int, ...]
    courtesy: tuple[int, ...]  # the points from those assists
    held: tuple[int, ...] = ()  # fitting cards kept back, by seat; counted only where they cost points
    paid: tuple[int, ...] = ()  # for those cards


class State(NamedTuple):
    options: Options
    players: int
    phase: Literal["dealing", "playing", "finished"]
    rounds: tuple[RoundScore, ...]
    turns_begun: int  # in the whole match
    turn: Turn
    spread: tuple[Laid, ...]  # by place
    heads: tuple[Head, ...]  # left to right: a fork takes the position of the head that it covers
    hands: tuple[Cards, ...]  # each sorted
    pile: Cards
    jammed: bool
    reserves: int
    given: tuple[int, ...]
    received: tuple[int, ...]
    held: tuple[int, ...]  # fitting cards kept back in this round; each seat's own secret

    def with_play(
        self,
        turn: Turn,
        spread: tuple[Laid, ...],
        heads: tuple[Head, ...],
        hands: tuple[Cards, ...],
        pile: Cards,
        begun: int,
    ) -> "State":
        """`_replace` for the fields that nearly every move changes, in a third of the time."""
        options, players, phase, rounds, _, _, _, _, _, _, jammed, reserves, given, received, held = self
        return State(
            options, players, phase, rounds, begun, turn, spread, heads, hands, pile,
            jammed, reserves, given, received, held,
        )  # fmt: skip


def start(options: Options, players: int) -> State:
    nothing = (0,) * players
    return State(
        options=options,
        players=players,
        phase="dealing",
        rounds=(),
        turns_begun=0,
        turn=Turn(seat=0, number=1, idle_before=0),
        spread=(),
        heads=(),
        hands=((),) * players,
        pile=(),
        jammed=False,
        reserves=0,
        given=nothing,
        received=nothing,
        held=nothing,
    )


def pack(players: int) -> Cards:
    return DECK if players <= MOST_PLAYERS_FOR_ONE_DECK else DECK * 2
