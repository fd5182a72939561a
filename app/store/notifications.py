"""Hearing from PostgreSQL that a room has changed. Triggers notify as part of each commit."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import closing

import psycopg
from psycopg.pq.abc import PGconn
from sqlalchemy import URL

from app.store.cluster import Notification
from app.store.errors import unavailable
from app.store.postgres import Driver, open_driver


async def listen(url: URL, seconds_to_wait: float) -> AsyncGenerator[list[Notification], None]:
    """Yields an empty batch once it is listening, and then notifications, until it raises `Unavailable`."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    try:
        with closing(await asyncio.to_thread(_subscribe, url, seconds_to_wait)) as driver:
            socket = os.dup(driver.fileno())  # libpq closes its own as soon as it fails
            loop.add_reader(socket, readable.set)
            try:
                yield []
                while True:
                    await _wait_until_readable(driver, readable)
                    if notifications := _take_notifications(driver.pgconn):
                        yield notifications
            finally:
                loop.remove_reader(socket)
                os.close(socket)
    except psycopg.Error as error:
        raise unavailable(error) from None


def _subscribe(url: URL, timeout: float) -> Driver:
    driver = open_driver(url, timeout)
    driver.execute("LISTEN cardtable")
    return driver


async def _wait_until_readable(driver: Driver, readable: asyncio.Event) -> None:
    """A link can die without closing, so silence is tested with an empty query."""
    try:
        async with asyncio.timeout(driver.patience):
            await readable.wait()
    except TimeoutError:
        if driver.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
            raise psycopg.OperationalError("the connection that listens has gone silent") from None
        driver.pgconn.send_query(b"")
    readable.clear()


def _take_notifications(link: PGconn) -> list[Notification]:
    """Nothing here blocks, so it can run on the event loop."""
    link.consume_input()
    while not link.is_busy() and link.get_result():
        pass
    notifications = []
    while raw := link.notifies():
        room_id, _, version = raw.extra.decode().partition(" ")
        notifications.append(Notification(room_id, int(version) if version.isdecimal() else None))
    return notifications
