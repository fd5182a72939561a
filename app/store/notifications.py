"""Hearing from PostgreSQL that a room has changed. Triggers notify as part of each commit."""

import asyncio
import selectors
from collections.abc import AsyncGenerator
from contextlib import closing
from time import monotonic

import psycopg
from psycopg.pq.abc import PGconn
from sqlalchemy import URL

from app.store.cluster import DEVICE_NOTICE, DeviceChanged, Notification
from app.store.errors import unavailable
from app.store.postgres import Driver, open_driver

# A thread waits for the socket, since Windows' event loop cannot. It looks up this often, so that it can end.
SECONDS_A_WAIT = 0.2


async def listen(
    url: URL, seconds_to_wait: float
) -> AsyncGenerator[list[Notification | DeviceChanged], None]:
    """Yields an empty batch once it is listening, and then notifications, until it raises `Unavailable`."""
    try:
        with closing(await asyncio.to_thread(_subscribe, url, seconds_to_wait)) as driver:
            yield []
            while True:
                await _wait_until_readable(driver)
                if notifications := _take_notifications(driver.pgconn):
                    yield notifications
    except psycopg.Error as error:
        raise unavailable(error) from None


def _subscribe(url: URL, timeout: float) -> Driver:
    driver = open_driver(url, timeout)
    driver.execute("LISTEN cardtable")
    return driver


async def _wait_until_readable(driver: Driver) -> None:
    """A link can die without closing, so silence is tested with an empty query."""
    deadline = monotonic() + driver.patience
    while monotonic() < deadline:
        if await asyncio.to_thread(_becomes_readable, driver.fileno()):
            return
    if driver.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
        raise psycopg.OperationalError("the connection that listens has gone silent")
    driver.pgconn.send_query(b"")


def _becomes_readable(socket: int) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(socket, selectors.EVENT_READ)
        return bool(selector.select(SECONDS_A_WAIT))


def _take_notifications(link: PGconn) -> list[Notification | DeviceChanged]:
    """Nothing here blocks, so it can run on the event loop."""
    link.consume_input()
    while not link.is_busy() and link.get_result():
        pass
    notifications: list[Notification | DeviceChanged] = []
    while raw := link.notifies():
        subject, _, detail = raw.extra.decode().partition(" ")
        if subject == DEVICE_NOTICE:
            notifications.append(DeviceChanged(detail))
        else:
            notifications.append(Notification(subject, int(detail) if detail.isdecimal() else None))
    return notifications
