"""Rooms that are played over days, and rooms that start by themselves."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for name in ("starts_with", "move_days"):
        op.add_column("rooms", sa.Column(name, sa.Integer))
    op.add_column("rooms", sa.Column("waits_for", sa.JSON, nullable=False, server_default="[]"))
    for name in ("waiting_since", "deadline", "due_at"):
        op.add_column("rooms", sa.Column(name, sa.Double))
    op.create_index("ix_rooms_due_at", "rooms", ["due_at"])
    for name in ("move_seconds", "wants_players"):
        op.create_index(f"ix_rooms_{name}", "rooms", [name, "status"])
    op.add_column("members", sa.Column("keep", sa.String, nullable=False, server_default=""))
    for name in ("missed", "moved_at"):
        op.add_column("members", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
