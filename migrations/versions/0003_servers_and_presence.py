"""What several servers need to share a database: who is connected where, and word of each change."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# A notice is a room's id, with its new version if it has one. Deleting a room counts as a version.
_TRIGGERS = (
    """CREATE FUNCTION announce_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('cardtable', OLD.id || ' ' || coalesce(NEW.version, OLD.version + 1));
        RETURN NULL;
    END $$""",
    """CREATE TRIGGER announce AFTER UPDATE OF version OR DELETE ON rooms
        FOR EACH ROW EXECUTE FUNCTION announce_room()""",
    """CREATE FUNCTION announce_presence() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('cardtable', coalesce(NEW.room_id, OLD.room_id));
        RETURN NULL;
    END $$""",
    """CREATE TRIGGER announce AFTER INSERT OR DELETE ON presence
        FOR EACH ROW EXECUTE FUNCTION announce_presence()""",
)


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("beats", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.create_table(
        "presence",
        sa.Column("room_id", sa.String, nullable=False),
        sa.Column("server_id", sa.String, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("room_id", "server_id", name="pk_presence"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_presence_server_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_presence_server_id", "presence", ["server_id"])
    if op.get_bind().dialect.name == "postgresql":
        for statement in _TRIGGERS:
            op.execute(statement)
