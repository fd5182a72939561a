"""Players across rooms: their devices, their results, the daily deal, and reviews.

Every match that is already over is entered in the histories of those who hold its seats.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_LEVELS = ["random", "easy", "normal", "hard"]
_MATCHES_AT_ONCE = 500
_ENDED = sa.text(
    "SELECT id, room_id, game, options, members, ending, scores, winners, started_at FROM matches "
    "WHERE id > :after AND room_id IS NOT NULL AND ending IS NOT NULL ORDER BY id LIMIT :most"
).columns(options=sa.JSON, members=sa.JSON, scores=sa.JSON, winners=sa.JSON)
_HOLDERS = sa.text(
    "SELECT members.room_id, members.id, bot, secret_hash FROM members LEFT JOIN grants "
    "ON grants.room_id = members.room_id AND grants.member = members.id AND expires_at IS NULL "
    "WHERE members.room_id IN :rooms"
).bindparams(sa.bindparam("rooms", expanding=True))


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False)


def _of_a_match(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["match_id"], ["matches.id"], f"fk_{table}_match_id", ondelete="CASCADE")


def upgrade() -> None:
    for table, column in (("rooms", "occasion"), ("matches", "purpose"), ("matches", "occasion")):
        op.add_column(table, sa.Column(column, sa.String))
    op.add_column("rooms", sa.Column("table_size", sa.Integer))
    op.add_column("grants", sa.Column("in_play", sa.Boolean, nullable=False, server_default=sa.true()))
    op.execute(
        "UPDATE grants SET in_play = false WHERE room_id IN (SELECT id FROM rooms WHERE status = 'finished')"
    )
    op.create_index("ix_grants_in_play", "grants", ["secret_hash", "in_play"])
    op.drop_index("ix_grants_secret_hash", "grants")
    op.create_table(
        "devices",
        _text("secret_hash"),
        _text("player"),
        sa.Column("linked_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("secret_hash", name="pk_devices"),
    )
    op.create_index("ix_devices_player", "devices", ["player"])
    op.create_table(
        "link_offers",
        _text("maker"),
        _text("code_hash"),
        sa.Column("taker", sa.String),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("maker", name="pk_link_offers"),
    )
    op.create_table(
        "secrets", _text("name"), _text("value"), sa.PrimaryKeyConstraint("name", name="pk_secrets")
    )
    op.create_table(
        "daily_tries",
        *map(_text, ("room_id", "player", "game", "day")),
        sa.Column("score", sa.Integer),
        sa.PrimaryKeyConstraint("room_id", name="pk_daily_tries"),
    )
    op.create_index("ix_daily_tries_player", "daily_tries", ["player", "game", "day"])
    op.create_index("ix_daily_tries_game", "daily_tries", ["game", "day", "score"])
    op.create_table(
        "reviews",
        _text("match_id"),
        sa.Column("review", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("match_id", name="pk_reviews"),
        _of_a_match("reviews"),
    )
    results = op.create_table(
        "results",
        _text("match_id"),
        sa.Column("seat", sa.Integer, nullable=False),
        _text("player"),
        sa.Column("ended_at", sa.Double, nullable=False),
        *map(_text, ("rules", "against", "outcome")),
        sa.Column("score", sa.Integer),
        sa.PrimaryKeyConstraint("match_id", "seat", "player", name="pk_results"),
        _of_a_match("results"),
    )
    after = ""
    while matches := op.get_bind().execute(_ENDED, {"after": after, "most": _MATCHES_AT_ONCE}).all():
        op.bulk_insert(results, list(_results_of(matches)))
        after = matches[-1].id
    op.create_index("ix_results_history", "results", ["player", "ended_at", "match_id", "seat"])
    op.create_index("ix_results_record", "results", ["player", "rules", "against", "outcome", "score"])


def _results_of(matches: Any) -> Iterator[dict[str, Any]]:
    tokens, levels = defaultdict[tuple[str, int], list[str]](list), {}
    rooms = list({match.room_id for match in matches})
    for room_id, member, bot, token in op.get_bind().execute(_HOLDERS, {"rooms": rooms}):
        levels[room_id, member] = bot
        tokens[room_id, member] += [token] if token else []
    for match in matches:
        rules = json.dumps([match.game, len(match.members), match.options], sort_keys=True)
        for seat, member in enumerate(match.members):
            others = [levels.get((match.room_id, each)) for each in match.members if each != member]
            outcome = "won" if seat in match.winners else "lost"
            outcome = "drawn" if len(match.winners) == len(match.members) else outcome
            for token in tokens[match.room_id, member]:
                yield {
                    "match_id": match.id,
                    "seat": seat,
                    "player": token,
                    "ended_at": match.started_at,
                    "rules": rules,
                    "against": _LEVELS[max(_LEVELS.index(str(each)) for each in others)]
                    if all(others)
                    else "",
                    "outcome": "uncounted" if match.ending == "abandoned" else outcome,
                    "score": match.scores[seat] if match.ending == "played" else None,
                }
