"""Who was absent from a match, the order of a room's queue, and what an organiser has decided.

A match on a deal that its host set no longer counts.
"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_LISTS = (
    ("matches", "covered"),
    ("matches", "absent"),
    ("tournament_tables", "absent"),
    ("tournaments", "rulings"),
)


def upgrade() -> None:
    for table, column in _LISTS:
        op.add_column(table, sa.Column(column, sa.JSON, nullable=False, server_default="[]"))
    op.add_column("members", sa.Column("ticket", sa.Integer, nullable=False, server_default="0"))
    op.add_column("tournaments", sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tournament_players", sa.Column("seen_at", sa.Double, nullable=False, server_default="0"))
    _uncount_set_deals()


def _uncount_set_deals() -> None:
    connection, tables = op.get_bind(), sa.MetaData()
    rooms, matches, results = (
        sa.Table(name, tables, autoload_with=connection) for name in ("rooms", "matches", "results")
    )
    firsts = sa.select(matches.c.id, matches.c.kind, matches.c.policy).where(
        matches.c.room_id == rooms.c.id, matches.c.number == 1, sa.cast(rooms.c.deals, sa.Text) != "[]"
    )
    for match_id, kind, policy in connection.execute(firsts).all():
        if kind != "daily":
            connection.execute(
                matches.update().where(matches.c.id == match_id), {"policy": policy | {"counts": False}}
            )
            connection.execute(
                results.update().where(results.c.match_id == match_id),
                {"outcome": "uncounted", "score": None},
            )
