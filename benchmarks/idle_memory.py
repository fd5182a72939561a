"""A site's memory once every feature has been used, and after it has been idle. Linux only.

Usage: python -m benchmarks.idle_memory [MINUTES]
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

import httpx2

from benchmarks.players import bearer, serving

GAME = "battle-lines"


def family_of(pid: int) -> list[int]:
    listed = (task.read_text().split() for task in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for children in listed for child in children for each in family_of(int(child)))]


def megabytes_of(pid: int) -> float:
    rollups = [Path(f"/proc/{each}/smaps_rollup").read_text() for each in family_of(pid)]
    kilobytes = sum(
        int(size) for rollup in rollups for size in re.findall(r"^Pss:\s+(\d+)", rollup, re.MULTILINE)
    )
    return kilobytes / 1024


def report(moment: str, pid: int) -> None:
    print(f"{moment}: {megabytes_of(pid):.0f} MB (PSS) in {len(family_of(pid))} processes", flush=True)


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def play_out(http: httpx2.Client, room: str, tokens: list[str]) -> None:
    def has_ended() -> bool:
        for token in tokens:
            state = http.get(f"/api/rooms/{room}", headers=bearer(token)).json()
            if state["legal"]:
                move = {"seq": state["seq"], "move": state["legal"][0]}
                http.post(f"/api/rooms/{room}/moves", json=move, headers=bearer(token))
        return bool(state["status"] == "finished")

    wait_for(has_ended)


def use_every_feature(http: httpx2.Client) -> None:
    def goes_to(path: str, **form: str) -> str:
        return http.post(path, data=form).headers["location"]

    def get(path: str) -> str:
        return http.get(path, follow_redirects=True).raise_for_status().text

    room = goes_to("/rooms", game=GAME, bots="hard", name="Ann").removeprefix("/r/")
    me = http.cookies["cardtable"]
    get(f"/api/rooms/{room}/odds")
    play_out(http, room, [me])
    replay = http.get("/api/me/matches", headers=bearer(me)).json()["matches"][0]["replay"]
    get(f"{replay}?ask")
    wait_for(lambda: 'id="reviewing"' not in get(f"{replay}/review"))
    assert http.post("/replays", files={"record": get(f"{replay}/record")}).is_redirect
    play_out(http, goes_to(f"/daily/{GAME}").removeprefix("/r/"), [me])

    evening = goes_to("/tournaments", game=GAME, tournament_rounds="1")
    for name in ("Ben", "Cy"):
        http.post(
            f"/api/tournaments/{evening.removeprefix('/t/')}/entrants", json={"name": name}
        ).raise_for_status()
    goes_to(f"{evening}/rounds", round="1")

    test = goes_to("/lab/tests", game=GAME, question="Fun?", **{"second.flanking": "true"})
    room = goes_to(f"/p/{test.rpartition('/')[2]}").removeprefix("/r/")
    seats = [
        http.post(f"/api/rooms/{room}/seats", json={"name": name}).json()["token"] for name in ("Di", "Ed")
    ]
    http.post(f"/api/rooms/{room}/start", headers=bearer(me)).raise_for_status()
    play_out(http, room, seats)

    run = goes_to("/lab/runs", game=GAME, vary="spies", bots="easy", games="40", seed="1")
    wait_for(lambda: http.get(f"{run}/result.json").is_success)
    code = re.findall(r"/me/join#(\w+)", get(goes_to("/me/link")))[0]
    http.post("/me/join", data={"code": code}, headers=bearer(seats[0]) | {"Cookie": f"cardtable={seats[0]}"})
    goes_to("/me/link/confirm", device=re.findall(r'name="device" value="(\w+)"', get("/me/link"))[0])
    for path in ("/daily", test, evening, "/me", "/me/devices", "/watch", "/tv"):
        get(path)


if __name__ == "__main__":
    minutes = float(sys.argv[1]) if sys.argv[1:] else 5
    with serving(CARDTABLE_BOT_PACE="0") as (server, client):
        assert server.process
        report("At the start", server.process.pid)
        use_every_feature(client)
        report("Every feature used", server.process.pid)
        time.sleep(60 * minutes)
        report(f"After {minutes:g} idle minutes", server.process.pid)
