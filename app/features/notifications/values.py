"""What is stored of notifications."""

from typing import Literal, NamedTuple, TypeAlias

from app.store.values import PlayerId

Occasion: TypeAlias = Literal[
    "turn", "deadline", "reminder", "ended", "sat_down", "table_ready", "table_open", "challenge"
]


class Subscription(NamedTuple):
    id: str
    player: PlayerId
    device: str  # its handle
    endpoint: str
    origin: str
    p256dh: str
    auth: str
    language: str
    site: str  # as that browser reaches it
    made_at: float


class Notice(NamedTuple):
    """It has no words until it is sent, by when it may no longer be true."""

    room_id: str
    subscription: str
    occasion: Occasion
    about: str  # which wait, match or member
    due_at: float
    tries: int = 0
