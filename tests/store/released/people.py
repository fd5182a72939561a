"""Every way in which a person had a place: linked devices, a room's own links, and a gallery."""

import re

from tests.support.tables import Table, command, hear, tell


def linked_devices(story):
    """The phone and the laptop are one player. The tablet was too, until it was signed out."""
    player = ("phone", "laptop")
    for who in (*player, "tablet"):
        _finished(story, f"{who} before linking", who, *player)
    left_behind = story.duel("rival", "tablet", "rival")
    left_behind.play(moves=4)

    phone, laptop, tablet = map(story.browser, (*player, "tablet"))
    phone.link(laptop)
    laptop.link(tablet)
    for who in player:
        _finished(story, f"{who} after linking", who, *player)
    own_row = next(row for row in tablet.page("/me/devices").select("#devices li") if "This" in row.text)
    phone.goes_to("/me/sign-out", device=own_row.button["value"])
    story.keep_room("left by the tablet", left_behind.id, *player, "rival")
    story.ask("tablet", f"/api/rooms/{left_behind.id}", status=401)

    unvisited = story.duel("phone", "phone", "rival")
    unvisited.play(moves=5)
    for who in player:
        story.ask(who, "/me", [f"/r/{unvisited.id}", f"/r/{left_behind.id}"])
    story.keep_room("unvisited by the laptop", unvisited.id, *player, "rival")
    story.codes["player link"] = story.browser("rival").new_link()


def _finished(story, name, who, *player):
    table = story.duel("rival", who, "rival")
    table.play()
    story.keep_room(name, table.id, *player, "rival")


def lent_seats(story):
    """The borrower has two of the lender's seats, and nothing else of theirs."""
    own = story.duel("borrower", "borrower", "neighbour")
    own.play()
    story.keep_room("borrower's own", own.id, "borrower", "neighbour")

    over, playing = (story.duel("neighbour", "lender", "neighbour") for _ in range(2))
    for name, table in (("lent and finished", over), ("lent and in play", playing)):
        table.play(moves=4)
        story.browser("borrower").goes_to(f"/r/{table.id}/device", code=_seat_code(story, table, "lender"))
        story.keep_room(name, table.id, "lender", "borrower", "neighbour")
    over.tokens[0] = story.tokens["borrower"]
    over.play()

    kept_back = story.duel("lender", "lender", "neighbour")
    kept_back.play()
    kept_back.start()
    story.codes["seat link"] = _seat_code(story, kept_back, "lender")
    story.keep_room("lender's own", kept_back.id, "lender", "neighbour")


def _seat_code(story, table, who):
    with table.socket(story.tokens[who], page=True) as socket:
        tell(socket, do="device")
        return re.search(r"/device#([\w-]+)", hear(socket, "/device#"))[1]


def gallery(story):
    """Its host has no seat, and its spectators have no place in any other room."""
    table = Table(story.server, "parachute", players=["Kit", "Lou", "Max"], options={"rounds": 1})
    players = dict(zip(("kit", "lou", "max"), table.tokens, strict=True))
    story.tokens |= {"seatless host": table.host, **players}
    table.play(moves=6)
    _from_the_gallery(story, table, "heckler", do="say", text="Boo!")
    # Members are numbered from 1 as they come: the host, the players, and then the heckler.
    assert command(table, table.host, "remove", member=len(players) + 2) is None
    _from_the_gallery(story, table, "chatter", do="say", text="What a spread ♠")
    _from_the_gallery(story, table, "queuer", do="ask_to_play", name="Quinn")

    story.keep_room("gallery", table.id, "seatless host", *players, "chatter", "queuer")
    story.ask("heckler", f"/api/rooms/{table.id}", status=403)
    story.ask("chatter", f"/r/{table.id}", ["What a spread ♠", "Quinn"])
    story.ask("kit", f"/r/{table.id}", ["Quinn"], hides=["What a spread ♠"])


def _from_the_gallery(story, table, who, **message):
    with table.socket(page=True, headers={"Cookie": f"cardtable={story.browser(who).token}"}) as socket:
        tell(socket, n=1, **message)
        hear(socket, '{"done": 1}')
