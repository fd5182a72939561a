"""One match between bots, from a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.bots import at_random, bot_for
from engine.catalog import GAMES
from engine.entries import Entry, Move, Seat
from engine.game import AnyGame
from engine.match import Match
from engine.sight import Bot, Witness


def play_match(game: AnyGame, options: Any, bots: Sequence[Bot], seed: int | str) -> Match:
    """Chance and each seat draw from streams of their own, so a seed deals the same whoever plays.

    A request goes round from the asker's left until someone helps, and then the asker plays on. It goes
    round when it is made, and again whenever the asker would end the turn with the table changed.
    """
    return play_out(Match(game, options, len(bots)), bots, seed)


def play_out(match: Match, bots: Sequence[Bot], seed: int | str) -> Match:
    """The same, for a match that may have begun."""
    game, chance = match.game, Random(f"{seed}/chance")
    streams = [Random(f"{seed}/seat {seat}") for seat in range(len(bots))]
    witnesses = [Witness(match, seat) for seat in range(len(bots))]

    def move_of(seat: Seat) -> Move | None:
        if bots[seat] is at_random:  # it never looks, so it is spared the cost of a view
            legal = game.legal_moves(match.state, seat)
            return streams[seat].choice(legal) if legal else None
        sight = witnesses[seat].sight() if game.legal_moves(match.state, seat) else None
        return sight and bots[seat](sight, streams[seat])

    def anyone_steps_in(invited: Sequence[Seat]) -> bool:
        for seat in invited:
            if move := move_of(seat):
                match.apply(move)
                return True
        return False

    all_passed_at = 0
    while True:
        if awaited := game.awaited(match.state):
            move = move_of(awaited[0])
            assert move is not None, "A seat that is awaited cannot pass."
            if invited := game.invited(match.state):
                step = match.step(move)
                last_call = match.seq > all_passed_at and game.turn(step.state) != match.turn
                if not (last_call and anyone_steps_in(invited)):
                    match.advance(step)
            else:
                match.apply(move)
                if (invited := game.invited(match.state)) and not anyone_steps_in(invited):
                    all_passed_at = match.seq
        elif entry := game.chance(match.state, chance):
            match.apply(entry)
        else:
            return match


def play_deal(game_id: str, options: Any, players: int, deal: Entry, tries: int) -> list[Any]:
    """The last states of that many matches between `normal` bots, which all start with this deal."""
    bots = [bot_for(game_id, "normal")] * players
    matches = [Match(GAMES[game_id], options, players) for _ in range(tries)]
    for match in matches:
        match.apply(deal)
    return [play_out(match, bots, seed).state for seed, match in enumerate(matches)]
