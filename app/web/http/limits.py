"""How much one client may ask of the server."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from app.errors import TooMany
from app.rooms.live import LiveRoom
from app.settings import Settings

SOCKET_RETRY_SECONDS = 10


def address_of(connection: HTTPConnection) -> str:
    """Who a limit counts against. One IPv6 customer has a whole /64 to pick addresses from."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(ip_network((int(address), 64), strict=False)) if int(address) >> 64 else host


class Rate:
    def __init__(
        self, limiter: FixedWindowRateLimiter | None, item: RateLimitItem, name: str, per: str
    ) -> None:
        self._limiter, self._item, self._name = limiter, item, name
        self._sentence = f"Too many {name}: the limit is {item.amount} {per}. Wait a little and try again."

    def count(self, who: str) -> None:
        """Raises `TooMany` past the limit."""
        if self._limiter and not self._limiter.hit(self._item, self._name, who):
            raise self._refusal(self._limiter, who)

    def require_room(self, who: str) -> None:
        """Raises `TooMany` if the limit has been reached, without counting."""
        if self._limiter and not self._limiter.test(self._item, self._name, who):
            raise self._refusal(self._limiter, who)

    def _refusal(self, limiter: FixedWindowRateLimiter, who: str) -> TooMany:
        resets_at = limiter.get_window_stats(self._item, self._name, who).reset_time
        return TooMany(
            f"too_many_{self._name.split()[0]}", self._sentence, max(1, math.ceil(resets_at - time.time()))
        )


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sockets: Counter[str] = Counter()
        limiter = FixedWindowRateLimiter(MemoryStorage()) if settings.rate_limits else None
        self.requests = Rate(
            limiter, RateLimitItemPerSecond(settings.requests_per_second), "requests", "a second"
        )
        self.messages = Rate(
            limiter, RateLimitItemPerSecond(settings.messages_per_second), "messages", "a second"
        )
        self.chats = Rate(
            limiter, RateLimitItemPerMinute(settings.chats_per_minute), "chat messages", "a minute"
        )
        self.rooms = Rate(limiter, RateLimitItemPerHour(settings.rooms_per_hour), "rooms", "an hour")
        self.advice = Rate(
            limiter, RateLimitItemPerMinute(settings.advice_per_minute), "questions to the bot", "a minute"
        )
        self.misses = Rate(
            limiter, RateLimitItemPerMinute(settings.misses_per_minute), "wrong codes", "a minute"
        )

    @contextmanager
    def socket(self, address: str, live: LiveRoom, is_player: bool) -> Iterator[None]:
        """Count a socket while it is open. A crowd of spectators never locks a player out."""
        settings = self._settings
        if live.audience.sockets >= settings.max_room_sockets * (2 if is_player else 1):
            raise _too_many_sockets(
                f"This room has reached its limit of {settings.max_room_sockets} connections."
            )
        if settings.rate_limits and self._sockets[address] >= settings.max_address_sockets:
            raise _too_many_sockets(
                f"Your address has reached its limit of {settings.max_address_sockets} connections."
            )
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def _too_many_sockets(message: str) -> TooMany:
    return TooMany("too_many_sockets", message, SOCKET_RETRY_SECONDS)
