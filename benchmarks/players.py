"""People at a table, as the benchmarks need them: on the pages' own sockets, with a stopwatch."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any

import httpx2
from websockets.sync.client import ClientConnection, connect

from app.players.tokens import device_of, first_player_of
from app.store.values import PlayerId
from deploy.programs import Cardtable
from engine.bots import bot_for
from engine.catalog import GAMES
from engine.entries import Json, Move
from engine.match import Match
from engine.selfplay import play_match


@contextmanager
def serving(database: Path | None = None, **env: str) -> Iterator[tuple[Cardtable, httpx2.Client]]:
    with closing(Cardtable()) as server:
        server.start(f"sqlite:///{database or 'rooms.db'}", **{"CARDTABLE_RATE_LIMITS": "off", **env})
        with httpx2.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False, timeout=60) as http:
            yield server, http


def player_of(token: str) -> PlayerId:
    return first_player_of(device_of(token))


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def scripted(game_id: str, players: int, seed: int = 0, **options: Any) -> Match:
    """A match whose moves can be played again in a room with its deals."""
    game = GAMES[game_id]
    return play_match(game, game.options.read(options), [bot_for(game_id, "easy")] * players, seed)


class Table:
    """A room that is about to play a script."""

    def __init__(self, http: httpx2.Client, script: Match) -> None:
        deals = [entry.to_json() for entry in script.log if not isinstance(entry, Move)]
        wanted = {
            "game": script.game.id,
            "options": script.game.options.write(script.options),
            "deals": deals,
        }
        room: Json = http.post("/api/rooms", json=wanted).raise_for_status().json()
        self.path, self._script, self._http = f"/api/rooms/{room['id']}", script, http
        self.socket_url = str(http.base_url.copy_with(scheme="ws", path=f"/r/{room['id']}/live"))
        self._host = room["token"]
        seats = (http.post(f"{self.path}/seats", json={"name": f"Player {n}"}) for n in range(script.players))
        self._tokens = [seat.json()["token"] for seat in seats]

    def play(self, thinking: float = 0) -> list[float]:
        """Each move's milliseconds until every player has seen it."""
        self._http.post(f"{self.path}/start", headers=bearer(self._host)).raise_for_status()
        latencies, rng, log = [], Random(0), self._script.log
        moves = [(seq, move) for seq, move in enumerate(log) if isinstance(move, Move)]
        with ExitStack() as opened:
            sockets = [
                opened.enter_context(connect(self.socket_url, additional_headers=bearer(token), proxy=None))
                for token in self._tokens
            ]
            _shown(sockets, moves[0][0])
            for (seq, move), after in zip(moves, [*(seq for seq, _ in moves[1:]), len(log)], strict=True):
                time.sleep(2 * thinking * rng.random())
                start = time.perf_counter()
                sockets[move.seat].send(json.dumps({"seq": seq, "move": move.to_json()}))
                _shown(sockets, after)
                latencies.append(1000 * (time.perf_counter() - start))
        return latencies


def _shown(sockets: Sequence[ClientConnection], seq: int) -> None:
    for socket in sockets:
        while f'data-seq="{seq}"' not in str(socket.recv(timeout=60)):
            pass


def percentiles(latencies: Sequence[float]) -> dict[str, float]:
    cuts = quantiles(latencies, n=100, method="inclusive")
    return {"median ms": cuts[49], "p95 ms": cuts[94], "p99 ms": cuts[98]}
