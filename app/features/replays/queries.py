"""Saving uploaded records, and reviews."""

import base64
import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, text, update
from sqlalchemy.exc import IntegrityError

from app import clock
from app.features.replays.tables import reviews
from app.store.backends import backend_of
from app.store.rows import MATCHES
from app.store.tables import matches
from app.store.values import MatchHeading
from engine.entries import Json
from engine.plain import compact_json
from engine.record import Record

_ID_LENGTH = 20
# About what the database takes beside the entries' own text.
_BYTES_A_RECORD, _BYTES_AN_ENTRY = 1000, 30


class Upload(NamedTuple):
    """A record's rows, made before the write so that no move waits for the making."""

    heading: MatchHeading
    log: str  # a JSON list of the entries' texts
    size: int  # in bytes, once stored


def upload_of(record: Record, scores: tuple[int, ...] = ()) -> Upload:
    """For a legal record with storable names. Its id follows from its content: one record, one link."""
    digest = hashlib.sha256(json.dumps(record.to_json(), sort_keys=True).encode()).digest()
    match_id = base64.b32encode(digest).decode().lower()[:_ID_LENGTH]
    options = record.game.options.changed(record.options)
    # "Played" as far as its log goes: the replay itself finds the result, or that there is none.
    heading = MatchHeading(
        id=match_id,
        number=1,
        game=record.game.id,
        options=options,
        players=record.players,
        members=(),
        ending="played",
    )
    if cut := record.cut_short:
        heading = heading._replace(ending=cut.ending, scores=scores, winners=cut.winners)
    texts = [compact_json(entry) for entry in record.log]
    size = _BYTES_A_RECORD + sum(len(each) + _BYTES_AN_ENTRY for each in texts)
    return Upload(heading, json.dumps(texts), size)


def save_record(connection: Connection, record: Record) -> str:
    """Keep a finished record that the server itself made. Its replay is at `/m/{the id returned}`."""
    return save_upload(connection, upload_of(record))


def save_upload(connection: Connection, upload: Upload) -> str:
    heading, now = upload.heading, clock.latest_date()
    try:
        with connection.begin_nested():
            connection.execute(
                insert(matches),
                {"room_id": None, "started_at": now, "upload_bytes": upload.size, **MATCHES.to_row(heading)},
            )
    except IntegrityError:
        # It is here already, and is now kept for as long as a new one would be.
        connection.execute(update(matches).where(matches.c.id == heading.id).values(started_at=now))
    else:
        add_log = text(backend_of(connection.engine.url).add_log)
        connection.execute(add_log, {"match_id": heading.id, "log": upload.log})
    return heading.id


def delete_upload(connection: Connection, match_id: str) -> None:
    connection.execute(delete(matches).where(matches.c.id == match_id, matches.c.room_id.is_(None)))


def replace_name(connection: Connection, match_id: str, old: str, new: str) -> None:
    """In a match that has no room, through whose queue it would go."""
    for match in MATCHES.load(connection, matches.c.id == match_id):
        row = MATCHES.to_row(match.with_name_replaced(old, new))
        connection.execute(update(matches).where(matches.c.id == match_id).values(row))


def uploaded_bytes(connection: Connection) -> int:
    return connection.scalar(select(func.sum(matches.c.upload_bytes)).where(matches.c.upload_bytes > 0)) or 0


def load_review(connection: Connection, match_id: str) -> Json | None:
    review: Json | None = connection.scalar(select(reviews.c.review).where(reviews.c.match_id == match_id))
    return review


def save_review(connection: Connection, match_id: str, review: Json) -> None:
    # The match may have been deleted meanwhile, or another server may have been quicker.
    with suppress(IntegrityError), connection.begin_nested():
        connection.execute(insert(reviews), {"match_id": match_id, "review": review})
