"""A bot that sits down in a Cardtable room and plays one match: python bot.py ROOM_LINK [NAME]"""

import json
import random
import re
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def call(url: str, headers: dict[str, str], body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()  # with data it is a POST
    return json.load(urlopen(Request(url, data, headers), timeout=30))


def choose(state: dict[str, Any]) -> Any:
    """Your ideas go here: state["view"] is all that this seat can see. This one plays any card it can."""
    with_cards = [move for move in state["legal"] if move["move"] not in ("ask", "end_turn")]
    return random.choice(with_cards) if with_cards else state["legal"][-1]


def play(link: str, name: str = "Example bot") -> Any:
    room = re.sub(r"/r/([\w-]+).*", r"/api/rooms/\1", link)
    me = {"Authorization": "Bearer " + call(f"{room}/seats", {}, {"name": name})["token"]}
    while True:
        try:
            call(room, me)  # a room that is gone answers 404
            answered = None
            with connect(room.replace("http", "ws", 1) + "/live", additional_headers=me) as socket:
                for state in map(json.loads, socket):
                    if "error" in state:  # usually someone else was quicker, so look again
                        time.sleep(0.2)
                        state, answered = call(room, me), None
                    if state["status"] == "finished":
                        return state["result"]
                    if state["legal"] and state["seq"] != answered:  # a state can come twice
                        socket.send(json.dumps({"seq": state["seq"], "move": choose(state)}))
                    elif state["seat"] in state["invited"] and state["seq"] != answered:
                        call(f"{room}/decline", me, {})
                    answered = state["seq"]
        except (OSError, WebSocketException, HTTPException) as fault:  # most likely a restart
            if isinstance(fault, HTTPError) and fault.code in (401, 403, 404):
                raise
        time.sleep(random.uniform(0.5, 1.5))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "/r/" not in sys.argv[1]:
        sys.exit(__doc__)
    try:
        print(json.dumps(play(*sys.argv[1:])))
    except OSError as fault:
        sys.exit(f"{fault} {fault.read().decode() if isinstance(fault, HTTPError) else ''}")
