"""Play-tests with people: each one, its tables, and the players' answers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [parent], f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "play_tests",
        *_required(id=sa.String, owner=sa.String, game=sa.String, question=sa.String, rule_sets=sa.JSON),
        *_required(created_at=sa.Double, closed=sa.Boolean),
        sa.PrimaryKeyConstraint("id", name="pk_play_tests"),
    )
    op.create_index("ix_play_tests_owner", "play_tests", ["owner"])
    op.create_table(
        "play_test_tables",
        *_required(room_id=sa.String, test_id=sa.String, number=sa.Integer, side=sa.Integer),
        *_required(created_at=sa.Double),
        sa.Column("measured", sa.JSON),
        sa.PrimaryKeyConstraint("room_id", name="pk_play_test_tables"),
        _part_of("play_test_tables", "room_id", "rooms.id"),
        _part_of("play_test_tables", "test_id", "play_tests.id"),
    )
    op.create_index("ix_play_test_tables_order", "play_test_tables", ["test_id", "number"], unique=True)
    op.create_table(
        "play_test_answers",
        *_required(room_id=sa.String, member=sa.Integer, rating=sa.Integer, line=sa.String),
        sa.PrimaryKeyConstraint("room_id", "member", name="pk_play_test_answers"),
        _part_of("play_test_answers", "room_id", "play_test_tables.room_id"),
    )
