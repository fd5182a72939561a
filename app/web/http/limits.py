"""How much one client may ask of the server."""

import asyncio
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection

from app.clock import HOUR, MINUTE, SECOND
from app.errors import TooMany
from app.rooms.live import LiveRoom
from app.rooms.roster import Visitor
from app.server.fair_queue import FairQueue
from app.server.pacer import Pacer
from app.site_settings import SiteSettings
from app.web.http.rates import Allowance, Rate
from engine.refusals import Phrase

SOCKET_RETRY_SECONDS = 10
# These many sockets of a player's token are let in whatever others have used up: tabs, and ones that died.
SOCKETS_A_SEAT = 4
SOCKETS_OPENING_AT_ONCE = REQUESTS_STARTING_AT_ONCE = 8
# An address may start this many requests, or messages, in so many seconds. Any more take turns.
BURST, BURST_SECONDS = 4, 0.1

_TOO_MANY = {
    "too_many_requests": Phrase("Too many requests: the limit is %(most)s a second. Wait and try again."),
    "too_many_messages": Phrase("Too many messages: the limit is %(most)s a second. Wait and try again."),
    "too_many_chat": Phrase("Too many chat messages: the limit is %(most)s a minute. Wait and try again."),
    "too_many_cheers": Phrase("Too many cheers: the limit is %(most)s a minute. Wait and try again."),
    "too_many_rooms": Phrase("Too many rooms: the limit is %(most)s an hour. Wait and try again."),
    "too_many_downloads": Phrase("Too many downloads: the limit is %(most)s an hour. Wait and try again."),
    "too_many_wrong": Phrase("Too many wrong codes: the limit is %(most)s a minute. Wait and try again."),
    "too_many_passes": Phrase("Too many new devices: the limit is %(most)s an hour. Wait and try again."),
}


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


class Limits:
    def __init__(self, settings: SiteSettings) -> None:
        def rate(most: int, seconds: int, code: str) -> Rate:
            return self.rate(most, seconds, code, _TOO_MANY[code])

        self._settings = settings
        self._sockets: Counter[Hashable] = Counter()
        self._bursts = Allowance(BURST, BURST_SECONDS)
        self._arrivals = FairQueue(REQUESTS_STARTING_AT_ONCE)
        self.pacer = Pacer()
        self.openings = FairQueue(SOCKETS_OPENING_AT_ONCE, settings.max_waiting, newest_first=True)
        self.long_reads = FairQueue(places=1)
        self.requests = rate(settings.requests_per_second, SECOND, "too_many_requests")
        self.seat_requests = rate(settings.seat_requests_per_second, SECOND, "too_many_requests")
        self.messages = rate(settings.messages_per_second, SECOND, "too_many_messages")
        self.chats = rate(settings.chats_per_minute, MINUTE, "too_many_chat")
        self.cheers = rate(settings.cheers_per_minute, MINUTE, "too_many_cheers")
        self.rooms = rate(settings.rooms_per_hour, HOUR, "too_many_rooms")
        self.downloads = rate(settings.downloads_per_hour, HOUR, "too_many_downloads")
        self.misses = rate(settings.misses_per_minute, MINUTE, "too_many_wrong")
        self.passcode_guesses = rate(settings.passcode_guesses_per_minute, MINUTE, "too_many_wrong")
        self.passes = rate(settings.passes_per_hour, HOUR, "too_many_passes")

    def rate(self, most: int, seconds: int, code: str, sentence: Phrase) -> Rate:
        """A new one, which is lifted with all the others."""
        return Rate(most if self._settings.rate_limits else None, seconds, code, sentence)

    def must_take_turns(self, lane: Hashable) -> bool:
        """Whether this request or message must first wait for the `pacer`."""
        return self._settings.rate_limits and not self._bursts.take(lane)

    async def wait_out_crowd(self, address: str) -> None:
        """A whole hall that asks at one moment would otherwise be answered in one long turn of the loop."""
        async with self._arrivals.turn(address):
            await asyncio.sleep(0)

    @contextmanager
    def socket(self, address: str, live: LiveRoom, visitor: Visitor) -> Iterator[None]:
        """Count a socket while it is open. Neither a crowd nor a neighbour can lock a player out."""
        roster = live.state.roster
        if not roster.has_place(visitor) or live.audience.sockets_of(visitor) >= SOCKETS_A_SEAT:
            self._require_free_socket(address, live, is_member=visitor in roster.by_player)
        with self._counted(address):
            yield

    @contextmanager
    def waiting_request(self, address: str) -> Iterator[None]:
        """Count a stream while it is open. An address may have as many as it may sockets."""
        self._require_free_place((address, "waiting"))
        with self._counted((address, "waiting")):
            yield

    @contextmanager
    def _counted(self, who: Hashable) -> Iterator[None]:
        self._sockets[who] += 1
        try:
            yield
        finally:
            self._sockets[who] -= 1
            if not self._sockets[who]:
                del self._sockets[who]

    def _require_free_socket(self, address: str, live: LiveRoom, is_member: bool) -> None:
        settings = self._settings
        if live.audience.sockets >= settings.max_room_sockets * (2 if is_member else 1):
            raise _too_many_sockets(
                Phrase("This room has reached its limit of %(most)s connections."), settings.max_room_sockets
            )
        self._require_free_place(address)

    def _require_free_place(self, who: Hashable) -> None:
        settings = self._settings
        if settings.rate_limits and self._sockets[who] >= settings.max_address_sockets:
            raise _too_many_sockets(
                Phrase("Your address has reached its limit of %(most)s connections."),
                settings.max_address_sockets,
            )


def _too_many_sockets(sentence: Phrase, most: int) -> TooMany:
    return TooMany("too_many_sockets", sentence, SOCKET_RETRY_SECONDS, most=most)
