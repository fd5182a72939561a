"""What one visitor can do within the limits. Each function is one round, called over and over."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from itertools import count

import httpx2
from websockets.sync.client import connect

from app.players.tokens import new_token
from benchmarks.players import bearer, scripted
from engine.record import record_of

LONG_MATCH = {"recycle": "all_cards", "max_hands": 1000}
LAB_RUN = {"game": "parachute", "vary": "jam", "bots": "hard", "games": "5000", "seed": "1"}
_seeds = count()


def tower_of_accents(http: httpx2.Client) -> None:
    tower = json.dumps({"\u0301" * 20_000 + "\u0316" * 20_000: 1}, ensure_ascii=False)
    http.post("/replays", files={"record": ("tower.json", tower)})


def _room_of_bots(http: httpx2.Client, level: str, seats: int, **wanted: object) -> str | None:
    made = http.post("/api/rooms", json=wanted)
    if made.is_error:
        return None
    path, host = f"/api/rooms/{made.json()['id']}", bearer(made.json()["token"])
    for step in (*["bots"] * seats, "start"):
        http.post(f"{path}/{step}", json={"level": level}, headers=host)
    return path


def rooms_of_hard_bots(http: httpx2.Client) -> None:
    _room_of_bots(http, "hard", 4, game="parachute", options={"rounds": 20})


def missing_rooms(http: httpx2.Client) -> None:
    http.get("/r/222222222")


def lab_runs(http: httpx2.Client) -> None:
    http.cookies.clear()
    assert http.post("/lab/runs", data=LAB_RUN | {"seed": str(next(_seeds))}).status_code != 422


@cache
def _long_record() -> str:
    matches = (scripted("battle-lines", 2, seed, **LONG_MATCH) for seed in count())
    match = next(match for match in matches if match.seq > 3000)
    return json.dumps(record_of(match.game, match.options, ["NAME", "Ben"], match.log).to_json())


def long_replays(http: httpx2.Client, paths: list[str] = []) -> None:  # noqa: B006 - kept between rounds
    sent = http.post("/replays", files={"record": _long_record().replace("NAME", f"Ann {next(_seeds)}")})
    paths += [sent.headers["location"]] if sent.is_redirect else []
    for path in paths[-30:]:
        http.get(path, params={"at": 2500})
    http.get(f"{paths[-1]}/record")


def long_matches(http: httpx2.Client, paths: list[str] = []) -> None:  # noqa: B006 - kept between rounds
    if not paths:
        paths += filter(None, [_room_of_bots(http, "easy", 2, game="battle-lines", options=LONG_MATCH)])
    for path in paths:
        http.get(f"{path}/events")


def crowded_room(http: httpx2.Client) -> None:
    """250 strangers ask to play, most with their menus open, and leave."""
    path = _room_of_bots(http, "easy", 2, game="battle-lines")
    if path is None:
        return
    url = str(http.base_url.copy_with(scheme="ws", path=f"{path.replace('/api/rooms', '/r')}/live"))
    for crowd in (197, 53):
        with ExitStack() as opened:
            for number in range(crowd):
                headers = {
                    "Cookie": f"cardtable={new_token()}",
                    "X-Forwarded-For": http.headers["X-Forwarded-For"],
                }
                page = connect(url, additional_headers=headers, proxy=None, max_queue=None, open_timeout=60)
                socket = opened.enter_context(page)
                socket.send('{"do": "menu"}')
                socket.send(json.dumps({"do": "ask_to_play", "name": f"Guest {crowd} {number}"}))


NUISANCES: list[Callable[[httpx2.Client], None]] = [
    tower_of_accents,
    rooms_of_hard_bots,
    missing_rooms,
    lab_runs,
    long_replays,
    long_matches,
    crowded_room,
]
