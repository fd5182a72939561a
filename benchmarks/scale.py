"""What should not grow: each case beside the same work without it, in one run.

Usage: python -m benchmarks.scale [crowd] [long-match] [archive] [neighbours]
"""

import argparse
import asyncio
import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median

import httpx2
from websockets.asyncio.client import connect

from app.players.tokens import new_token
from app.rooms.actions.lifecycle import new_room
from app.rooms.keys import new_match_id
from app.settings import Settings
from app.store.store import Store
from app.store.values import Change, MatchHeading, Member
from benchmarks.players import Table, bearer, percentiles, player_of, scripted, serving

Figures = dict[str, float]
SPECTATORS = 2000
MATCHES_STORED = 100_000
OWN_MATCHES = 5000
THINKING = 0.1
TURNS = 5  # the two sides of a comparison take turns, so that a busy moment slows both alike
BOT_TABLES = 8


def crowd() -> tuple[Figures, Figures]:
    """Players' latency with no spectators, and with 2,000"""
    alone: list[float] = []
    watched: list[float] = []
    with serving() as (_, http):
        for seed in range(TURNS):
            script = scripted("battle-lines", 2, seed)
            alone += Table(http, script).play(THINKING)
            table = Table(http, script)
            with _spectators(table.socket_url, script.seq):
                watched += table.play(THINKING)
    return percentiles(alone), percentiles(watched)


@contextmanager
def _spectators(url: str, last_seq: int) -> Iterator[None]:
    spawn = multiprocessing.get_context("spawn")
    seated = spawn.Event()
    process = spawn.Process(target=_watch, args=(url, last_seq, seated), daemon=True)
    process.start()
    assert seated.wait(120), "The spectators did not all get in."
    yield
    process.join(120)
    assert process.exitcode == 0, "Not every spectator saw the last move."


def _watch(url: str, last_seq: int, seated: Event) -> None:
    os.nice(19)  # real spectators bring their own processors

    async def watch_together() -> None:
        sockets = [await connect(url, proxy=None, max_queue=None) for _ in range(SPECTATORS)]
        await asyncio.sleep(2)  # for the count of watchers to go round
        seated.set()
        for socket in sockets:
            while f'data-seq="{last_seq}"' not in str(await socket.recv()):
                pass

    asyncio.run(watch_together())


def long_match() -> tuple[Figures, Figures]:
    """Parachute for eight: a move in the first two of 20 rounds, and in the last two"""
    with serving() as (_, http):
        runs = [Table(http, scripted("parachute", 8, seed, rounds=20)).play() for seed in range(2)]
    early = [ms for run in runs for ms in run[: len(run) // 10]]
    late = [ms for run in runs for ms in run[-len(run) // 10 :]]
    return percentiles(early), percentiles(late)


def archive() -> tuple[Figures, Figures]:
    """With 20 finished matches stored, all one player's; and with 100,000, of which 5,000 are theirs"""
    token = new_token()
    with tempfile.TemporaryDirectory() as folder:
        files = {Path(folder) / f"{count}.db": count for count in (20, MATCHES_STORED)}
        rooms = {file: asyncio.run(_fill(file, count, token)) for file, count in files.items()}
        turns = [[_first_requests(file, rooms[file], token) for file in files] for _ in range(TURNS)]
    few, many = (
        {name: median(each[name] for each in side) for name in side[0]} for side in zip(*turns, strict=True)
    )
    return few, many


async def _fill(file: Path, count: int, token: str) -> list[str]:
    """Returns the ids of 20 rooms from all over the file."""
    store, script, ids = Store(Settings(database=f"sqlite:///{file}")), scripted("battle-lines", 2), []
    entries, (_, scores, winners) = [entry.to_json() for entry in script.log], script.result
    changes = []
    for number in range(count):
        room = new_room(script.game, script.options, player_of(new_token()))
        player = token if number % max(1, count // OWN_MATCHES) == 0 else new_token()
        heading = MatchHeading(
            new_match_id(), 1, room.game, {}, ("Ann", "Ben"), (2, 3), "played", scores, winners
        )
        members = (*room.members, Member(2, "Ann", 0, player=player_of(player)), Member(3, "Ben", 1))
        changes.append(
            Change(None, room._replace(status="finished", members=members, matches=(heading,)), 0, entries)
        )
        ids.append(room.id)
        if len(changes) == 2000 or number == count - 1:
            await asyncio.gather(*map(store.commit, changes))
            changes = []
    await store.close()
    return ids[: count : count // 20]


def _first_requests(file: Path, rooms: list[str], token: str) -> Figures:
    start = time.perf_counter()
    with serving(file) as (_, http):
        http.get("/healthz").raise_for_status()
        started = 1000 * (time.perf_counter() - start)
        http.cookies.set("cardtable", token)
        home = median(_ms(http, "/") for _ in rooms)
        return {
            "start ms": started,
            "home page ms": home,
            "my matches ms": median(_ms(http, "/me") for _ in rooms),
            "opening a room ms": median(_ms(http, f"/r/{room}") for room in rooms),
        }


def _ms(http: httpx2.Client, path: str) -> float:
    return 1000 * http.get(path).raise_for_status().elapsed.total_seconds()


def neighbours() -> tuple[Figures, Figures]:
    """Players' latency on an idle server, and while hard bots think flat out at 8 tables and the lab runs"""
    idle: list[float] = []
    busy: list[float] = []
    for seed in range(TURNS):
        script = scripted("battle-lines", 2, seed)
        with serving(CARDTABLE_BOT_PACE="0") as (_, http):
            Table(http, script).play()  # warms the server up
            idle += Table(http, script).play(THINKING)
            rooms = _keep_busy(http)
            before = [http.get(room).json()["seq"] for room in rooms]
            busy += Table(http, script).play(THINKING)
            assert [http.get(room).json()["seq"] for room in rooms] > before, "The bots were not playing."
    return percentiles(idle), percentiles(busy)


def _keep_busy(http: httpx2.Client) -> list[str]:
    order = {
        "game": "parachute",
        "vary": "wrap",
        "bots": "hard",
        "players": "4",
        "games": "2000",
        "seed": "1",
    }
    assert http.post("/lab/runs", data=order).is_redirect, "The lab refused the run."
    rooms = []
    for _ in range(BOT_TABLES):
        room = http.post("/api/rooms", json={"game": "parachute", "options": {"rounds": 20}}).json()
        rooms.append(f"/api/rooms/{room['id']}")
        for step in (*["bots"] * 4, "start"):
            http.post(
                f"{rooms[-1]}/{step}", json={"level": "hard"}, headers=bearer(room["token"])
            ).raise_for_status()
    time.sleep(4)  # for the workers to start
    return rooms


CASES: dict[str, Callable[[], tuple[Figures, Figures]]] = {
    "crowd": crowd,
    "long-match": long_match,
    "archive": archive,
    "neighbours": neighbours,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    asked = parser.parse_args().cases
    if unknown := set(asked) - CASES.keys():
        parser.error(f"there is no case {unknown.pop()}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for case in map(CASES.__getitem__, asked):
        print(case.__doc__, flush=True)
        without, loaded = case()
        for name in without:
            print(
                f"  {name:18} {without[name]:9.2f} {loaded[name]:9.2f} {loaded[name] / without[name]:7.2f}×"
            )


if __name__ == "__main__":
    main()
