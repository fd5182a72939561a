"""PostgreSQL, set up so that nothing waits long for it. Only this module and `notifications` need psycopg."""

import math
import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DisconnectionError, OperationalError

from app.store.errors import UnusableDatabase
from engine.refusals import Malformed

ResultT = TypeVar("ResultT")

# A wait for a lock ends at the time-out. A statement gets this much longer, so that the log names the lock.
SECONDS_FOR_WORK = 1
# A server that is silent for this long in mid-commit loses its locks. One that is only busy should not.
SECONDS_UNTIL_FROZEN = 15
MIGRATION_LOCK = int.from_bytes(b"cardtabl")

ADD_LOG = """
INSERT INTO entries (match_id, seq, entry)
SELECT :match_id, number - 1, entry
FROM json_array_elements_text(CAST(:log AS json)) WITH ORDINALITY AS log (entry, number)
"""

_SET_UP = """
SELECT set_config('lock_timeout', %(lock)s, false),
       set_config('statement_timeout', %(statement)s, false),
       set_config('idle_in_transaction_session_timeout', %(frozen)s, false),
       -- Nobody hears of a move before it is on disk. A stricter setting is left as it is.
       CASE current_setting('synchronous_commit') WHEN 'off'
           THEN set_config('synchronous_commit', 'on', false) END
"""


class Driver(psycopg.Connection[Any]):
    """A connection that gives up on silence. A frozen database enforces none of its own time-outs."""

    patience = math.inf

    def wait(self, gen: PQGen[ResultT], *args: Any, **kwargs: Any) -> ResultT:
        return super().wait(self._in_time(gen), *args, **kwargs)

    def _in_time(self, exchange: PQGen[ResultT]) -> PQGen[ResultT]:
        deadline = time.monotonic() + self.patience
        try:
            wanted = next(exchange)
            # psycopg comes back every 0.1 s, ready or not. An answer that we were slow to read still counts.
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = exchange.send(ready)
        except StopIteration as finished:
            result: ResultT = finished.value
            return result
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {self.patience:g} seconds")


def open_driver(url: URL, timeout: float) -> Driver:
    """A connection outside any transaction. What the URL's query says overrides the defaults here."""
    wanted: dict[str, Any] = {
        "connect_timeout": max(1, math.ceil(timeout)),
        "fallback_application_name": "cardtable",
        **url.translate_connect_args(username="user", database="dbname"),
        **{name: ",".join(values) for name, values in url.normalized_query.items()},
        "client_encoding": "UTF8",
    }
    driver = Driver.connect(autocommit=True, **wanted)
    driver.patience = timeout + SECONDS_FOR_WORK
    limits = {"lock": timeout, "statement": driver.patience, "frozen": max(SECONDS_UNTIL_FROZEN, timeout)}
    driver.execute(_SET_UP, {name: _milliseconds(seconds) for name, seconds in limits.items()})
    return driver


def connect(url: URL, timeout: float) -> Engine:
    def open_for_transactions() -> Driver:
        driver = open_driver(url, timeout)
        driver.autocommit = False
        return driver

    engine = create_engine(
        url, creator=open_for_transactions, hide_parameters=True, use_native_hstore=False, max_overflow=0
    )
    event.listen(engine, "checkout", _require_open)
    event.listen(engine, "begin", _begin)
    event.listen(engine, "handle_error", _explain)
    return engine


def prepare_to_migrate(connection: Connection) -> None:
    """Wait for any other server that is migrating. The lock goes with the connection."""
    driver = _driver_of(connection)
    driver.patience = math.inf
    with driver.transaction():
        for limit in ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"):
            driver.execute("SELECT set_config(%s, '0', false)", [limit])
        driver.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    if (encoding := driver.info.parameter_status("server_encoding")) != "UTF8":
        raise UnusableDatabase(f"The database's encoding must be UTF8, not {encoding}, to hold every name.")


def _milliseconds(seconds: float) -> str:
    return str(min(max(1, round(seconds * 1000)), 2**31 - 1))


def _driver_of(connection: Connection) -> Driver:
    driver = connection.connection.driver_connection
    assert isinstance(driver, Driver)
    return driver


def _require_open(driver: Driver, *_: object) -> None:
    """Have the pool replace a connection that was closed while idle. Unlike a ping, this sends nothing."""
    try:
        driver.pgconn.consume_input()  # any last message from the server
        driver.pgconn.consume_input()  # the end of the stream
    except psycopg.OperationalError:
        raise DisconnectionError from None


def _begin(connection: Connection) -> None:
    # A write that loses a race for a row must see the winner's version, and not fail to serialize.
    writes, levels = connection.get_execution_options().get("writes"), psycopg.IsolationLevel
    _driver_of(connection).isolation_level = levels.READ_COMMITTED if writes else levels.REPEATABLE_READ


def _explain(context: ExceptionContext) -> Exception | None:
    fault = context.original_exception
    if isinstance(fault, psycopg.DataError):
        return Malformed("bad_value", "That holds a character or a number that the database cannot take.")
    if isinstance(fault, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True  # after a failover, a new connection may reach the new primary
    if context.is_disconnect and isinstance(fault, psycopg.InternalError):
        return OperationalError(None, None, fault)
    return None
