"""Tokens, and the hashes by which the server knows them. A token itself is never kept."""

import hashlib
import re
import secrets
from typing import NewType

from app.store.values import PlayerId

# The hash of a browser's or a program's token.
DeviceId = NewType("DeviceId", str)

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def digest(text: str) -> str:
    # Tokens are 256 random bits, so a fast hash without a salt is enough.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def device_of(token: str) -> DeviceId:
    return DeviceId(digest(token))


def first_player_of(device: DeviceId) -> PlayerId:
    """Who a device is until it is signed out. It can be worked out, so a mere visitor takes no row."""
    return PlayerId(digest(f"player:{device}")[:32])


def new_player_id() -> PlayerId:
    return PlayerId(secrets.token_hex(16))


def short_number(device_or_player: str) -> str:
    """For people to compare between two screens."""
    return f"{int(device_or_player, 16) % 10_000:04}"


def handle_of(device_or_player: str) -> str:
    """By which a form names it."""
    return device_or_player[:16]
