"""What one address uses up leaves other addresses, and the players at its own, their share."""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack

from app.server.workers import SEARCHING_BOT
from app.settings import Settings
from app.web.http.limits import REQUESTS_STARTING_AT_ONCE, Limits
from tests.support.records import played, record, send, upload
from tests.support.tables import Table, assert_refused, bearer, hear, stranger
from tests.support.waiting import wait_until

ELSEWHERE = {"X-Forwarded-For": "192.0.2.7"}
ENDLESS_RUN = {"game": "parachute", "vary": "jam", "bots": "hard", "games": "5000", "seed": "1"}


def test_a_neighbour_who_guesses_at_codes_locks_no_player_out(start_server):
    server = start_server(rate_limits=True, misses_per_minute=3)
    table, other = Table(server), Table(server)
    server.restart()  # so that the seat has to be found in the database
    assert [server.http.get("/api/rooms/222222222").status_code for _ in range(4)][-1] == 429
    ann = table.tokens[0]
    assert server.http.get(f"/r/{table.id}", headers=bearer(ann)).status_code == 200
    with table.socket(ann) as socket:
        hear(socket, '"status"')
    assert_refused(other.request("GET", token=ann), 429, "too_many_wrong")


def test_a_neighbour_who_floods_requests_locks_no_player_out(start_server):
    server = start_server()
    table = Table(server)
    server.settings |= {"rate_limits": True, "requests_per_second": 1}
    server.restart()
    answers = [table.request("GET", token=token).status_code for token in [None, table.tokens[0]] * 10]
    assert 429 in answers[::2]
    assert answers[1::2] == [200] * 10


def test_a_neighbour_who_holds_every_socket_locks_no_player_out(start_server):
    server = start_server(rate_limits=True, max_address_sockets=2)
    table = Table(server)
    with ExitStack() as opened:
        firsts = [
            opened.enter_context(table.socket(token)).recv(10)
            for token in (None, None, stranger(server), *table.tokens)
        ]
    assert ["too_many_sockets" in first for first in firsts] == [False, False, True, False, False]


def test_an_address_without_cookies_gets_only_its_share_of_the_lab(start_server):
    http = start_server(rate_limits=True, lab_runs_per_address=2).http
    assert [http.post("/lab/runs", data=ENDLESS_RUN).status_code for _ in range(3)] == [303, 303, 429]
    assert http.post("/lab/runs", data=ENDLESS_RUN, headers=ELSEWHERE).status_code == 303


def records(count):
    return [record(played("battle-lines", seed=seed)) for seed in range(count)]


def test_an_address_has_a_quota_of_uploads_that_a_record_sent_twice_does_not_touch(start_server):
    server = start_server(rate_limits=True, upload_bytes_per_day=8000)
    answers = [send(server, each) for each in records(6)]
    kept = [answer for answer in answers if answer.is_redirect]
    assert 0 < len(kept) < len(answers)
    assert answers[-1].status_code == 429
    assert "8,000 a day" in answers[-1].text
    assert upload(server, records(1)[0]) == kept[0].headers["location"]
    server.http.headers.update(ELSEWHERE)
    assert send(server, records(6)[-1]).is_redirect


def test_a_site_that_is_full_of_uploads_says_so_and_drops_none(start_server):
    server = start_server(max_upload_bytes=8000)
    answers = [send(server, each) for each in records(6)]
    server.restart()
    refused = send(server, records(7)[-1])
    assert (refused.status_code, "at most 8,000 bytes" in refused.text) == (413, True)
    kept = [answer.headers["location"] for answer in answers if answer.is_redirect]
    assert {server.http.get(path).status_code for path in kept} == {200}


def test_a_cheap_bot_moves_while_every_searching_worker_is_taken(start_server):
    server = start_server(bot_timeout=600)
    workers = server.site.workers
    for _ in range(3):
        asyncio.run_coroutine_threadsafe(
            workers.run(SEARCHING_BOT, "elsewhere", time.sleep, 600), server.loop
        )
    table = Table(server, players=0, start=False)
    table.add_bots("easy", "normal")
    table.start()
    wait_until(lambda: table.state()["status"] == "finished", "the bots to finish")
    assert workers.waiting("elsewhere", SEARCHING_BOT) == 2


def test_a_rooms_bots_wait_in_the_lane_of_its_players_address(start_server):
    server = start_server(bot_timeout=600)
    workers = server.site.workers
    asyncio.run_coroutine_threadsafe(workers.run(SEARCHING_BOT, "elsewhere", time.sleep, 600), server.loop)
    server.http.headers.update(ELSEWHERE)
    table = Table(server, players=0, start=False)
    table.add_bots("hard", "hard")
    table.start()
    wait_until(lambda: workers.waiting("192.0.2.7", SEARCHING_BOT) == 1, "the bot to queue")


def test_a_hall_that_asks_at_one_moment_is_let_in_a_few_to_a_turn_of_the_loop():
    async def turns_at_which_they_start():
        limits, turn = Limits(Settings()), 0

        async def ask(number):
            await limits.wait_out_crowd(f"10.0.0.{number}")
            return turn

        asking = asyncio.gather(*map(ask, range(100)))
        while not asking.done():
            turn += 1
            await asyncio.sleep(0)
        return asking.result()

    assert max(Counter(asyncio.run(turns_at_which_they_start())).values()) == REQUESTS_STARTING_AT_ONCE
