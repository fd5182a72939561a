"""The codes of rooms and matches."""

import hashlib
import re
import secrets
import unicodedata

# Nothing that is misread or misheard for something else: no 0, o, 1, i or l.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_ROOM_ID_LENGTH = 9
_MATCH_ID_LENGTH = 14


def _code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_room_id() -> str:
    return _code(_ROOM_ID_LENGTH)


def room_id_from(seed: str) -> str:
    """For a room that several may try to make at once. It is as secret as its seed."""
    digest = hashlib.sha256(f"room:{seed}".encode()).digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_ROOM_ID_LENGTH])


def new_match_id() -> str:
    return _code(_MATCH_ID_LENGTH)


def room_id_in(typed: str) -> str | None:
    """The id in a code or a link as people type them: any case, with spaces, dashes or a final full stop."""
    typed = unicodedata.normalize("NFKC", typed)  # a Chinese keyboard types full-width letters
    link = re.search(r"/[a-z]/([^/?#]+)", typed, re.IGNORECASE)
    code = re.sub(r"[\W_]", "", link[1] if link else typed).lower()
    return code if len(code) == _ROOM_ID_LENGTH and set(code) <= set(_ALPHABET) else None


def read_aloud(room_id: str) -> str:
    return "-".join(room_id[start : start + 3] for start in range(0, len(room_id), 3)).upper()
