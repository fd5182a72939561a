"""More connections than the server can serve at once, and ones that send a great deal."""

import asyncio
import gc
import resource
import socket as tcp
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from websockets.exceptions import InvalidStatus

from app.web.http.limits import SOCKETS_OPENING_AT_ONCE
from tests.support.tables import Table, hear, tell
from tests.support.waiting import wait_until


@contextmanager
def openings_taken(server):
    openings, release = server.site.limits.openings, Event()

    async def hold():
        async with openings.turn("others"):
            await asyncio.to_thread(release.wait)

    for _ in range(SOCKETS_OPENING_AT_ONCE):
        asyncio.run_coroutine_threadsafe(hold(), server.loop)
    try:
        yield lambda: openings.waiting("127.0.0.1")
    finally:
        release.set()


def test_no_room_is_loaded_for_a_page_that_has_given_up(start_server):
    server = start_server()
    abandoned, wanted = Table(server), Table(server)
    server.restart()
    with openings_taken(server) as waiting:
        with pytest.raises(TimeoutError), abandoned.socket(page=True, open_timeout=0.5):
            pass
        wait_until(lambda: waiting() == 1 and not server.connections, "the page to be gone")
    with wanted.socket(page=True) as page:
        hear(page, 'id="stage"')
    assert [live.id for live in server.site.rooms] == [wanted.id]


def test_sockets_beyond_those_that_may_wait_are_told_to_come_back(start_server):
    table = Table(start_server(max_waiting=1))

    def first_push():
        with table.socket() as socket:
            return socket.recv(30)

    with ThreadPoolExecutor() as pages:
        with openings_taken(table.server) as waiting:
            older = pages.submit(first_push)
            wait_until(waiting, "the first page to wait")
            newer = pages.submit(first_push)
            refusal = older.exception(30)
        assert '"status"' in newer.result()
    assert isinstance(refusal, InvalidStatus)
    assert (refusal.response.status_code, "Retry-After" in refusal.response.headers) == (503, True)


def test_a_burst_of_messages_is_answered_whole_and_in_order(server):
    table = Table(server)
    with table.socket(table.tokens[0], page=True, compression=None) as page:
        for number in range(300):
            tell(page, do="come_back", n=number)
        answers = [hear(page, '{"type"') for _ in range(300)]
        assert answers == [f'{{"type": "done", "n": {n}}}' for n in range(300)]


def test_a_body_in_thousands_of_chunks_arrives_whole(server):
    body = b'{"game": "parachute"}'.rjust(5000)
    head = b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    with tcp.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(head + b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n")
        assert link.recv(12) == b"HTTP/1.1 201"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_running_out_of_file_descriptors_is_logged_and_a_table_plays_on(start_server):
    server = start_server(process=True)
    table = Table(server)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (100, 100))
    with ExitStack() as opened:
        for _ in range(150):
            opened.enter_context(tcp.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: "limit of 100 file descriptors" in server.log, "the warning")
        assert table.play()["status"] == "finished"


def test_tables_that_have_been_left_hold_no_cycles_for_a_full_collection_to_find(start_server):
    """A full server never runs one, so each such cycle would be a leak."""
    server = start_server(idle_room_after=0, request_presence=0, sweep_every=0.05)

    def visit():
        table = Table(server, players=1, start=False)
        table.add_bots("random")
        with table.socket(table.tokens[0], page=True) as page, table.socket():
            table.start()
            hear(page, 'id="stage"')
            gc.collect()  # all that is alive now is old
        wait_until(lambda: not list(server.site.rooms), "the room to leave memory")

    visit()
    gc.collect()
    gc.disable()
    try:
        visit()
        gc.collect(generation=0)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        packages = Counter(type(each).__module__.partition(".")[0] for each in gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
    assert packages.keys().isdisjoint({"app", "engine", "uvicorn", "starlette", "fastapi"}), packages
