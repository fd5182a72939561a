"""Each player's finished matches. A match is entered in the transaction that ends it."""

import json
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, Double, Index, func, select, text, tuple_
from sqlmodel import Field, SQLModel

from app.store.rows import MATCHES
from app.store.tables import matches, table_of
from app.store.values import MatchHeading, Room
from engine.entries import Seat
from engine.sight import LEVELS

# A match that was abandoned, or tried again from the middle, is `uncounted`.
Outcome: TypeAlias = Literal["won", "lost", "drawn", "uncounted"]


class ResultRow(SQLModel, table=True):
    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_history", "player", "ended_at", "match_id", "seat"),
        Index("ix_results_record", "player", "rules", "against", "outcome", "score"),
    )

    match_id: str = Field(primary_key=True, foreign_key="matches.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    player: str = Field(primary_key=True)
    ended_at: float = Field(sa_type=Double)
    rules: str  # JSON: the game, the number of players and the options
    against: str  # the strongest bot's level, if all the others were bots
    outcome: str
    score: int | None  # if it could be a best


results = table_of(ResultRow)
ENTER = text(
    "INSERT INTO results (match_id, seat, player, ended_at, rules, against, outcome, score)"
    " VALUES (:match_id, :seat, coalesce((SELECT player FROM devices WHERE secret_hash = :token), :token),"
    " :ended_at, :rules, :against, :outcome, :score) ON CONFLICT DO NOTHING"
)


class Place(NamedTuple):
    """In a history."""

    ended_at: float
    match_id: str
    seat: Seat


class PastMatch(NamedTuple):
    place: Place
    room_id: str
    heading: MatchHeading
    outcome: Outcome


class Total(NamedTuple):
    """A player's matches that were alike in all but the score."""

    game: str
    players: int
    options: dict[str, Any]
    against: str
    outcome: Outcome
    matches: int
    best: int | None


def rows_of(room: Room, now: float) -> list[dict[str, Any]]:
    """What to `ENTER` for the match that has just ended."""
    match, levels = room.matches[-1], {member.id: member.bot for member in room.members}
    rules = json.dumps([match.game, len(match.members), match.options], sort_keys=True)
    rows = []
    for seat, member in enumerate(match.members):
        bots = [LEVELS.index(level) for each in match.members if each != member and (level := levels[each])]
        outcome = _outcome(match, seat)
        row = {
            "match_id": match.id,
            "seat": seat,
            "ended_at": now,
            "rules": rules,
            "against": LEVELS[max(bots)] if len(bots) == len(match.members) - 1 else "",
            "outcome": outcome,
            "score": match.scores[seat] if match.ending == "played" and outcome != "uncounted" else None,
        }
        holders = (each for each in room.grants if each.member == member and each.expires_at is None)
        rows += [{**row, "token": grant.secret_hash} for grant in holders]
    return rows


def _outcome(match: MatchHeading, seat: Seat) -> Outcome:
    if match.ending == "abandoned" or match.purpose == "retry":
        return "uncounted"
    return "drawn" if len(match.winners) == len(match.members) else "won" if seat in match.winners else "lost"


def history(connection: Connection, player: str, before: Place | None, most: int) -> list[PastMatch]:
    """The newest first."""
    order = [results.c[name] for name in Place._fields]
    query = MATCHES.select.add_columns(*order, results.c.outcome, matches.c.room_id).join_from(
        results, matches
    )
    query = query.where(results.c.player == player, *([tuple_(*order) < tuple(before)] if before else []))
    rows = connection.execute(query.order_by(*(each.desc() for each in order)).limit(most)).mappings()
    return [
        PastMatch(
            Place(*(row[name] for name in Place._fields)), row.room_id, MATCHES.from_row(row), row.outcome
        )
        for row in rows
    ]


def totals(connection: Connection, player: str) -> list[Total]:
    alike = (results.c.rules, results.c.against, results.c.outcome)
    query = select(*alike, func.count(), func.max(results.c.score)).where(results.c.player == player)
    return [Total(*json.loads(rules), *rest) for rules, *rest in connection.execute(query.group_by(*alike))]
