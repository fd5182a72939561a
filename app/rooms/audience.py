"""Who is connected to a room, and telling them that it changed."""

import asyncio
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from app import clock
from app.rooms.keys import Visitor

# A crowd is told a few at a time, with pauses, so that the players' moves never queue behind it.
SPECTATORS_AT_ONCE = 6
CROWD_PAUSE = 0.002
CROWD_PAUSE_WHILE_SAVING = 0.01


@dataclass(frozen=True, slots=True, eq=False)
class Viewer:
    """One open socket."""

    visitor: Visitor
    is_page: bool
    notify: Callable[[], None]  # that the room has changed


class Audience:
    def __init__(self) -> None:
        self.sockets = 0
        self.change_pending = False
        self._viewers: dict[Visitor, set[Viewer]] = {}
        self._opened_at = clock.now()
        self._present_until: dict[Visitor, float] = {}
        self._crowd_is_behind = False
        self._telling_crowd: asyncio.Task[None] | None = None

    def join(self, viewer: Viewer) -> None:
        self.sockets += 1
        self._viewers.setdefault(viewer.visitor, set()).add(viewer)

    def leave(self, viewer: Viewer) -> None:
        self.sockets -= 1
        self._viewers[viewer.visitor].remove(viewer)
        if not self._viewers[viewer.visitor]:
            del self._viewers[viewer.visitor]

    def count_present(self, visitor: Visitor, until: float) -> None:
        self._present_until[visitor] = max(until, self._present_until.get(visitor, 0))

    def keep_only(self, members: Collection[Visitor]) -> None:
        """Forget when those who are no longer members were here."""
        self._present_until = {token: at for token, at in self._present_until.items() if token in members}

    def sockets_of(self, visitor: Visitor) -> int:
        return len(self._viewers.get(visitor, ()))

    def last_present(self, tokens: Iterable[Visitor]) -> float:
        """When any of these was last here; infinity while one is connected. Never before the room opened."""
        latest = self._opened_at
        for token in tokens:
            if token in self._viewers:
                return math.inf
            latest = max(latest, self._present_until.get(token, 0))
        return latest

    def anyone_present(self, now: float) -> bool:
        return self.anyone_here(now)

    def is_served_elsewhere(self) -> bool:
        return False

    def anyone_here(self, now: float) -> bool:
        """Through this server."""
        return self.sockets > 0 or any(until > now for until in self._present_until.values())

    def has_page_open(self, tokens: Iterable[Visitor] | None = None) -> bool:
        """Whether any of these, or anyone at all, is here in a browser."""
        visitors = self._viewers if tokens is None else tokens
        return any(viewer.is_page for visitor in visitors for viewer in self._viewers.get(visitor, ()))

    def watchers(self, players: Collection[Visitor]) -> int:
        """Several tabs of one browser are one watcher."""
        browsers = len(self._viewers) - len(self._viewers.keys() & players)
        return browsers + max(0, len(self._viewers.get(None, ())) - 1)

    def tokens(self) -> Iterator[str]:
        """Of those who are connected through this server, in the order that they came."""
        return (token for token in self._viewers if token)

    def leads(self) -> bool:
        """Whether it falls to this server to think for the room's bots."""
        return True

    def notify_all(self, players: Collection[Visitor]) -> None:
        for token in players:
            for viewer in self._viewers.get(token, ()):
                viewer.notify()
        if self.sockets <= len(players) + SPECTATORS_AT_ONCE:
            for viewer in self._spectators(players):
                viewer.notify()
            return
        self._crowd_is_behind = True
        if self._telling_crowd is None or self._telling_crowd.done():
            self._telling_crowd = asyncio.create_task(self._tell_crowd())

    def _spectators(self, players: Collection[Visitor]) -> list[Viewer]:
        return [
            viewer for token, viewers in self._viewers.items() if token not in players for viewer in viewers
        ]

    async def _tell_crowd(self) -> None:
        while self._crowd_is_behind:
            self._crowd_is_behind = False
            for count, viewer in enumerate(self._spectators(())):
                if count % SPECTATORS_AT_ONCE == 0:
                    await asyncio.sleep(CROWD_PAUSE)
                    if self.change_pending:
                        await asyncio.sleep(CROWD_PAUSE_WHILE_SAVING)
                viewer.notify()
