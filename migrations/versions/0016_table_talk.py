"""What has been said at a table, and still stands."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("talk", sa.JSON, nullable=False, server_default="[]"))
