"""Who is connected to a room, and telling them that it changed."""

import asyncio
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from app import clock
from app.rooms.roster import Visitor
from app.store.values import PlayerId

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
        self._present_until = {player: at for player, at in self._present_until.items() if player in members}

    def sockets_of(self, visitor: Visitor) -> int:
        return len(self._viewers.get(visitor, ()))

    def last_present(self, player: Visitor) -> float:
        """Infinity while they are connected. Never before the room opened."""
        if player and player in self._viewers:
            return math.inf
        return max(self._opened_at, self._present_until.get(player, 0))

    def anyone_present(self, now: float) -> bool:
        return self.anyone_here(now)

    def is_served_elsewhere(self) -> bool:
        return False

    def anyone_here(self, now: float) -> bool:
        """Only those who came through this server count."""
        return self.sockets > 0 or any(until > now for until in self._present_until.values())

    def has_page_open(self, player: Visitor) -> bool:
        return player is not None and any(viewer.is_page for viewer in self._viewers.get(player, ()))

    def has_any_page_open(self) -> bool:
        return any(viewer.is_page for viewers in self._viewers.values() for viewer in viewers)

    def watchers(self, players: Collection[Visitor]) -> int:
        """Several tabs or devices of one person are one watcher."""
        browsers = len(self._viewers) - len(self._viewers.keys() & players)
        return browsers + max(0, len(self._viewers.get(None, ())) - 1)

    def players(self) -> Iterator[PlayerId]:
        """Those who are connected through this server, in the order that they came."""
        return (player for player in self._viewers if player)

    def leads(self) -> bool:
        """Whether it falls to this server to think for the room's bots."""
        return True

    def notify_all(self, players: Collection[Visitor]) -> None:
        for player in players:
            for viewer in self._viewers.get(player, ()):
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
            viewer for player, viewers in self._viewers.items() if player not in players for viewer in viewers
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
