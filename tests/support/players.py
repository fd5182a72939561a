"""One token across rooms, as a browser has it."""

import re
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from app.players.tokens import device_of, first_player_of, handle_of, new_token
from tests.support.tables import Table, bearer, command, eager_move
from tests.support.waiting import wait_until


class Browser:
    def __init__(self, server, token=None, agent=""):
        self.server, self.token = server, token or new_token()
        self._headers = {"Cookie": f"cardtable={self.token}", "User-Agent": agent}

    def get(self, path):
        return self.server.http.get(path, headers=self._headers)

    def post(self, path, **form):
        return self.server.http.post(path, data=form, headers=self._headers)

    def page(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, answer.text
        return BeautifulSoup(answer.text, "html.parser")

    def goes_to(self, path, **form):
        answer = self.post(path, **form)
        assert answer.status_code == 303, answer.text
        return answer.headers["location"]

    def matches(self):
        """The paths of the replays that `/me` lists."""
        return [urlsplit(row.a["href"]).path for row in self.page("/me").select("#history li")]

    def room(self, path, **form):
        """The room that the form leads to, with this browser as its host and in its first seat."""
        return Table.existing(
            self.server, self.goes_to(path, **form).rpartition("/")[2], self.token, [self.token]
        )

    def new_link(self, place=""):
        return self.page(self.goes_to("/me/link", place=place)).find(id="private-link").text.partition("#")[2]

    def link(self, other):
        other.goes_to("/me/join", code=self.new_link())
        self.goes_to("/me/link/confirm", device=self.page("/me/link").find(id="confirm-link")["value"])

    def lend(self, other, place):
        """Give the other device the room or the tournament at that path."""
        assert other.goes_to(f"{place}/device", code=self.new_link(place)) == place

    def sign_out(self, other):
        assert self.goes_to("/me/sign-out", device=handle_of(device_of(other.token))).endswith("?signed-out")

    def devices(self):
        return [" ".join(row.span.text.split()) for row in self.page("/me/devices").select("#devices li")]

    def forget(self):
        assert self.goes_to("/me/forget").startswith("/me?forgotten")


def player_of(token):
    return first_player_of(device_of(token))


def error_of(answer):
    return answer.status_code, re.search(r'data-error="(\w+)"', answer.text)[1]


def known_token(server):
    return Table(server, players=0, start=False).host


def duel(server, first=None, second=None, bot=None, **wanted):
    """A started match of Battle Lines, with those tokens in its seats."""
    table = Table(server, players=0, start=False, **wanted)
    table.sit("Ann", first)
    table.add_bots(bot) if bot else table.sit("Ben", second)
    table.start()
    return table


def play_beside_bots(table, seat=0, rng=None):
    """To the end, with the first move that does anything unless given `rng`. It never helps."""
    token = table.tokens[seat]

    def has_ended():
        state = table.state(token)
        if seat in state["awaited"]:
            move = eager_move(state["legal"], rng) if rng else _first_move(state["legal"])
            table.post("/moves", token, seq=state["seq"], move=move)
        elif seat in state["invited"]:
            command(table, token, "decline")
        return state["status"] == "finished" and state

    return wait_until(has_ended, "the end of the match", timeout=90, pause=0.002)


def _first_move(legal):
    return next((move for move in legal if move["move"] not in ("ask", "end_turn")), legal[-1])


def replay_of(server, token):
    """The path of the player's latest match."""
    return urlsplit(history(server, token)["matches"][0]["replay"]).path


def history(server, token, path="/api/me/matches"):
    answer = server.http.get(path, headers=bearer(token))
    assert answer.status_code == 200, answer.text
    return answer.json()
