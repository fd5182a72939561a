"""What a player's choices cost, judged by the hard bot's search from what that player had seen."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from engine.bots import rank_moves
from engine.catalog import BOTS
from engine.entries import Json, Move
from engine.game import AnyGame
from engine.match import Match
from engine.outlook import PLACES, OutlookReader
from engine.sight import Sight, sight_of

# One search names the better move, and these many others measure it, so that no lucky sample counts twice.
SECOND_OPINIONS = 3
STANDARD_ERRORS = 2


class Mistake(NamedTuple):
    at: int  # an index in the log
    better: Json
    lost: float


class SeatReview(NamedTuple):
    lost: float
    mistakes: list[Mistake]  # the costliest first


class Review(NamedTuple):
    outlook: list[float]  # after each entry
    seats: list[SeatReview]

    def to_json(self) -> Json:
        seats = [{"lost": lost, "mistakes": [each._asdict() for each in found]} for lost, found in self.seats]
        return {"outlook": self.outlook, "seats": seats}


def can_be_reviewed(game: AnyGame) -> bool:
    return BOTS[game.id].forecaster is not None and BOTS[game.id].pricing is not None


def review_from(written: Json) -> Review:
    seats = [
        SeatReview(seat["lost"], [Mistake(**each) for each in seat["mistakes"]]) for seat in written["seats"]
    ]
    return Review(written["outlook"], seats)


def review_of(outlook: Sequence[float], mistakes: Iterable[Mistake], players: int) -> Review:
    ordered = sorted(mistakes, key=lambda each: (-each.lost, each.at))
    by_seat = [[each for each in ordered if each.better["seat"] == seat] for seat in range(players)]
    seats = [SeatReview(round(sum((each.lost for each in found), 0.0), PLACES), found) for found in by_seat]
    return Review(list(outlook), seats)


def review_match(match: Match, seed: int = 0, effort: float = 1.0) -> Review:
    outlook = OutlookReader(match.game.id, match.options, match.players).outlooks(match.log)
    return review_of(list(outlook), _mistakes(match, seed, effort), match.players)


def _mistakes(whole: Match, seed: int, effort: float) -> Iterator[Mistake]:
    match = Match(whole.game, whole.options, whole.players)
    for at, entry in enumerate(whole.log):
        if isinstance(entry, Move) and (
            mistake := judge(whole.game.id, sight_of(match, entry.seat), entry, at, seed, effort)
        ):
            yield mistake
        match.apply(entry)


def judge(game_id: str, sight: Sight, played: Move, at: int, seed: int, effort: float) -> Mistake | None:
    if len(sight.legal) < 2:
        return None
    made = next(move for move in sight.legal if is_same_move(move, played))
    price = BOTS[game_id].pricing
    assert price is not None

    def search(number: int) -> dict[Move, float]:
        ranking = rank_moves(game_id, sight, Random(f"{seed}/{at}/{number}"), effort)
        return {move: value for move, value in ranking.moves if move}

    first = search(0)
    better = next(iter(first))
    if not price(sight, first[better] - first[made]):
        return None
    gaps = [values[better] - values[made] for values in map(search, range(1, SECOND_OPINIONS + 1))]
    if fmean(gaps) <= STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps)):
        return None
    lost = round(price(sight, fmean(gaps)), PLACES)
    return Mistake(at, better.to_json(), lost) if lost else None


def is_same_move(one: Move | None, other: Move | None) -> bool:
    """A move's cards or slots may be listed in any order."""
    return one is not None and other is not None and _unordered(one) == _unordered(other)


def _unordered(move: Move) -> Json:
    return {key: sorted(value) if isinstance(value, list) else value for key, value in move.to_json().items()}
