"""A room driven through the API, as a script would."""

import html
import json
import re
from random import Random

import lxml.html
from websockets.sync.client import connect

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Table:
    """`host` is the host's token, and `tokens` are the players', by seat."""

    def __init__(self, server, game="battle-lines", players=None, start=True, **wanted):
        self.server = server
        made = server.http.post("/api/rooms", json={"game": game, **wanted})
        assert made.status_code == 201, made.text
        self.id, self.host = made.json()["id"], made.json()["token"]
        self.tokens = []
        if players is None:
            players = 2 if game == "battle-lines" else 3
        for name in NAMES[:players] if isinstance(players, int) else players:
            self.sit(name)
        if start:
            self.start()

    @classmethod
    def existing(cls, server, room_id, host, tokens=()):
        table = cls.__new__(cls)
        table.server, table.id, table.host, table.tokens = server, room_id, host, list(tokens)
        return table

    @property
    def url(self):
        return f"{self.server.url}/r/{self.id}"

    def request(self, method, path="", token=None, **arguments):
        return self.server.http.request(
            method, f"/api/rooms/{self.id}{path}", headers=bearer(token), **arguments
        )

    def post(self, path, token=None, **body):
        return self.request("POST", path, token, json=body)

    def sit(self, name, token=None):
        answer = self.post("/seats", token, name=name)
        assert answer.status_code == 201, answer.text
        self.tokens.append(answer.json()["token"])
        return self.tokens[-1]

    def add_bots(self, *levels):
        for level in levels:
            assert self.post("/bots", self.host, level=level).status_code == 201
            self.tokens.append(None)

    def start(self):
        answer = self.post("/start", self.host)
        assert answer.status_code == 200, answer.text

    def state(self, token=None):
        answer = self.request("GET", token=token)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def mover(self):
        """The token and the state of a seat that the table waits for."""
        token = self.tokens[self.state()["awaited"][0]]
        return token, self.state(token)

    def move(self, move):
        """Make a move in the present position."""
        answer = self.post("/moves", self.tokens[move["seat"]], seq=self.state()["seq"], move=move)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def play(self, moves=None, until=lambda state: False, rng=None):
        """Play eagerly: to the end, for so many moves, or until the mover's state satisfies `until`."""
        rng, made, state = rng or Random(0), 0, self.state()
        while state["status"] == "playing" and made != moves:
            token = self.tokens[state["awaited"][0]]
            if state["seat"] != state["awaited"][0]:
                state = self.state(token)
            if until(state):
                break
            answer = self.post("/moves", token, seq=state["seq"], move=eager_move(state["legal"], rng))
            assert answer.status_code == 200, answer.text
            state, made = answer.json(), made + 1
        return state

    def socket(self, token=None, page=False, headers=None, **arguments):
        path = f"/r/{self.id}/live" if page else f"/api/rooms/{self.id}/live"
        address = self.server.url.replace("http", "ws", 1) + path
        return connect(
            address, additional_headers={**bearer(token), **(headers or {})}, proxy=None, **arguments
        )


def eager_move(legal, rng):
    return rng.choice([move for move in legal if move["move"] not in ("ask", "end_turn")] or legal[-1:])


def hear(socket, wanted):
    """The next message that holds the text, or the next JSON one for which the function is true."""
    while True:
        text = socket.recv(timeout=30)
        if isinstance(wanted, str):
            if wanted in text:
                return text
        elif wanted(message := json.loads(text)):
            return message


def tell(socket, **message):
    socket.send(json.dumps(message))


def command(table, token, do, **fields):
    """Send what a page's button would, and return the code of the refusal, or None."""
    with table.socket(token, page=True) as socket:
        tell(socket, do=do, **fields)
        tell(socket, do="ping")  # answered only after the command
        while not (text := socket.recv(timeout=30)).startswith("{"):
            if refusal := re.search(r'data-error="(\w+)"', text):
                return refusal[1]
    return None


def stranger(server):
    """A token that the server knows from another room."""
    return Table(server, players=0, start=False).host


def page_text(table, token=None):
    return html.unescape(table.server.http.get(f"/r/{table.id}", headers=bearer(token)).text)


def assert_refused(answer, status, code):
    assert (answer.status_code, answer.json()["error"]) == (status, code), answer.text
    assert answer.json()["message"].endswith(".")


def without(push, *ids):
    """The push, less those regions."""
    parts = lxml.html.fragments_fromstring(push)
    return "".join(
        lxml.html.tostring(each, encoding="unicode") for each in parts if each.get("id") not in ids
    )
