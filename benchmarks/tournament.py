"""From *Start round* until every phone is at its table, and the event loop's longest lag meanwhile.

Usage: python -m benchmarks.tournament [--entrants N] [--rounds N] [--addresses N]

A phone does what its page would: it follows the news, fetches its room's page, and opens the socket.
The default limits are on, and phones that share an address take turns. Styles and scripts are not fetched.
"""

import argparse
import asyncio
import json
import re
import resource
import time
from statistics import median

import httpx2
from websockets.asyncio.client import connect

from benchmarks.players import bearer, serving


async def call_to_table(http: httpx2.AsyncClient, path: str) -> str:
    async with http.stream("GET", f"{path}/news", headers={"Accept": "text/event-stream"}) as news:
        async for line in news.raise_for_status().aiter_lines():
            if line.startswith("data:") and (message := json.loads(line[5:]))["type"] == "go":
                return str(message["address"].rpartition("/")[2])
    raise RuntimeError("The stream ended before the call to a table.")


async def go_to_table(http: httpx2.AsyncClient, path: str) -> tuple[str, float]:
    found = await call_to_table(http, path)
    (await http.get(f"/r/{found}")).raise_for_status()
    address = str(http.base_url.copy_with(scheme="ws", path=f"/r/{found}/live"))
    headers = {name: http.headers[name] for name in ("cookie", "x-forwarded-for")}
    async with connect(address, additional_headers=headers, proxy=None) as socket:
        assert "data-seated" in str(await socket.recv())
        return found, time.perf_counter()


async def evening(http: httpx2.Client, game: str, entrants: int, rounds: int, addresses: int) -> None:
    made = http.post("/api/tournaments", json={"game": game, "rounds": rounds, "move_seconds": 300}).json()
    api, path, organiser = f"/api/tournaments/{made['id']}", f"/t/{made['id']}", bearer(made["token"])
    tokens = [
        http.post(f"{api}/entrants", json={"name": f"Player {n}"}).json()["token"] for n in range(entrants)
    ]
    phones = [
        httpx2.AsyncClient(
            base_url=http.base_url,
            headers={"Cookie": f"cardtable={token}", "X-Forwarded-For": f"10.0.0.{at % addresses}"},
            trust_env=False,
            timeout=60,
            verify=False,  # there is no TLS, and loading certificates 256 times is slow
            limits=httpx2.Limits(keepalive_expiry=1),  # unlike a browser, it does not retry on a closed one
        )
        for at, token in enumerate(tokens)
    ]
    for number in range(1, rounds + 1):
        going = [asyncio.create_task(go_to_table(phone, path)) for phone in phones]
        await asyncio.sleep(4)  # for all of them to be waiting
        longest_lag(http)
        began = time.perf_counter()
        started = await asyncio.to_thread(
            http.post, f"{api}/rounds", json={"round": number}, headers=organiser
        )
        answered = time.perf_counter() - began
        started.raise_for_status()
        rooms, arrivals = zip(*await asyncio.gather(*going), strict=True)
        print(
            f"{game}, round {number}: started in {answered:.2f} s; at their tables after "
            f"{median(arrivals) - began:.2f} s (median) and {max(arrivals) - began:.2f} s (last); "
            f"longest lag {1000 * longest_lag(http):.0f} ms",
            flush=True,
        )
        for at, room in enumerate(set(rooms)):
            http.post(
                f"{path}/tables/{room}",
                data={"loser": at % 2} if game == "battle-lines" else {"end": ""},
                headers=organiser,
            )
    await asyncio.gather(*(phone.aclose() for phone in phones))


def longest_lag(http: httpx2.Client) -> float:
    """Since it was last asked for."""
    return float(re.findall(r"\ncardtable_loop_lag_longest_seconds (\S+)", http.get("/metrics").text)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=256, help="an even number")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--addresses", type=int, default=256, help="1 is a hall with one router")
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for game in ("battle-lines", "parachute"):
        with serving(CARDTABLE_RATE_LIMITS="on", CARDTABLE_METRICS="on") as (_, http):
            asyncio.run(evening(http, game, asked.entrants, asked.rounds, asked.addresses))


if __name__ == "__main__":
    main()
