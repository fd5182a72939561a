"""How much of a round of *Play now* a person spends waiting for bots, at the standard pace.

A stand-in for the person takes a fixed time over each action, lays and helps whenever it can, asks when it
is stuck, and leaves its sorries to the page after the first.

Usage: python -m benchmarks.waiting [ROUNDS] [SECONDS_PER_ACTION]
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from app.settings import Settings
from app.web.http.tokens import COOKIE
from app.web.rendering.templates import templates
from tests.support.servers import ServerProcess
from tests.support.tables import Table, command

AUTOMATIC_SORRY = 0.3
POLL = 0.03


def waiting_share(server: Any, seconds_per_action: float) -> tuple[float, float]:
    """The share of one round in which the person had nothing to do, and the round's length in seconds."""
    starts = vars(templates.get_template("games/parachute/quick_start.html").module)["starts"]
    made = server.http.post("/rooms", data={"game": "parachute", **starts[0][1]})
    token = made.cookies[COOKIE]
    table = Table.existing(server, made.headers["location"].rpartition("/")[2], token, [token])
    began, busy, said_sorry, declined = time.monotonic(), 0.0, False, None
    while (state := table.state(token))["status"] == "playing":
        moves = sorted(state["legal"], key=lambda move: (move["move"] == "end_turn", move["move"] == "ask"))
        turn = state["view"]["turn"]
        is_own_turn = 0 in state["awaited"]
        if is_own_turn and moves[0]["move"] == "end_turn" and _awaits_answers(table, token):
            time.sleep(POLL)
        elif moves:
            time.sleep(seconds_per_action)
            busy += seconds_per_action
            table.post("/moves", token, seq=state["seq"], move=moves[0])
        elif 0 in state["invited"] and declined != turn["number"]:
            time.sleep(AUTOMATIC_SORRY if said_sorry else seconds_per_action)
            busy += 0 if said_sorry else seconds_per_action
            command(table, token, "decline")
            said_sorry, declined = True, turn["number"]
        else:
            time.sleep(POLL)
    length = time.monotonic() - began
    return 1 - busy / length, length


def _awaits_answers(table: Any, token: str) -> bool:
    page = table.server.http.get(table.url, headers={"Authorization": f"Bearer {token}"})
    return "Not everyone has answered" in page.text


def main(rounds: int = 12, seconds_per_action: float = 2.5) -> None:
    standard = {name: Settings.model_fields[name].default for name in ("bot_pace", "bot_effort")}
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ServerProcess(f"sqlite:///{folder}/rooms.db", **standard)) as server,
        ThreadPoolExecutor(rounds) as people,
    ):
        measured = list(people.map(lambda _: waiting_share(server, seconds_per_action), range(rounds)))
    shares, lengths = zip(*measured, strict=True)
    print(f"Waiting: median {statistics.median(shares):.0%}, from {min(shares):.0%} to {max(shares):.0%}")
    print(f"A round: median {statistics.median(lengths):.0f} s")


if __name__ == "__main__":
    main(*(read(text) for read, text in zip((int, float), sys.argv[1:], strict=False)))
