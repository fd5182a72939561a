"""The server dies, and nothing that anyone saw is lost."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx2
import pytest

from engine.record import read_record
from tests.support.tables import Table, eager_move
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
GAMES = [("parachute", {"rounds": 1}), ("battle-lines", {"recycle": "all_cards", "max_hands": 8})]


class Players:
    """Plays one table as a careful client would: a move that got no answer is sent again unchanged."""

    def __init__(self, table, seed, allowance):
        self.table, self.rng, self.allowance = table, Random(seed), allowance
        self.made = {}

    def ask(self, method, path="", token=None, **arguments):
        """The answer, and whether an earlier try got none."""
        tries = []

        def attempt():
            tries.append(method)
            try:
                return [self.table.request(method, path, token, **arguments)]
            except httpx2.TransportError:
                return None

        return wait_until(attempt, "the server", timeout=120)[0], len(tries) > 1

    def play(self):
        while (state := self.ask("GET")[0].json())["status"] == "playing":
            assert state["seq"] > max(self.made, default=0), "An acknowledged move was lost"
            token = self.table.tokens[state["awaited"][0]]
            move = eager_move(self.ask("GET", token=token)[0].json()["legal"], self.rng)
            self.allowance.acquire()
            answer, resent = self.ask("POST", "/moves", token, json={"seq": state["seq"], "move": move})
            assert answer.status_code == 200 or (resent and answer.json()["error"] == "stale_move"), (
                answer.text
            )
            self.made[state["seq"]] = move


@pytest.mark.parametrize("all_kills", [4, pytest.param(10, marks=pytest.mark.soak)])
@pytest.mark.sweep
def test_twelve_tables_play_through_kills(start_server, all_kills):
    server, rng, allowance = start_server(process=True), Random(9), threading.Semaphore(0)
    tables = [
        Players(Table(server, GAMES[n % 2][0], options=GAMES[n % 2][1]), n, allowance) for n in range(12)
    ]
    with ThreadPoolExecutor(len(tables)) as pool:
        playing = [pool.submit(each.play) for each in tables]
        try:
            for kills in range(all_kills):
                # Moves are rationed, so the matches outlast the kills and each kill meets moves in flight.
                allowance.release(30)
                goal = 30 * kills + rng.randrange(1, 25)
                wait_until(lambda goal=goal: sum(len(each.made) for each in tables) >= goal, pause=0.001)
                server.kill()
                server.start()
        finally:
            allowance.release(10_000)
        for each in playing:
            each.result()
    for each in tables:
        record = each.table.request("GET", "/record").json()
        assert {seq: entry for seq, entry in enumerate(record["log"]) if "seat" in entry} == each.made
        assert read_record(record).replay().result.finished


@pytest.mark.sqlite_only
def test_neither_the_database_nor_the_log_holds_a_usable_token(start_server, tmp_path):
    server = start_server(process=True)
    table = Table(server)
    table.play(moves=2)
    table.post("/moves", table.tokens[0], seq=0, move={})
    with table.socket(table.tokens[1], page=True) as socket:
        socket.recv(10)
    server.kill()
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir()) + server.log.encode()
    assert table.id.encode() in kept
    assert not any(token.encode() in kept for token in (table.host, *table.tokens))
