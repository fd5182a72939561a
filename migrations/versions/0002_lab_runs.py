"""The lab's runs and their results."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "lab_runs",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("order_form", sa.JSON, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("planned", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("result", sa.JSON, nullable=False),
        sa.Column("plots", sa.JSON, nullable=False),
        sa.Column("records", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lab_runs"),
    )
    op.create_index("ix_lab_runs_status", "lab_runs", ["status"])
