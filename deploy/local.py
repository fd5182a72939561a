"""Run PostgreSQL, two servers and nginx on this machine until Ctrl-C. Nothing is kept."""

import argparse
import signal
import sys
from contextlib import ExitStack, closing, suppress

from deploy.programs import Cardtable, Nginx, NotStarted, Postgres, is_listening

SERVERS = 2


def run(port: int) -> None:
    if is_listening(port):
        raise NotStarted(f"Port {port} is already in use. Choose another with --port.")
    with ExitStack() as running:
        postgres = running.enter_context(closing(Postgres()))
        postgres.start()
        servers = [running.enter_context(closing(Cardtable())) for _ in range(SERVERS)]
        for server in servers:
            server.start(postgres.url(), CARDTABLE_METRICS="on")
            assert server.process
            print(f"A server is process {server.process.pid}: http://127.0.0.1:{server.port}/metrics")
        nginx = running.enter_context(closing(Nginx(port)))
        nginx.start([server.port for server in servers])
        print(f"The cluster is at {nginx.url}. Ctrl-C stops it and deletes its database.", flush=True)
        signal.pause()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make cluster", description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            run(parser.parse_args().port)
    except NotStarted as fault:
        sys.exit(str(fault))
