"""The site's push key, browsers' subscriptions, and the notifications that are yet to be sent."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def _text(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def _of_a_room(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name=f"fk_{table}_room_id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "push_keys", *_text("name", "private_key"), sa.PrimaryKeyConstraint("name", name="pk_push_keys")
    )
    op.create_table(
        "subscriptions",
        *_text("id", "player", "device", "endpoint", "origin", "p256dh", "auth", "language", "site"),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
    )
    op.create_table(
        "outbox",
        *_text("room_id", "subscription", "occasion", "about"),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "subscription", "occasion", "about", name="pk_outbox"),
        _of_a_room("outbox"),
    )
    op.create_table(
        "reminders",
        *_text("room_id"),
        sa.Column("member", sa.Integer, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "member", "sent_at", name="pk_reminders"),
        _of_a_room("reminders"),
    )
    for table, column in (
        ("subscriptions", "player"),
        ("subscriptions", "device"),
        ("outbox", "subscription"),
        ("outbox", "due_at"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
