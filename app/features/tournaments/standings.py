"""Points, and the order that they give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, permutations
from typing import NamedTuple, TypeAlias

from app.features.tournaments.values import EntrantId, Table, Tournament

WIN, DRAW = 1, 0.5
Rulings: TypeAlias = Mapping[str, Sequence[float]]  # by room


class Standing(NamedTuple):
    place: int | None  # from 1, shared by those who are level in everything; None if out of the running
    entrant: EntrantId
    name: str
    points: float
    tie_break: float  # Sonneborn-Berger: the points of those beaten, and half of those drawn with
    played: int  # tables and byes, finished or not
    has_gone: bool


def standings_of(tournament: Tournament, is_duel: bool) -> list[Standing]:
    gains = defaultdict[EntrantId, list[float]](list)
    for (entrant, _), gain in _byes(tournament).items():
        gains[entrant].append(gain)
    rulings = dict(tournament.rulings)
    earned = [dict(_earned(table, rulings, is_duel)) for table in tournament.tables]
    for entrant, gain in chain.from_iterable(each.items() for each in earned):
        gains[entrant].append(gain)
    points = [sum(gains[entrant]) for entrant in range(len(tournament.entrants))]
    tie_breaks: list[float] = [0] * len(points)
    for at_table in earned if is_duel else ():
        for entrant, rival in permutations(at_table):
            tie_breaks[entrant] += at_table[entrant] * points[rival]
    is_out = [each.gone in ("removed", "double") for each in tournament.entrants]
    standings: list[Standing] = []
    for entrant in sorted(
        range(len(points)), key=lambda each: (is_out[each], -points[each], -tie_breaks[each])
    ):
        (name, gone, _), merit = tournament.entrants[entrant], (points[entrant], tie_breaks[entrant])
        is_level = standings and (standings[-1].points, standings[-1].tie_break) == merit
        place = None if is_out[entrant] else standings[-1].place if is_level else len(standings) + 1
        standings.append(Standing(place, entrant, name, *merit, len(gains[entrant]), gone is not None))
    return standings


def points_by_round(tournament: Tournament, is_duel: bool) -> dict[tuple[EntrantId, int], float]:
    """By entrant and round, for the byes and the tables that have ended."""
    ended, rulings = (table for table in tournament.tables if table.ending), dict(tournament.rulings)
    return _byes(tournament) | {
        (each, table.round): gain for table in ended for each, gain in _earned(table, rulings, is_duel)
    }


def _byes(tournament: Tournament) -> dict[tuple[EntrantId, int], float]:
    """By entrant and round. It is for someone who came to a table, or else was there and has missed none."""
    came, missed, ruled = set[EntrantId | None](), set[EntrantId | None](), dict(tournament.rulings)
    for table in (each for each in tournament.tables if each.ending):
        for seat, entrant in enumerate(table.entrants):
            (missed if seat in table.absent and table.room_id not in ruled else came).add(entrant)
    return {
        (bye.entrant, bye.round): WIN * (bye.entrant in came or not (bye.is_missed or bye.entrant in missed))
        for bye in tournament.byes
    }


def points_at(table: Table, rulings: Rulings, is_duel: bool) -> Sequence[float]:
    """By seat."""
    if not table.ending:
        return [0] * len(table.entrants)
    if table.room_id in rulings:
        return rulings[table.room_id]
    won = WIN if len(table.winners) == 1 else DRAW
    return [
        0 if seat in table.absent else score if not is_duel else won if seat in table.winners else 0
        for seat, score in enumerate(table.scores)
    ]


def _earned(table: Table, rulings: Rulings, is_duel: bool) -> Iterator[tuple[EntrantId, float]]:
    by_seat = zip(table.entrants, points_at(table, rulings, is_duel), strict=True)
    return ((entrant, points) for entrant, points in by_seat if entrant is not None)
