"""What PostgreSQL and a second server cost, beside SQLite, under the load of race/load.js.

Usage: python -m benchmarks.cluster [--tables N] [--pause MS] [SETUP...]
It needs Linux, Node, PostgreSQL and nginx. Everything runs on this machine, and shares its cores.
"""

import argparse
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.race.run import ENV, HERE, WARM_UP_TABLES, prepare, write_matches
from deploy.programs import Cardtable, Nginx, Postgres, Program

SAMPLE_EVERY = 0.05
PARTS = ("servers", "PostgreSQL", "nginx")
Parts = Mapping[str, Sequence[Program]]


class Setup(NamedTuple):
    title: str
    postgres: bool = True
    servers: int = 1
    nginx_edits: Mapping[str, str] | None = None  # None: no nginx


SETUPS = {
    "sqlite": Setup("SQLite", postgres=False),
    "one": Setup("PostgreSQL, one server"),
    "two": Setup("Two servers, nginx", servers=2, nginx_edits={}),
    "scattered": Setup(
        "The same, no hashing", servers=2, nginx_edits={"hash $cardtable_room consistent;": ""}
    ),
}


@contextmanager
def running(setup: Setup) -> Iterator[tuple[int, Parts]]:
    """The port to load, and the programs behind it."""
    with ExitStack() as stack:
        parts: dict[str, Sequence[Program]] = {}
        database = "sqlite:///rooms.db"
        if setup.postgres:
            postgres = stack.enter_context(closing(Postgres()))
            postgres.start()
            database, parts["PostgreSQL"] = postgres.url(), [postgres]
        parts["servers"] = servers = [stack.enter_context(closing(Cardtable())) for _ in range(setup.servers)]
        for server in servers:
            server.start(database, CARDTABLE_RATE_LIMITS="off")
        port = servers[0].port
        if setup.nginx_edits is not None:
            nginx = stack.enter_context(closing(Nginx()))
            nginx.start([server.port for server in servers], setup.nginx_edits)
            port, parts["nginx"] = nginx.port, [nginx]
        yield port, parts


class CpuLog(threading.Thread):
    """load.js counts the CPU of one process, so that of all the others is sampled here."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(daemon=True)
        self.done = threading.Event()
        self._parts = parts
        self._samples: list[tuple[float, dict[str, float]]] = []

    def run(self) -> None:
        used: dict[str, dict[int, float]] = {name: {} for name in self._parts}
        while not self.done.wait(SAMPLE_EVERY):
            for name, programs in self._parts.items():
                for pid in (pid for program in programs for pid in program.pids()):
                    with suppress(OSError):  # it has just ended
                        used[name][pid] = _cpu_ms(pid)
            self._samples.append(
                (time.monotonic(), {name: sum(each.values()) for name, each in used.items()})
            )

    def between(self, start: float, end: float) -> dict[str, float]:
        first, last = (min(self._samples, key=lambda each: abs(each[0] - at))[1] for at in (start, end))
        return {name: last[name] - first[name] for name in last}


def _cpu_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(port: int, parts: Parts, tables: int, pause: int) -> dict[str, float]:
    """load.js's figures, and each part's CPU a move while the measured matches were played."""
    cpu, pid = CpuLog(parts), parts["servers"][0].pids()[0]
    cpu.start()
    load = ["node", str(HERE / "load.js"), "cardtable", *map(str, (port, pid, tables, pause))]
    with subprocess.Popen(load, env=ENV, stdout=subprocess.PIPE) as node:
        assert node.stdout
        line, ended = node.stdout.readline(), time.monotonic()
    cpu.done.set()
    cpu.join()
    if node.returncode:
        sys.exit("\n".join(["The load failed.", *(server.log for server in parts["servers"])]))
    figures: dict[str, float] = json.loads(line)
    used = cpu.between(ended - figures["moves"] / figures["moves_per_s"], ended)
    return figures | {name: ms / figures["moves"] for name, ms in used.items()}


def print_table(heading: str, results: Mapping[str, Mapping[str, float]]) -> None:
    totals = {title: sum(figures.get(part, 0) for part in PARTS) for title, figures in results.items()}
    cpu = [f"CPU ms a move: {PARTS[0]}", *PARTS[1:], f"all, to {next(iter(results))}"]
    rows = [[heading, "moves a second", *cpu, "p50 ms", "p99 ms"], ["---", *["---:"] * 7]]
    for title, figures in results.items():
        parts = [f"{figures[part]:.2f}" if part in figures else "" for part in PARTS]
        ratio = f"{totals[title] / next(iter(totals.values())):.2f}×"
        latency = [f"{figures[name]:.1f}" for name in ("p50_ms", "p99_ms")]
        rows.append([title, f"{figures['moves_per_s']:.0f}", *parts, ratio, *latency])
    print(*(f"| {' | '.join(row)} |" for row in rows), "", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", default=list(SETUPS), help=", ".join(SETUPS))
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--pause", type=int, default=500, help="a player's mean time to think, in ms")
    asked = parser.parse_args()
    if unknown := set(asked.setups) - SETUPS.keys():
        parser.error(f"there is no setup {unknown.pop()}")

    prepare()
    write_matches(asked.tables + WARM_UP_TABLES)
    loads = {
        f"{asked.tables} tables, {asked.pause} ms a move": asked.pause,
        f"{asked.tables} tables, flat out": 0,
    }
    results: dict[str, dict[str, dict[str, float]]] = {heading: {} for heading in loads}
    for setup in map(SETUPS.__getitem__, asked.setups):
        print(f"Measuring: {setup.title}", file=sys.stderr)
        with running(setup) as (port, parts):
            for heading, pause in loads.items():
                results[heading][setup.title] = measure(port, parts, asked.tables, pause)
    for heading, result in results.items():
        print_table(heading, result)


if __name__ == "__main__":
    main()
