"""Rooms' codes and people's tokens."""

import hashlib
import re
import secrets
from typing import TypeAlias

# The hash of a caller's token; None for a caller without one. The token itself is never kept.
Caller: TypeAlias = str | None

# Nothing that is misread or misheard for something else: no 0, o, 1, i or l.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_ROOM_ID_LENGTH = 9
_MATCH_ID_LENGTH = 14
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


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
    link = re.search(r"/[rt]/([^/?#]+)", typed, re.IGNORECASE)
    code = re.sub(r"[\W_]", "", link[1] if link else typed).lower()
    return code if len(code) == _ROOM_ID_LENGTH and set(code) <= set(_ALPHABET) else None


def read_aloud(room_id: str) -> str:
    return "-".join(room_id[start : start + 3] for start in range(0, len(room_id), 3)).upper()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def token_hash(token: str) -> str:
    # Tokens are 256 random bits, so a fast hash without a salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def device_number(caller: str) -> str:
    """For people to compare between two screens."""
    return f"{int(caller, 16) % 10_000:04}"


def device_code_hash(code: str) -> str:
    """Apart from tokens' hashes, so that a one-use code can never serve as a token."""
    return token_hash(f"device:{code}")
