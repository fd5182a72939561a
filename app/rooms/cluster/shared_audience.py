"""A room's audience when some of it may be connected to other servers."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from app import clock
from app.rooms.audience import Audience, Viewer
from app.rooms.roster import Visitor
from engine.entries import Json

# Enough of a player's id to tell a room's visitors apart, and a third of the bytes for a crowd.
KEY_LENGTH = 12
# A stay is reported as this much longer than it is, so that not every request needs a new report.
STRETCH = 1.25


class Report(NamedTuple):
    """Who is in a room through one server."""

    connected: Collection[str]
    pages: Collection[str]  # those of them who have a page open
    nameless: int  # sockets without a token
    any_page: bool
    until: Mapping[str, float]  # by the system's clock: until when each member counts as present

    @property
    def has_sockets(self) -> bool:
        return bool(self.connected or self.nameless)

    @property
    def shows_anyone(self) -> bool:
        return (
            self.has_sockets or max(self.until.values(), default=0) > clock.now() + clock.system_clock_ahead()
        )


def read_report(stored: Json) -> Report:
    return Report(**{name: stored[name] for name in Report._fields})


def _keys(players: Iterable[Visitor]) -> list[str]:
    return [player[:KEY_LENGTH] for player in players if player]


class SharedAudience(Audience):
    """When in doubt it takes people to be here: a late "away" does no harm, and a false one does."""

    def __init__(self, server_id: str, report_soon: Callable[[], None]) -> None:
        super().__init__()
        self._server_id, self._report_soon = server_id, report_soon
        self._promised: dict[str, float] = {}
        self._others: dict[str, Report] = {}
        self._connected_elsewhere: set[str] = set()
        self._present_elsewhere_until: dict[str, float] = {}
        self._anyone_elsewhere_until = 0.0

    # What this server tells the others

    def join(self, viewer: Viewer) -> None:
        super().join(viewer)
        self._report_soon()

    def leave(self, viewer: Viewer) -> None:
        super().leave(viewer)
        self._report_soon()

    def count_present(self, visitor: Visitor, until: float) -> None:
        super().count_present(visitor, until)
        for key in _keys([visitor]):
            if until > self._promised.get(key, 0):
                now = clock.now()
                self._promised[key] = now + (until - now) * STRETCH
                self._report_soon()

    def keep_only(self, members: Collection[Visitor]) -> None:
        super().keep_only(members)
        keys = set(_keys(members))
        self._promised, self._present_elsewhere_until = (
            {key: moment for key, moment in moments.items() if key in keys}
            for moments in (self._promised, self._present_elsewhere_until)
        )

    def report(self) -> Report:
        has_page_here = super().has_page_open
        pages = _keys(player for player in self._viewers if has_page_here(player))
        nameless = len(self._viewers.get(None, ()))
        return Report(
            connected=_keys(self._viewers),
            pages=pages,
            nameless=nameless,
            any_page=super().has_any_page_open(),
            until={key: moment + clock.system_clock_ahead() for key, moment in self._promised.items()},
        )

    # What the others tell it

    def take_reports(self, reports: Mapping[str, Json]) -> bool:
        """Take the other servers' reports in place of their earlier ones. Returns whether they differ."""
        others = {server: read_report(report) for server, report in reports.items()}
        if others == self._others:
            return False
        now, until = clock.now(), self._present_elsewhere_until
        connected = {key for report in others.values() for key in report.connected}
        for key in (self._connected_elsewhere - connected) & until.keys():
            until[key] = max(until[key], now)
        for report in others.values():
            for key, date in report.until.items():
                moment = date - clock.system_clock_ahead()
                until[key] = max(until.get(key, 0), moment)
                self._anyone_elsewhere_until = max(self._anyone_elsewhere_until, moment)
        self._others, self._connected_elsewhere = others, connected
        return True

    def last_present(self, player: Visitor) -> float:
        latest = super().last_present(player)
        for key in _keys([player]):
            # The notification of a new seat comes a moment before the report of who is in it.
            until = self._present_elsewhere_until.setdefault(key, clock.now())
            latest = max(latest, math.inf if key in self._connected_elsewhere else until)
        return latest

    def is_served_elsewhere(self) -> bool:
        """Whether only other servers have sockets. If so, this one leaves the room's running to them."""
        return not self.sockets and any(report.has_sockets for report in self._others.values())

    def anyone_present(self, now: float) -> bool:
        return not self.is_served_elsewhere() and (
            self.anyone_here(now) or self._anyone_elsewhere_until > now
        )

    def has_page_open(self, player: Visitor) -> bool:
        return super().has_page_open(player) or any(
            key in report.pages for report in self._others.values() for key in _keys([player])
        )

    def has_any_page_open(self) -> bool:
        return super().has_any_page_open() or any(report.any_page for report in self._others.values())

    def watchers(self, players: Collection[Visitor]) -> int:
        if not self._others:
            return super().watchers(players)
        only_elsewhere = self._connected_elsewhere.difference(_keys(players), _keys(self._viewers))
        nameless = sum(report.nameless for report in self._others.values())
        return super().watchers(players) + len(only_elsewhere) + nameless

    def leads(self) -> bool:
        """The lowest id does: of the servers with sockets, or else of those that have had a request."""
        claims = [
            (not each.has_sockets, server) for server, each in self._others.items() if each.shows_anyone
        ]
        if self.sockets or max(self._promised.values(), default=0) > clock.now():
            claims.append((not self.sockets, self._server_id))
        return not claims or min(claims)[1] == self._server_id
