"""How long a full server's pages take to come back after a restart, beside pages that never give up.

Usage: python -m benchmarks.restart [--tables N]
"""

import argparse
import asyncio
import signal
import time
from contextlib import closing

import uvloop

from app.server.descriptors import allow_many
from benchmarks.hall import BACKING_OFF, PATIENT, Hall, Manner, Page, fill, until
from deploy.programs import Cardtable, is_listening

MANNERS = {"pages that wait": PATIENT, "Cardtable's pages": BACKING_OFF}


async def storm(server: Cardtable, pages: list[Page], manner: Manner) -> tuple[float, int]:
    """The seconds from the server's port opening until every page shows its table, and their attempts."""
    hall = Hall(server.port, manner)
    await asyncio.to_thread(server.start, "sqlite:///rooms.db")
    began, visits = time.monotonic(), [asyncio.create_task(hall.keep_open(page)) for page in pages]
    await until(lambda: hall.connected == len(pages))
    took = time.monotonic() - began
    for visit in visits:
        visit.cancel()
    await asyncio.wait(visits)
    server.stop(signal.SIGKILL)
    await until(lambda: not is_listening(server.port))  # the kernel may take a moment
    return took, hall.attempts


async def compare(tables: int) -> None:
    with closing(Cardtable()) as server:
        pages, patient = await fill(server.folder / "rooms.db", tables), 0.0
        for name, manner in MANNERS.items():
            seconds, attempts = await storm(server, pages, manner)
            patient = patient or seconds
            print(f"{name:26} {seconds:6.1f} s {seconds / patient:5.2f}× {attempts:7,} attempts", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    allow_many()
    uvloop.run(compare(parser.parse_args().tables))
