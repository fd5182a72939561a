"""A bot that sits down in a Cardtable room and plays one match: python bot.py ROOM_LINK [NAME]"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def call(url: str, headers: dict[str, str], body: object = None) -> Any:
    """A POST if there is a body, and otherwise a GET."""
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json", **headers})) as answer:
        return json.load(answer)


def choose(state: dict[str, Any]) -> Any:
    """Your ideas go here: state["view"] is all that this seat can see. This one plays any card it can."""
    with_cards = [move for move in state["legal"] if move["move"] not in ("ask", "end_turn")]
    return random.choice(with_cards) if with_cards else state["legal"][-1]


def play(link: str, name: str = "Example bot") -> Any:
    site, _, room_id = link.rstrip("/").rpartition("/r/")
    room = f"{site}/api/rooms/{room_id}"
    me = {"Authorization": "Bearer " + call(f"{room}/seats", {}, {"name": name})["token"]}
    answered = None  # a state can come again before its seq has changed
    with connect(room.replace("http", "ws", 1) + "/live", additional_headers=me) as socket:
        for state in map(json.loads, socket):
            if "error" in state:  # usually someone else was quicker, so look again
                time.sleep(0.2)
                state, answered = call(room, me), None
            if state["status"] == "finished":
                return state["result"]
            if state["status"] == "lobby" or state["seq"] == answered:
                continue
            answered = state["seq"]
            if state["legal"]:
                socket.send(json.dumps({"seq": state["seq"], "move": choose(state)}))
            elif state["seat"] in state["invited"]:
                call(f"{room}/decline", me, {})
    sys.exit("The room was closed.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "/r/" not in sys.argv[1]:
        sys.exit(__doc__)
    try:
        print(json.dumps(play(*sys.argv[1:])))
    except HTTPError as refusal:
        sys.exit(f"The server said {refusal.code}: {refusal.read().decode()}")
