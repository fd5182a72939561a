"""The memory of all a site's processes together, at its peak, on a school's busiest day. Linux only.

Usage: python -m benchmarks.small_server [GAME]

A class of 40 behind one address plays a tournament on the pages' sockets, with a projector following it.
Then all ask for their reviews at once. A lab run of hard bots goes on beside it all. The limits are on.
"""

import json
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

import httpx2
from websockets.sync.client import connect

from benchmarks.idle_memory import family_of, megabytes_of, wait_for
from benchmarks.nuisances import LAB_RUN
from benchmarks.players import bearer, serving

PUPILS, ROUNDS = 40, 2
THINKING = 0.2
MOST_MEGABYTES = 400


@contextmanager
def peak_of(stage: str, pid: int, peaks: list[float]) -> Iterator[None]:
    samples, is_over, began = [(0.0, 0)], threading.Event(), time.monotonic()

    def sample() -> None:
        while not is_over.wait(0.2):
            with suppress(OSError):  # a worker has just gone
                samples.append((megabytes_of(pid), len(family_of(pid))))

    threading.Thread(target=sample, daemon=True).start()
    yield
    is_over.set()
    megabytes, processes = max(samples)
    peaks.append(megabytes)
    print(
        f"{stage}: {megabytes:.0f} MB (PSS) in {processes} processes, over {time.monotonic() - began:.0f} s"
    )


def play(http: httpx2.Client, tournament: str, token: str) -> None:
    """One pupil's match of this round."""
    room = http.get(f"/api{tournament}", headers=bearer(token)).json()["room"]
    http.get(f"/r/{room}", headers=bearer(token)).raise_for_status()
    address, rng = str(http.base_url.copy_with(scheme="ws", path=f"/r/{room}/live")), Random(token)
    with connect(address, additional_headers=bearer(token), proxy=None, max_queue=None) as page:
        http.get(f"/api/rooms/{room}/odds")  # as anyone who watches would
        while (state := http.get(f"/api/rooms/{room}", headers=bearer(token)).json())["status"] == "playing":
            eager = [move for move in state["legal"] if move["move"] not in ("ask", "end_turn")]
            if moves := eager or state["legal"][-1:]:
                page.send(json.dumps({"seq": state["seq"], "move": rng.choice(moves)}))
            time.sleep(THINKING)


def review(http: httpx2.Client, token: str) -> None:
    replay = http.get("/api/me/matches", headers=bearer(token)).json()["matches"][0]["replay"]
    http.get(replay, headers=bearer(token)).raise_for_status()
    while 'id="reviewing"' in http.get(f"{replay}/review", headers=bearer(token)).raise_for_status().text:
        time.sleep(1)


def main(game: str) -> None:
    peaks: list[float] = []
    with serving(CARDTABLE_RATE_LIMITS="on") as (server, http), ThreadPoolExecutor(PUPILS) as pupils:
        assert server.process
        pid = server.process.pid
        run = http.post("/lab/runs", data=LAB_RUN).headers["location"]
        wait_for(lambda: "/plots/" in http.get(run).text)  # its worker has then loaded all that it needs
        wanted = {"game": game, "rounds": ROUNDS, "options": {"rounds": 1} if game == "parachute" else {}}
        made = http.post("/api/tournaments", json=wanted).raise_for_status().json()
        path = f"/tournaments/{made['id']}"
        entered = (http.post(f"/api{path}/entrants", json={"name": f"Pupil {n}"}) for n in range(PUPILS))
        tokens = [each.json()["token"] for each in entered]
        projector = http.stream("GET", f"/t/{made['id']}/news?big", headers={"Accept": "text/event-stream"})
        with peak_of("The tournament", pid, peaks), projector:
            for number in range(1, ROUNDS + 1):
                http.post(
                    f"/api{path}/rounds", json={"round": number}, headers=bearer(made["token"])
                ).raise_for_status()
                list(pupils.map(lambda token: play(http, path, token), tokens))
        with peak_of("The reviews", pid, peaks):
            list(pupils.map(lambda token: review(http, token), tokens))
        assert 'data-status="running"' in http.get(run).text, "The lab run ended too soon to count."
    if max(peaks) >= MOST_MEGABYTES:
        sys.exit(f"That is not under {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    for each in sys.argv[1:] or ("battle-lines", "parachute"):
        print(each)
        main(each)
