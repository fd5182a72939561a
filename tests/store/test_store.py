import asyncio
import resource
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.features.history import queries as history
from app.rooms.actions.lifecycle import new_room
from app.settings import Settings
from app.store.errors import VersionConflict
from app.store.loading import load_room
from app.store.store import Store
from app.store.values import Change, MatchHeading, Member, RoomCursor
from engine.catalog import GAMES
from tests.support.deals import IN_ORDER
from tests.support.docs import code_blocks
from tests.support.servers import CARDTABLE
from tests.support.tables import Table, assert_refused, command, hear

pytestmark = pytest.mark.both_databases


def test_one_rooms_failure_does_not_fail_the_others_saved_with_it(database):
    game = GAMES["parachute"]
    rooms = [new_room(game, game.options.read({}), "host") for _ in range(5)]
    changes = [Change(room, room._replace(version=2, listed=True)) for room in rooms]
    changes[1] = Change(rooms[1]._replace(version=7), rooms[1]._replace(version=8, listed=True))
    twice = (*rooms[3].members, rooms[3].members[0]._replace(name="With the same id"))
    changes[3] = Change(rooms[3], rooms[3]._replace(version=2, listed=True, members=twice))

    async def save_together():
        store = Store(Settings(database=database))
        await asyncio.gather(*(store.commit(Change(None, room)) for room in rooms))
        faults = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
        stored = [(await store.read(load_room, room.id, RoomCursor())).room for room in rooms]
        await store.close()
        return faults, stored

    faults, stored = asyncio.run(save_together())
    assert [fault is None for fault in faults] == [True, False, True, False, True]
    assert isinstance(faults[1], VersionConflict)
    assert [(room.version, room.listed) for room in stored] == [
        (2, True),
        (1, False),
        (2, True),
        (1, False),
        (2, True),
    ]


def test_matches_that_end_in_one_transaction_each_keep_their_own_end(database):
    game, numbers = GAMES["battle-lines"], range(3)

    def playing(number):
        members = (Member(1, "Ann", seat=0, host=True, player=f"host {number}"), Member(2, "Ben", seat=1))
        heading = MatchHeading(f"match {number}", 1, game.id, {}, ("Ann", "Ben"), (1, 2))
        room = new_room(game, game.options.read({}), f"host {number}")
        return room._replace(status="playing", members=members, matches=(heading,))

    def ended(room, score):
        heading = room.matches[0]._replace(ending="played", scores=(score, 52 - score), winners=(1,))
        return room._replace(version=2, status="finished", matches=(heading,))

    rooms = [playing(number) for number in numbers]
    ends = [ended(room, score) for score, room in enumerate(rooms)]

    async def save_together():
        store = Store(Settings(database=database))
        await asyncio.gather(*(store.commit(Change(None, room)) for room in rooms))
        await asyncio.gather(*map(store.commit, map(Change, rooms, ends)))
        stored = [(await store.read(load_room, room.id, RoomCursor())).room for room in rooms]
        totals = [await store.read(history.totals, (f"host {number}",)) for number in numbers]
        await store.close()
        return stored, [(total.outcome, total.best) for (total,) in totals]

    assert asyncio.run(save_together()) == (ends, [("lost", score) for score in numbers])


def test_a_change_waits_for_others_only_when_the_database_is_busy(database, monkeypatch):
    game = GAMES["parachute"]

    async def save(store):
        await store.commit(Change(None, new_room(game, game.options.read({}), "host")))

    async def one_by_one_and_then_in_a_rush():
        store = Store(Settings(database=database, commit_gap=1))
        for _ in range(3):
            await save(store)
        gaps_when_idle = len(gaps)
        rush = []
        for _ in range(5):
            rush.append(asyncio.create_task(save(store)))
            await sleep(0)
        await asyncio.gather(*rush)
        await store.close()
        return gaps_when_idle, gaps

    gaps, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: gaps.append(seconds) or sleep(0))
    assert asyncio.run(one_by_one_and_then_in_a_rush()) == (0, [1])


def test_a_room_that_someone_else_changed_is_reloaded_and_judged_again(start_server):
    first, second = start_server(), start_server()
    table = Table(first, "parachute", players=1, start=False)
    elsewhere = Table.existing(second, table.id, table.host, table.tokens)
    elsewhere.sit("Ben")
    assert table.post("/seats", name="Cy").json()["seat"] == 2
    assert elsewhere.post("/start", table.host).json()["players"] == ["Ann", "Ben", "Cy"]


def assert_refuses_moves(table, watcher):
    token, state = table.mover()
    sent = {"seq": state["seq"], "move": state["legal"][0]}
    assert_refused(table.post("/moves", token, **sent), 503, "unavailable")
    assert command(table, token, "say", text="Hello?") == "unavailable"
    assert table.server.http.get("/healthz").status_code == 503
    assert table.state(token) == state
    assert hear(watcher, lambda shown: True)["seq"] == state["seq"]
    with pytest.raises(TimeoutError):
        watcher.recv(0)
    return token, sent


@pytest.mark.sqlite_only
def test_a_locked_database_refuses_moves_and_play_goes_on_when_it_is_back(start_server, tmp_path):
    table = Table(start_server(database_timeout=0.05))
    with table.socket() as watcher, closing(sqlite3.connect(tmp_path / "rooms.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        token, sent = assert_refuses_moves(table, watcher)
    assert table.post("/moves", token, **sent).status_code == 200
    assert table.play()["status"] == "finished"


@pytest.mark.sqlite_only
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_refuses_moves_and_play_goes_on_when_there_is_room(start_server, tmp_path):
    server = start_server(process=True)
    table, unlimited = Table(server), resource.RLIM_INFINITY
    full = (tmp_path / "rooms.db-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited))
    with table.socket() as watcher:
        token, sent = assert_refuses_moves(table, watcher)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert table.post("/moves", token, **sent).status_code == 200
    assert table.play()["status"] == "finished"


@pytest.mark.sqlite_only
@pytest.mark.sweep
def test_a_backup_made_during_play_restores_as_the_docs_say(start_server, tmp_path):
    server = start_server(process=True)
    table, stop = (
        Table(server, options={"recycle": "all_cards", "max_hands": 1000}, deals=[IN_ORDER]),
        threading.Event(),
    )
    saved = table.play(moves=5)["seq"]
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(table.play, until=lambda _: stop.is_set())
        backup = [CARDTABLE, "backup", "saved.db", "--database", "sqlite:///rooms.db"]
        made = subprocess.run(backup, cwd=tmp_path, check=False)
        stop.set()
        latest = playing.result()["seq"]
    assert made.returncode == 0
    assert (
        "already exists"
        in subprocess.run(backup, cwd=tmp_path, capture_output=True, text=True, check=False).stderr
    )
    table.post("/abandon", table.host)
    server.kill()
    (restore,) = [block for block in code_blocks("hosting.md", "sh") if "restore saved.db" in block]
    subprocess.run(
        [CARDTABLE, *restore.replace("cardtable.db", "rooms.db").split()[1:]], cwd=tmp_path, check=True
    )
    server.start()
    assert saved <= table.state()["seq"] <= latest
    assert table.state().get("ending") != "abandoned"
