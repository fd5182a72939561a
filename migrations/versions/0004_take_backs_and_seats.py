"""A room's switches for take-backs and chat, who held a seat before, and who took it from them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("take_backs", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rooms", sa.Column("chat_off", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("unseated_by", sa.Integer))
    op.add_column("matches", sa.Column("handovers", sa.JSON, nullable=False, server_default="[]"))
