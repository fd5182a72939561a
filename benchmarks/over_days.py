"""What waiting matches cost a server as it starts and idles, and its loop's lag as their deadlines pass.

Linux only.
"""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app.clock import DAY
from app.players.tokens import new_token
from app.rooms.actions.lifecycle import new_room
from app.rooms.keys import new_match_id
from app.settings import Settings
from app.store.store import Store
from app.store.values import Change, MatchHeading, Member
from benchmarks.idle_memory import megabytes_of, wait_for
from benchmarks.players import player_of, scripted, serving
from benchmarks.tournament import longest_lag
from engine.match import Match

IDLE_SECONDS = 5
BATCH = 2000


def half_played(game: str, players: int, seed: int) -> Match:
    script = scripted(game, players, seed)
    match = Match(script.game, script.options, players)
    for entry in script.log:
        if match.seq >= script.seq // 2 and match.game.awaited(match.state):
            break
        match.apply(entry)
    return match


def waiting_room(match: Match) -> Change:
    now, names = time.time(), ("Ann", "Ben", "Cy", "Di")[: match.players]
    members = tuple(
        Member(seat + 1, name, seat, player=player_of(new_token())) for seat, name in enumerate(names)
    )
    room = new_room(match.game, match.options, None)._replace(
        status="playing",
        members=members,
        matches=(
            MatchHeading(new_match_id(), 1, match.game.id, {}, names, tuple(each.id for each in members)),
        ),
        move_days=1,
        waits_for=tuple(seat + 1 for seat in match.game.awaited(match.state)),
        waiting_since=now,
        deadline=now + DAY,
        due_at=now + DAY,
    )
    return Change(None, room, 0, [entry.to_json() for entry in match.log])


async def fill(file: Path, count: int) -> None:
    """One match in ten is Parachute for four, and the rest are Battle Lines."""
    store = Store(Settings(database=f"sqlite:///{file}"))
    matches = [
        half_played(*(("battle-lines", 2) if seed % 10 else ("parachute", 4)), seed) for seed in range(50)
    ]
    for first in range(0, count, BATCH):
        rooms = (waiting_room(matches[number % 50]) for number in range(first, min(count, first + BATCH)))
        await asyncio.gather(*map(store.commit, rooms))
    await store.close()


def start_and_idle(file: Path) -> tuple[float, float]:
    began = time.perf_counter()
    with serving(file) as (server, http):
        http.get("/healthz").raise_for_status()
        seconds = time.perf_counter() - began
        time.sleep(IDLE_SECONDS)
        assert server.process
        return seconds, megabytes_of(server.process.pid)


def pass_deadlines(file: Path, count: int) -> None:
    with serving(file, CARDTABLE_METRICS="on") as (_, http), closing(sqlite3.connect(file, timeout=30)) as db:
        ids, first = db.execute("SELECT id FROM rooms LIMIT ?", (count,)).fetchall(), time.time() + 5
        with db:
            moments = [(first + 60 * number / count, room_id) for number, (room_id,) in enumerate(ids)]
            db.executemany("UPDATE rooms SET deadline = ?1, due_at = ?1 WHERE id = ?2", moments)
        # A server's first request is slow whatever else it does, so the count begins after that.
        wait_for(lambda: longest_lag(http) >= 0 and time.time() > first - 1)
        wait_for(lambda: not db.execute("SELECT 1 FROM rooms WHERE due_at < ?", (first + 3600,)).fetchone())
        [played] = db.execute("SELECT count(*) FROM members WHERE missed > 0").fetchone()
        print(
            f"{count} deadlines in a minute: {played} played, the last {time.time() - first - 60:.1f} s",
            f"after its deadline; longest lag {1000 * longest_lag(http):.0f} ms",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--deadlines", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        empty, full = Path(folder) / "empty.db", Path(folder) / "full.db"
        asyncio.run(fill(empty, 0))
        asyncio.run(fill(full, asked.matches))
        runs = [(start_and_idle(empty), start_and_idle(full)) for _ in range(asked.runs)]
        for at, measure in enumerate(("Seconds to start", "Idle MB (PSS)")):
            without, with_them = (median(run[side][at] for run in runs) for side in (0, 1))
            ratios = sorted(run[1][at] / run[0][at] for run in runs)
            print(
                f"{measure}: {without:.2f} with none, {with_them:.2f} with {asked.matches} waiting;",
                f"{median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})",
            )
        pass_deadlines(full, asked.deadlines)


if __name__ == "__main__":
    main()
