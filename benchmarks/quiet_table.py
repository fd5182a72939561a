"""One table's latency in a hall of 1,000, with and without visitors who do all that the limits allow.

Usage: python -m benchmarks.quiet_table [--tables N] [--seconds S] [NUISANCE...]
"""

import argparse
import asyncio
import multiprocessing
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx2

from app.server.descriptors import allow_many
from benchmarks.hall import PATIENT, Hall, Page, fill
from benchmarks.nuisances import NUISANCES
from benchmarks.players import Table, percentiles, scripted, serving

THINKING = 0.05
# Housekeeping comes round within the run, the cache of replays overflows, and a long match grows quickly.
SETTINGS = {
    "RATE_LIMITS": "on",
    "METRICS": "on",
    "SWEEP_EVERY": "10",
    "FULL_COLLECTION_EVERY": "10",
    "REPLAY_CACHE_BYTES": "3000000",
    "BOT_PACE": "0",
}


@contextmanager
def _in_a_process(work: Callable[..., None], *args: Any) -> Iterator[None]:
    process = multiprocessing.get_context("spawn").Process(target=work, args=args, daemon=True)
    process.start()
    try:
        yield
        assert process.is_alive(), f"{work.__name__} ended early."
    finally:
        process.kill()


def _keep_pages_open(port: int, pages: Sequence[Page]) -> None:
    os.nice(19)  # real pages bring their own processors

    async def all_of_them() -> None:
        await asyncio.gather(*map(Hall(port, PATIENT).keep_open, pages))

    asyncio.run(all_of_them())


def _make_nuisances(url: str, names: Sequence[str]) -> None:
    os.nice(10)  # so do real visitors

    def repeat(number: int, nuisance: Callable[[httpx2.Client], None]) -> None:
        address = {"X-Forwarded-For": f"192.0.2.{number}"}
        with httpx2.Client(base_url=url, headers=address, trust_env=False, timeout=120) as http:
            while True:
                nuisance(http)

    with ThreadPoolExecutor(len(names)) as visitors:
        for number, nuisance in enumerate(each for each in NUISANCES if each.__name__ in names):
            visitors.submit(repeat, number, nuisance).add_done_callback(_stop_at_fault)


def _stop_at_fault(visit: Any) -> None:
    print(f"A nuisance failed: {visit.exception()!r}", flush=True)
    os._exit(1)


def _metric(http: httpx2.Client, name: str) -> float:
    return float(re.findall(rf"^cardtable_{name} (\S+)", http.get("/metrics").text, re.MULTILINE)[0])


def _play_for(http: httpx2.Client, seconds: float) -> dict[str, float]:
    _metric(http, "loop_lag_longest_seconds")  # reading it starts it again
    latencies, seeds, ends_at = list[float](), count(), time.monotonic() + seconds
    while time.monotonic() < ends_at:
        latencies += Table(http, scripted("battle-lines", 2, next(seeds))).play(THINKING)
    return percentiles(latencies) | {
        "loop's longest lag ms": 1000 * _metric(http, "loop_lag_longest_seconds")
    }


def main() -> None:
    names = [each.__name__ for each in NUISANCES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nuisances", nargs="*", default=names, help=", ".join(names))
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=90)
    asked = parser.parse_args()
    if unknown := set(asked.nuisances) - set(names):
        parser.error(f"there is no nuisance {unknown.pop()}")
    allow_many()
    with tempfile.TemporaryDirectory() as folder:
        pages = asyncio.run(fill(file := Path(folder) / "rooms.db", asked.tables))
        env = {f"CARDTABLE_{name}": value for name, value in SETTINGS.items()}
        with serving(file, **env) as (server, http), _in_a_process(_keep_pages_open, server.port, pages):
            while _metric(http, "sockets") < len(pages):
                time.sleep(0.5)
            alone = _play_for(http, asked.seconds / 3)
            with _in_a_process(_make_nuisances, str(http.base_url), asked.nuisances):
                beset = _play_for(http, asked.seconds)
            print(server.log)
    print(f"{'':22} {'quiet':>9} {'beset':>9}")
    for name in alone:
        print(f"{name:22} {alone[name]:9.1f} {beset[name]:9.1f} {beset[name] / alone[name]:7.2f}×")


if __name__ == "__main__":
    main()
