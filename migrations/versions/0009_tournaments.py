"""Tournaments: each one, who may act in it, and its tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_required(id=sa.String, version=sa.Integer, game=sa.String, options=sa.JSON, title=sa.String),
        *_required(rounds=sa.Integer, round=sa.Integer, take_backs=sa.Boolean, out_of_pairs=sa.Boolean),
        *_required(entrants=sa.JSON, byes=sa.JSON, claims=sa.JSON, restored=sa.JSON, changed_at=sa.Double),
        sa.Column("move_seconds", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
    )
    op.create_table(
        "tournament_passes",
        *_required(tournament_id=sa.String, secret_hash=sa.String, holder=sa.Integer),
        sa.Column("expires_at", sa.Double),
        sa.PrimaryKeyConstraint("tournament_id", "secret_hash", "holder", name="pk_tournament_passes"),
        _part_of("tournament_passes", "tournament_id", "tournaments"),
    )
    op.create_index("ix_tournament_passes_secret_hash", "tournament_passes", ["secret_hash"])
    op.create_table(
        "tournament_tables",
        *_required(room_id=sa.String, tournament_id=sa.String, round=sa.Integer, number=sa.Integer),
        *_required(entrants=sa.JSON),
        sa.PrimaryKeyConstraint("room_id", name="pk_tournament_tables"),
        _part_of("tournament_tables", "room_id", "rooms"),
        _part_of("tournament_tables", "tournament_id", "tournaments"),
    )
    order = ["tournament_id", "round", "number"]
    op.create_index("ix_tournament_tables_order", "tournament_tables", order, unique=True)
