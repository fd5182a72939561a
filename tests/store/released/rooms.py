"""Ordinary rooms, which every released database holds."""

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
