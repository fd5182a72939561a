"""One match between bots, from a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.bots import at_random
from engine.entries import Move, Seat
from engine.game import AnyGame
from engine.match import Match
from engine.sight import Bot, sight_of


def play_match(game: AnyGame, options: Any, bots: Sequence[Bot], seed: int | str) -> Match:
    """Chance and each seat draw from streams of their own, so a seed deals the same whoever plays."""
    match = Match(game, options, len(bots))
    chance = Random(f"{seed}/chance")
    streams = [Random(f"{seed}/seat {seat}") for seat in range(len(bots))]

    def move_of(seat: Seat) -> Move | None:
        legal = game.legal_moves(match.state, seat)
        if not legal:
            return None
        if bots[seat] is at_random:  # it never looks, so it is spared the cost of a view
            return streams[seat].choice(legal)
        return bots[seat](sight_of(match, seat), streams[seat])

    while True:
        if awaited := game.awaited(match.state):
            move = move_of(awaited[0])
            assert move is not None, "A seat that is awaited cannot pass."
            match.apply(move)
            # An open request goes round after each move, since a new head may let someone help.
            for seat in game.invited(match.state):
                if seat in game.invited(match.state) and (move := move_of(seat)):
                    match.apply(move)
        elif entry := game.chance(match.state, chance):
            match.apply(entry)
        else:
            return match
