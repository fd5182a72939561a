from app.web.http.tokens import COOKIE
from tests.support.tables import Table


def through(server, table):
    """The same room, as another server serves it."""
    return Table.existing(server, table.id, table.host, table.tokens)


def made_in_a_browser(server):
    """Unlike a room made through the API, it can get an acting host."""
    made = server.http.post("/rooms", data={"game": "battle-lines"})
    return Table.existing(server, made.headers["location"].rpartition("/")[2], made.cookies[COOKIE])


def live_room(table):
    return next(live for live in table.server.site.rooms if live.id == table.id)


def next_move(table):
    """A mover's token, and the body of their request."""
    token, state = table.mover()
    return token, {"seq": state["seq"], "move": state["legal"][0]}
