"""The passcode's passes, the site's own values, redactions, and what the operator's page keeps."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def _table(table: str, key: str, /, **columns: Any) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=False, autoincrement=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint(*key.split(), name=f"pk_{table}"),
    )


def upgrade() -> None:
    text, whole, moment = sa.String, sa.Integer, sa.Double
    op.add_column("rooms", sa.Column("redactions", whole, nullable=False, server_default="0"))
    _table("passes", "device", device=text, handle=text, passcode=text)
    _table("site_values", "name", name=text, value=text)
    _table(
        "reports",
        "id",
        id=text,
        path=text,
        reason=text,
        exhibits=sa.JSON,
        may_be_deleted=sa.Boolean,
        made_at=moment,
    )
    _table("traces", "path author", path=text, author=text, address=text, noted_at=moment)
    _table("bars", "address", address=text, until=moment, text=text)
    _table(
        "operator_log",
        "id",
        id=text,
        done_at=moment,
        operator=text,
        act=text,
        path=text,
        text=text,
        detail=text,
    )
    _table("peaks", "hour", hour=whole, people=whole, tables=whole, lag_ms=whole, database_kb=whole)
    _table("faults", "id", id=text, logged_at=moment, line=text)
    for table, column in (
        ("matches", "started_at"),
        ("passes", "handle"),
        ("reports", "path"),
        ("traces", "noted_at"),
        ("operator_log", "done_at"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
