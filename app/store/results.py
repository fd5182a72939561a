"""Who played each finished match, and so whose it is. It is entered in the transaction that ends it."""

import json
from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Double, Index, exists, insert, select
from sqlmodel import Field, SQLModel

from app.store.player_tables import players
from app.store.tables import matches, rooms, table_of
from app.store.values import MatchHeading, PlayerId, Room
from engine.entries import Seat
from engine.sight import LEVELS

# A match is `uncounted` if it was abandoned, if its policy says so, or for someone absent who did not lose.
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
ENTER = insert(results)

_OF_MATCH = results.c.match_id == matches.c.id
_IS_FORGOTTEN = exists().where(players.c.id == results.c.player, players.c.forgotten)
# Conditions on a row of `matches`.
HAS_PLAYERS = exists().where(_OF_MATCH)
IS_CLAIMED = exists().where(_OF_MATCH, ~_IS_FORGOTTEN)


def rows_of(room: Room, now: float) -> list[dict[str, Any]]:
    """What to `ENTER` for the match that has just ended."""
    match, known = room.matches[-1], {member.id: member for member in room.members}
    if match.policy.script:
        return []
    rules = json.dumps([match.game, len(match.members), match.options], sort_keys=True)
    rows = []
    for seat, member in enumerate(match.members):
        if (player := known[member].player) is None:
            continue
        bots = [LEVELS.index(level) for each in match.members if (level := known[each].bot)]
        outcome = _outcome(match, seat)
        could_be_best = match.ending == "played" and outcome != "uncounted" and seat not in match.absent
        row = {
            "match_id": match.id,
            "seat": seat,
            "player": player,
            "ended_at": now,
            "rules": rules,
            "against": LEVELS[max(bots)] if len(bots) == len(match.members) - 1 else "",
            "outcome": outcome,
            "score": match.scores[seat] if could_be_best else None,
        }
        rows.append(row)
    return rows


def _outcome(match: MatchHeading, seat: Seat) -> Outcome:
    if match.ending == "abandoned" or not match.policy.counts:
        return "uncounted"
    if seat not in match.winners:
        return "lost"
    if seat in match.absent:
        return "uncounted"
    return "drawn" if len(match.winners) == len(match.members) else "won"


def has_played(connection: Connection, player_ids: Collection[PlayerId]) -> bool:
    return bool(connection.scalar(select(exists().where(results.c.player.in_(player_ids)))))


def unclaimed_matches(connection: Connection, room_id: str) -> Sequence[str]:
    """The ids of the room's matches all of whose players have been forgotten."""
    query = select(matches.c.id).where(matches.c.room_id == room_id, HAS_PLAYERS, ~IS_CLAIMED)
    return connection.scalars(query).all()


def rooms_played_in(connection: Connection, player_ids: Collection[PlayerId]) -> Sequence[str]:
    """Those that still exist."""
    query = select(rooms.c.id).join(matches, matches.c.room_id == rooms.c.id).join(results)
    return connection.scalars(query.where(results.c.player.in_(player_ids)).distinct()).all()
