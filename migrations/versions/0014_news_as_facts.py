"""The first release stored a room's news as English sentences, and signals as lists. Both become facts."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_MAKER = 1
_SENTENCES = {
    "abandoned": r"The host ended the match\.",
    "set_deal": r"These cards come from a replay\. Seat (?P<num>\d+) players to get the same hands\.",
    "forfeited": r"(?P<name>.+) left the match, and forfeits it\.",
    "timeout": r"(?P<name>.+) ran out of time, so the table moved for them\.",
    "asked_to_play": r"(?P<name>.+) would like to play\.",
    "handed_over": r"The host handed (?P<name>.+)'s seat to (?P<newcomer>.+)\.",
    "stand_in": r"A bot stands in for (?P<name>.+)\.",
    "removed": r"The host removed (?P<name>.+)\.",
    "back": r"(?P<name>.+) is back\.",
}
_SIGNAL = ("kind", "seat", "moment", "about")


def _fact(place: str, text: str) -> str | int:
    """A person is their name, or the id of one who had given none."""
    if number := re.fullmatch(r"(\d+)" if place == "num" else r"Guest (\d+)", text):
        return int(number[1])
    return text.strip("\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}")


def _as_facts(sentence: str) -> dict[str, Any] | None:
    for topic, pattern in _SENTENCES.items():
        if found := re.fullmatch(pattern, sentence):
            facts = {place: _fact(place, text) for place, text in found.groupdict().items()}
            if topic == "timeout":
                return {"kind": "timeout", "name": found["name"], "text": ""}
            return {
                "topic": topic,
                "facts": facts | {"host": _MAKER} if topic == "handed_over" else facts,
                "text": "",
            }
    return None


def upgrade() -> None:
    connection, tables = op.get_bind(), sa.MetaData()
    notes, rooms = (sa.Table(name, tables, autoload_with=connection) for name in ("notes", "rooms"))
    for note in connection.execute(
        notes.select().where(notes.c.kind == "news", notes.c.topic.is_(None))
    ).all():
        if values := _as_facts(note.text):
            connection.execute(
                notes.update().where(notes.c.room_id == note.room_id, notes.c.number == note.number), values
            )
    for room_id, signals in connection.execute(sa.select(rooms.c.id, rooms.c.signals)).all():
        if signals and isinstance(signals[0], list):
            named = [dict(zip(_SIGNAL, each, strict=True)) for each in signals]
            connection.execute(rooms.update().where(rooms.c.id == room_id), {"signals": named})
