"""Listing a player's lab runs, each with the sentence that its result opens with."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("lab_runs", sa.Column("headline", sa.String))
    op.create_index("ix_lab_runs_owner", "lab_runs", ["owner", "created_at"])
