"""Groups, with their members, rooms and seasons."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_PARENTS = {"group_id": "player_groups.id", "room_id": "rooms.id", "match_id": "matches.id"}


def _table(table: str, key: str, optional: str = "", /, **columns: Any) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=name in optional.split()) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint(*key.split(), name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint([name], [parent], name=f"fk_{table}_{name}", ondelete="CASCADE")
            for name, parent in _PARENTS.items()
            if name in columns
        ),
    )


def upgrade() -> None:
    text, whole, moment = sa.String, sa.Integer, sa.Double
    counts: dict[str, Any] = {"played": whole, "won": whole, "drawn": whole}
    _table(
        "player_groups",
        "id",
        "tournament from_match",
        id=text,
        title=text,
        key=text,
        owner=whole,
        season=whole,
        next_member=whole,
        rules=sa.JSON,
        tournament=text,
        from_match=text,
    )
    _table(
        "group_members",
        "group_id number",
        "player moved_at",
        group_id=text,
        number=whole,
        name=text,
        player=text,
        status=text,
        joined_at=moment,
        seen_at=moment,
        wants_telling=sa.Boolean,
        moved_at=moment,
    )
    _table(
        "group_claims", "group_id player", group_id=text, player=text, member=whole, code=text, made_at=moment
    )
    _table(
        "group_rooms",
        "room_id",
        "challenged",
        room_id=text,
        group_id=text,
        is_open=sa.Boolean,
        challenged=whole,
        is_declined=sa.Boolean,
    )
    _table("group_matches", "match_id", match_id=text, group_id=text, ended_at=moment)
    in_a_season: dict[str, Any] = {"group_id": text, "season": whole, "game": text}
    _table(
        "group_standings", "group_id season game member", **in_a_season, member=whole, **counts, helped=whole
    )
    _table("group_rivalries", "group_id member rival", group_id=text, member=whole, rival=whole, **counts)
    _table(
        "group_team_bests",
        "group_id season game size",
        **in_a_season,
        size=whole,
        points=whole,
        names=sa.JSON,
    )
    op.create_index("ix_player_groups_from_match", "player_groups", ["from_match"], unique=True)
    op.create_index("ix_group_members_player", "group_members", ["player"])
    op.create_index("ix_group_rooms_open", "group_rooms", ["group_id", "is_open"])
    op.create_index("ix_group_matches_latest", "group_matches", ["group_id", "ended_at"])
