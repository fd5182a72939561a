"""A hall of tables in mid-match, each at its own address, and pages that stay connected to them."""

import asyncio
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from app.players.tokens import new_token
from app.rooms.actions.lifecycle import new_room
from app.rooms.keys import new_match_id
from app.settings import Settings
from app.store.store import Store
from app.store.values import Change, MatchHeading, Member
from benchmarks.players import bearer, player_of, scripted

QUIET_SECONDS = 8


class Page(NamedTuple):
    room: str
    headers: dict[str, str]


class Manner(NamedTuple):
    """How a page reconnects, in seconds."""

    to_open: float | None
    to_answer: float | None
    longest_wait: float
    jitter: float


PATIENT = Manner(None, None, longest_wait=1.2, jitter=0.3)
BACKING_OFF = Manner(6, 3, longest_wait=10, jitter=0.5)


async def fill(file: Path, tables: int) -> list[Page]:
    """Store the tables, and return two players' pages and a spectator's for each."""
    store, changes, pages = Store(Settings(database=f"sqlite:///{file}")), [], []
    for number in range(tables):
        script, tokens = scripted("battle-lines", 2, seed=number), [new_token(), new_token()]
        names, room = (f"Ann {number}", f"Ben {number}"), new_room(script.game, script.options, None)
        room = room._replace(
            status="playing",
            members=(
                Member(1, names[0], 0, host=True, player=player_of(tokens[0])),
                Member(2, names[1], 1, player=player_of(tokens[1])),
            ),
            matches=(MatchHeading(new_match_id(), 1, room.game, {}, names, (1, 2)),),
        )
        changes.append(Change(None, room, 0, [entry.to_json() for entry in script.log[: script.seq // 2]]))
        address = {"X-Forwarded-For": f"198.18.{number // 256}.{number % 256}"}
        pages += [Page(room.id, address | more) for more in (*map(bearer, tokens), {})]
    await asyncio.gather(*map(store.commit, changes))
    await store.close()
    return pages


@dataclass
class Hall:
    port: int
    manner: Manner
    attempts: int = 0
    connected: int = 0

    async def keep_open(self, page: Page) -> None:
        failures = 0
        while True:
            with suppress(OSError, WebSocketException, EOFError):
                await self._visit(page)
                failures = 0
            wait = min(0.2 * 2**failures, self.manner.longest_wait)
            await asyncio.sleep(wait * (1 + self.manner.jitter * random.uniform(-1, 1)))
            failures = min(failures + 1, 10)

    async def _visit(self, page: Page) -> None:
        """Raises if the table never showed, and returns when a socket that did show it has closed."""
        self.attempts += 1
        url = f"ws://127.0.0.1:{self.port}/r/{page.room}/live"
        socket = await connect(
            url,
            additional_headers=page.headers,
            open_timeout=self.manner.to_open,
            ping_interval=None,
            proxy=None,
        )
        try:
            await socket.send('{"do":"ping"}')
            async with asyncio.timeout(self.manner.to_answer):
                while "data-seq" not in str(await socket.recv()):
                    pass
            self.connected += 1
            with suppress(WebSocketException):
                while True:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(QUIET_SECONDS):
                            async for _ in socket:
                                pass
                    await socket.send('{"do":"ping"}')
            self.connected -= 1
        finally:
            socket.transport.abort()


async def until(condition: Callable[[], bool], seconds: float = 300) -> None:
    for _ in range(int(seconds / 0.05)):
        if condition():
            return
        await asyncio.sleep(0.05)
    sys.exit(f"Gave up waiting after {seconds} s.")
