"""Rooms, who is in them, their matches and their chat."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _key(table: str, *columns: str) -> sa.PrimaryKeyConstraint:
    return sa.PrimaryKeyConstraint(*columns, name=f"pk_{table}")


def _belongs_to(parent: str, table: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "rooms",
        _required("id", sa.String),
        _required("version", sa.Integer),
        _required("game", sa.String),
        _required("options", sa.JSON),
        _required("status", sa.String),
        _required("match", sa.Integer),
        _required("listed", sa.Boolean),
        sa.Column("move_seconds", sa.Integer),
        _required("keeps_host", sa.Boolean),
        _required("deals", sa.JSON),
        _required("signals", sa.JSON),
        _required("changed_at", sa.Double),
        _key("rooms", "id"),
    )
    op.create_index("ix_rooms_listed", "rooms", ["listed", "status"])
    op.create_index("ix_rooms_status", "rooms", ["status", "match"])

    op.create_table(
        "members",
        _required("room_id", sa.String),
        _required("id", sa.Integer),
        _required("name", sa.String),
        sa.Column("seat", sa.Integer),
        _required("host", sa.Boolean),
        sa.Column("bot", sa.String),
        _required("stand_in", sa.Boolean),
        _required("waiting", sa.Boolean),
        _required("muted", sa.Boolean),
        _required("removed", sa.Boolean),
        _key("members", "room_id", "id"),
        _belongs_to("rooms", "members", "room_id"),
    )

    op.create_table(
        "grants",
        _required("room_id", sa.String),
        _required("secret_hash", sa.String),
        _required("member", sa.Integer),
        sa.Column("expires_at", sa.Double),
        _key("grants", "room_id", "secret_hash"),
        _belongs_to("rooms", "grants", "room_id"),
    )
    op.create_index("ix_grants_secret_hash", "grants", ["secret_hash"])

    op.create_table(
        "matches",
        _required("id", sa.String),
        sa.Column("room_id", sa.String),
        _required("number", sa.Integer),
        _required("game", sa.String),
        _required("options", sa.JSON),
        _required("players", sa.JSON),
        _required("members", sa.JSON),
        sa.Column("ending", sa.String),
        _required("scores", sa.JSON),
        _required("winners", sa.JSON),
        _required("started_at", sa.Double),
        _key("matches", "id"),
        _belongs_to("rooms", "matches", "room_id"),
    )
    op.create_index("ix_matches_room_id", "matches", ["room_id", "number"], unique=True)

    op.create_table(
        "entries",
        _required("match_id", sa.String),
        _required("seq", sa.Integer),
        _required("entry", sa.Text),
        _key("entries", "match_id", "seq"),
        _belongs_to("matches", "entries", "match_id"),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "notes",
        _required("room_id", sa.String),
        _required("number", sa.Integer),
        _required("match", sa.Integer),
        _required("seq", sa.Integer),
        _required("kind", sa.String),
        sa.Column("member", sa.Integer),
        _required("name", sa.String),
        _required("text", sa.String),
        _key("notes", "room_id", "number"),
        _belongs_to("rooms", "notes", "room_id"),
    )
