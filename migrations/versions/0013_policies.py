"""A room's policy in the place of its purpose, and matches that outlive their rooms.

Tournaments and play-tests keep what they need of a match themselves, since its room can now go first.
"""

import json
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_ARRANGED = {"host": "nobody", "seats_change": False, "rules_change": False}
_POLICIES: dict[str, dict[str, Any]] = {
    "tv": _ARRANGED | {"admits_people": False},
    "daily": _ARRANGED | {"may_forfeit": False},
    "tournament": _ARRANGED | {"runs_unattended": True, "expects_players": True},
    "retry": {"counts": False, "starts_midway": True, "lapses": True},
    "again": {"rules_change": False, "lapses": True},
    "test": {"rules_change": False},
}
_PREFIXES = {"tournament": "/t/", "test": "/p/"}


def _read(query: str, **types: Any) -> Sequence[Any]:
    return op.get_bind().execute(sa.text(query).columns(**types)).all()


def _update(name: str, key: str, rows: list[dict[str, Any]]) -> None:
    """Each row is found by its value `found_by`."""
    table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)
    if rows:
        op.get_bind().execute(table.update().where(table.c[key] == sa.bindparam("found_by")), rows)


def upgrade() -> None:
    for table in ("rooms", "matches"):
        op.add_column(table, sa.Column("kind", sa.String))
        op.add_column(table, sa.Column("policy", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("rooms", sa.Column("part_of", sa.String))
    _write_policies()
    op.drop_index("ix_rooms_purpose", "rooms")
    with op.batch_alter_table("rooms") as rooms:
        for column in ("purpose", "occasion", "table_size", "keeps_host"):
            rooms.drop_column(column)
    op.create_index("ix_rooms_kind", "rooms", ["kind"])
    with op.batch_alter_table("matches") as matches:
        matches.drop_column("purpose")
        matches.drop_column("occasion")
        matches.drop_constraint("fk_matches_room_id", type_="foreignkey")
    _keep_tables_results()
    _keep_groups_matches()
    op.add_column("daily_tries", sa.Column("ended_at", sa.Double))
    op.execute(
        "UPDATE daily_tries SET ended_at = coalesce((SELECT min(results.ended_at) FROM results "
        "JOIN matches ON matches.id = results.match_id WHERE matches.room_id = daily_tries.room_id), 0) "
        "WHERE score IS NOT NULL"
    )


def _write_policies() -> None:
    old = _read("SELECT * FROM rooms", deals=sa.JSON)
    tested = {room_id for (room_id,) in _read("SELECT room_id FROM play_test_tables")}
    # A room that was made from a daily deal has its cards, and now its secrecy too.
    secrets = {
        json.dumps(room.deals, sort_keys=True): {"keeper": "daily", "key": f"{room.game} {room.occasion}"}
        for room in old
        if room.purpose == "daily"
    }
    rows = []
    for room in old:
        kind = (
            "again"
            if room.table_size
            else None
            if room.purpose == "test" and room.id not in tested
            else room.purpose
        )
        policy: dict[str, Any] = {"host": "stays"} if room.keeps_host else {}
        policy |= _POLICIES.get(kind or "", {})
        policy |= {"table_size": room.table_size} if room.table_size else {}
        policy |= {"bots_seed": room.occasion} if kind == "daily" else {}
        if secret := secrets.get(json.dumps(room.deals, sort_keys=True)):
            policy |= {"secret": secret}
        part_of = _PREFIXES[kind] + room.occasion if kind in _PREFIXES else None
        rows.append({"found_by": room.id, "kind": kind, "policy": policy, "part_of": part_of})
    _update("rooms", "id", rows)
    of_rooms = {row["found_by"]: row for row in rows}
    _update(
        "matches",
        "id",
        [
            _of_match(match, of_rooms[match.room_id])
            for match in _read("SELECT id, room_id, purpose FROM matches WHERE room_id IS NOT NULL")
        ],
    )


def _of_match(match: Any, room: dict[str, Any]) -> dict[str, Any]:
    if match.purpose == "retry":  # its room may have become an ordinary one since
        return {"found_by": match.id, "kind": "retry", "policy": room["policy"] | _POLICIES["retry"]}
    return {"found_by": match.id, "kind": room["kind"], "policy": room["policy"]}


def _keep_tables_results() -> None:
    with op.batch_alter_table("tournament_tables") as tables:
        tables.drop_constraint("fk_tournament_tables_room_id", type_="foreignkey")
        tables.add_column(sa.Column("ending", sa.String))
        tables.add_column(sa.Column("scores", sa.JSON, nullable=False, server_default="[]"))
        tables.add_column(sa.Column("winners", sa.JSON, nullable=False, server_default="[]"))
    copied = (
        f"{column} = (SELECT {column} FROM matches WHERE matches.room_id = tournament_tables.room_id)"
        for column in ("ending", "scores", "winners")
    )
    op.execute(f"UPDATE tournament_tables SET {', '.join(copied)}")


def _keep_groups_matches() -> None:
    with op.batch_alter_table("play_test_tables") as groups:
        groups.drop_constraint("fk_play_test_tables_room_id", type_="foreignkey")
        groups.add_column(sa.Column("match_id", sa.String))
        groups.add_column(sa.Column("people", sa.Integer, nullable=False, server_default="0"))
        groups.create_foreign_key(
            "fk_play_test_tables_match_id", "matches", ["match_id"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_play_test_tables_match_id", "play_test_tables", ["match_id"])
    tested = "room_id IN (SELECT room_id FROM play_test_tables)"
    people = set(map(tuple, _read(f"SELECT room_id, id FROM members WHERE bot IS NULL AND {tested}")))
    firsts = {}
    played = (
        f"SELECT id, room_id, members FROM matches WHERE ending = 'played' AND {tested} ORDER BY number DESC"
    )
    for match in _read(played, members=sa.JSON):
        if count := sum((match.room_id, member) in people for member in match.members):
            firsts[match.room_id] = {"found_by": match.room_id, "match_id": match.id, "people": count}
    _update("play_test_tables", "room_id", list(firsts.values()))
