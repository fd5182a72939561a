"""Running the application under uvicorn."""

import asyncio
import errno
import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from app.server import descriptors
from app.server.descriptors import DescriptorWatch
from app.server.garbage import collect_garbage
from app.server.http_protocol import MOST_HEAD_BYTES, SLICE_BYTES, limited_http
from app.server.network import network_address
from app.server.socket_protocol import DirectSocket
from app.site_settings import SiteSettings
from engine.refusals import Refusal

BACKLOG = 4096
# With the database's own time-out, this keeps a shutdown within five seconds.
SECONDS_FOR_CLIENTS_TO_LEAVE = 1
# A message up to this many times the limit gets a sentence. A larger one is not even read.
OVERSIZE = 16
TICKS_A_SECOND = 10  # uvicorn's


def run(create_app: Callable[[SiteSettings], ASGIApp], settings: SiteSettings) -> None:
    """The port is bound before the app is made, so a second server on it leaves the database alone."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    descriptors.allow_many()
    with listen(settings) as listener:
        settings = settings.model_copy(update={"port": listener.getsockname()[1]})  # 0 asks for any
        server = _CollectingServer(create_app(settings), settings)
        print(_greeting(settings), flush=True)
        # Once it has stopped, uvicorn raises the signal again, which must not skip Python's own tidying up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run([listener])


class _CollectingServer(uvicorn.Server):
    """Runs the garbage collector on its own schedule, which is safe because it owns the process."""

    def __init__(self, app: ASGIApp, settings: SiteSettings) -> None:
        self._descriptors = DescriptorWatch()
        super().__init__(configure(app, settings, self._descriptors))
        self._collect_in_full_every = settings.full_collection_every

    async def main_loop(self) -> None:
        connections = self.server_state.connections
        collecting = asyncio.create_task(collect_garbage(self._collect_in_full_every, connections.__len__))
        try:
            await super().main_loop()
        finally:
            collecting.cancel()

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_SECOND == 0:
            self._descriptors.are_short()  # with none left at all, no connection gets far enough to ask
        return await super().on_tick(counter)


def configure(app: ASGIApp, settings: SiteSettings, watch: DescriptorWatch | None = None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=BACKLOG,
        http=limited_http(settings.request_timeout, watch or DescriptorWatch()),
        h11_max_incomplete_event_size=MOST_HEAD_BYTES + SLICE_BYTES,
        forwarded_allow_ips=settings.trusted_proxies,
        ws=DirectSocket,
        ws_max_size=settings.max_message_bytes * OVERSIZE,
        ws_ping_interval=settings.ping_every,
        ws_ping_timeout=settings.send_timeout,
        timeout_graceful_shutdown=SECONDS_FOR_CLIENTS_TO_LEAVE,
    )


def listen(settings: SiteSettings) -> socket.socket:
    """Bound here, and not by uvicorn, so that a failure is one line that names its cause."""
    host, port = settings.host, settings.port
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (socket.gaierror, UnicodeError):
        raise Refusal("bad_host", f"Cannot listen on {host!r}: there is no such host.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "port_in_use", f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise Refusal(
            "bad_host", f"Cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}."
        ) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what is unsent, so only the kernel can drop a client that has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(1000 * settings.send_timeout))
    return listener


def _greeting(settings: SiteSettings) -> str:
    greeting = f"Cardtable is at {settings.local_url}"
    if settings.public_url:
        return f"{greeting} and {settings.public_url}"
    nearby = network_address(settings.host) if settings.listens_everywhere else None
    return f"{greeting} and, on your network, http://{nearby}:{settings.port}" if nearby else greeting
