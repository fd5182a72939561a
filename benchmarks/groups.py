"""The page of a large group with a long past, beside that of a small and new one."""

import argparse
import asyncio
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx2
from sqlalchemy import Connection

from app.features.groups.queries import members, rooms
from app.features.groups.settings import GroupSettings
from app.features.groups.values import GROUP, Group, new_key
from app.players.tokens import new_token
from app.rooms.actions.lifecycle import new_room
from app.rooms.keys import new_match_id, new_room_id
from app.settings import Settings
from app.store import saving
from app.store.store import Store
from app.store.values import Change, MatchHeading, Member
from benchmarks.players import bearer, player_of, scripted, serving
from engine.match import Match

BATCH, OPEN_TABLES = 500, 2


def start_and_end(group: Group, script: Match, people: list[tuple[str, str]]) -> tuple[Change, Change]:
    seats = tuple(
        Member(seat + 1, name, seat, player=player_of(token)) for seat, (token, name) in enumerate(people)
    )
    names, ids = tuple(each.name for each in seats), tuple(each.id for each in seats)
    heading = MatchHeading(
        new_match_id(), 1, script.game.id, script.game.options.changed(script.options), names, ids
    )
    room = new_room(script.game, script.options, None)._replace(
        status="playing", members=seats, matches=(heading,), kind=GROUP, part_of=group.path
    )
    ended = heading._replace(ending="played", scores=script.result.scores, winners=script.result.winners)
    after = room._replace(version=2, status="finished", matches=(ended,))
    return Change(None, room), Change(room, after, 0, [entry.to_json() for entry in script.log])


async def fill(file: Path, size: int, matches: int) -> tuple[str, str]:
    """Through the transactions that play would make. Returns the group's path, and its owner's token."""
    store = Store(
        Settings(database=f"sqlite:///{file}"), listeners=saving.Listeners(room_changed=[rooms.room_changed])
    )
    group, settings, rng = Group(new_room_id(), "Club", new_key()), GroupSettings(), Random(0)
    people = [(new_token(), f"Player {number}") for number in range(size)]
    await store.write(members.create, group, [(player_of(people[0][0]), people[0][1])], settings)
    for token, name in people[1:]:
        await store.write(members.join, group.id, (player_of(token),), name, group.key, settings)
    scripts = [scripted("battle-lines", 2, seed) for seed in range(9)] + [scripted("parachute", 4, rounds=1)]
    owner, total = (player_of(people[0][0]),), matches + OPEN_TABLES

    def add_all(connection: Connection, starts: list[Change]) -> None:
        for start in starts:
            rooms.add(connection, group.id, owner, start, None, store.listeners)

    for first in range(0, total, BATCH):
        picked = (scripts[number % len(scripts)] for number in range(first, min(total, first + BATCH)))
        played = [start_and_end(group, script, rng.sample(people, script.players)) for script in picked]
        await store.write(add_all, [start for start, _ in played])
        await asyncio.gather(*(store.commit(end) for _, end in played[: max(0, matches - first)]))
    await store.close()
    return group.path, people[0][0]


def milliseconds(http: httpx2.Client, path: str, token: str) -> float:
    began = time.perf_counter()
    http.get(path, headers=bearer(token)).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--matches", type=int, default=20_000)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        few, many = Path(folder) / "few.db", Path(folder) / "many.db"
        small, large = asyncio.run(fill(few, 4, 20)), asyncio.run(fill(many, asked.members, asked.matches))
        with serving(few) as (_, first), serving(many) as (_, second):
            turns = [(milliseconds(first, *small), milliseconds(second, *large)) for _ in range(200)]
    print(
        f"4 members and 20 matches: {median(each[0] for each in turns):.1f} ms;",
        f"{asked.members} and {asked.matches}: {median(each[1] for each in turns):.1f} ms;",
        f"{median(each[1] / each[0] for each in turns):.2f}x",
    )


if __name__ == "__main__":
    main()
