"""The size of each uploaded record, for the site's quota."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("matches", sa.Column("upload_bytes", sa.Integer))
    op.execute(
        "UPDATE matches SET upload_bytes = 1000 + ("
        "SELECT coalesce(sum(length(entry) + 30), 0) FROM entries WHERE match_id = matches.id"
        ") WHERE room_id IS NULL"
    )
    op.create_index("ix_matches_upload_bytes", "matches", ["upload_bytes"])
