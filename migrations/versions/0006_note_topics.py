"""A room's news as a topic and its facts. Notes that are already here keep their sentences."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("notes", sa.Column("topic", sa.String))
    op.add_column("notes", sa.Column("facts", sa.JSON, nullable=False, server_default="{}"))
