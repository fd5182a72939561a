"""Open lobbies, cheers, and rooms that the site makes for a purpose of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("wants_players", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rooms", sa.Column("cheers", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("rooms", sa.Column("purpose", sa.String))
    op.create_index("ix_rooms_purpose", "rooms", ["purpose"])
