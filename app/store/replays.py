"""Matches that are over, and uploaded records: all that can be replayed."""

import base64
import hashlib
import json
import time
from typing import NamedTuple

from sqlalchemy import Connection, insert, update
from sqlalchemy.exc import IntegrityError

from app.store.loading import load_record_log
from app.store.rows import MATCHES
from app.store.saving import entry_rows
from app.store.tables import entries, matches
from app.store.values import MatchHeading
from engine.catalog import GAMES
from engine.record import Record

_ID_LENGTH = 20


class Upload(NamedTuple):
    """A record's rows, made before the write so that no move waits for the making."""

    heading: MatchHeading
    entries: list[dict[str, object]]


def upload_of(record: Record) -> Upload:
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
    return Upload(heading, entry_rows(match_id, 0, record.log))


def save_record(connection: Connection, record: Record) -> str:
    """Keep a finished record that the server itself made. Its replay is at `/m/{the id returned}`."""
    return save_upload(connection, upload_of(record))


def save_upload(connection: Connection, upload: Upload) -> str:
    heading, now = upload.heading, time.time()
    try:
        with connection.begin_nested():
            connection.execute(
                insert(matches), {"room_id": None, "started_at": now, **MATCHES.to_row(heading)}
            )
    except IntegrityError:
        # It is here already, and is now kept for as long as a new one would be.
        connection.execute(update(matches).where(matches.c.id == heading.id).values(started_at=now))
    else:
        connection.execute(insert(entries), upload.entries)
    return heading.id


def find_ended(connection: Connection, match_id: str) -> MatchHeading | None:
    """None while the match is being played, since its log holds everyone's cards."""
    found = MATCHES.load(connection, matches.c.id == match_id, matches.c.ending.is_not(None))
    return found[0] if found else None


def load_record(connection: Connection, heading: MatchHeading) -> Record:
    game = GAMES[heading.game]
    log = load_record_log(connection, heading.id)
    return Record(game, game.options.read(heading.options), tuple(heading.players), log)
