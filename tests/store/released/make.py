"""Keeps a small database of today's format, with what it must show, for every later release to open.

Usage, once for each release that adds a migration: python -m tests.store.released.make NAME
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from app.store.maintenance import back_up
from tests.support.servers import ServerThread
from tests.support.tables import Table, command, stranger


def fill(server):
    """Tables in every state, each with the words that its page must show."""
    asked = Table(server, "parachute", players=6, options={"rounds": 2, "deal": "all"}, move_seconds=300)
    state = asked.play(until=lambda state: state["view"]["round"] == 2 and len(state["view"]["spread"]) > 9)
    asked.move({"seat": state["seat"], "move": "ask"})
    asked.post("/decline", asked.tokens[state["seat"] - 1])
    command(asked, asked.tokens[0], "say", text="Anyone? 🙏")
    command(asked, stranger(server), "ask_to_play", name="Zoë")

    variants = {
        "line": "pick_two",
        "recycle": "kings",
        "max_hands": 8,
        "ace_in_the_hole": True,
        "spies": True,
    }
    answering = Table(server, options=variants, listed=True)
    answering.play()
    answering.start()
    answering.play(until=lambda state: state["view"]["phase"] == "answering")

    lobby = Table(server, "parachute", players=2, start=False, options={"scoring": "shared"})
    lobby.post("/bots", lobby.host, level="hard")
    return [(asked, ["Anyone? 🙏", "Zoë", ">sorry<"]), (answering, ["Ann", "Ben"]), (lobby, ["hard bot"])]


def kept(table, shows):
    states = [table.state(token) for token in (None, *table.tokens)]
    records = [
        table.request("GET", f"/record?match={number}").json() for number in range(1, states[0]["match"])
    ]
    return {
        "id": table.id,
        "host": table.host,
        "tokens": table.tokens,
        "states": states,
        "records": records,
        "shows": shows,
    }


if __name__ == "__main__":
    target = Path(__file__).with_name(sys.argv[1])
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ServerThread(f"sqlite:///{folder}/rooms.db")) as server,
    ):
        rooms = [kept(table, shows) for table, shows in fill(server)]
        back_up(server.settings["database"], target.with_suffix(".sqlite"))
    target.with_suffix(".json").write_text(json.dumps(rooms, separators=(",", ":")) + "\n")
