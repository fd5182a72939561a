"""A group driven through the API."""

from tests.support.players import Browser
from tests.support.tables import NAMES, Table, bearer


class Friends:
    """`tokens` are the members', by number. The first owns it."""

    def __init__(self, server, size=3, title="Thursdays"):
        made = server.http.post("/api/groups", json={"title": title, "name": NAMES[0]})
        assert made.status_code == 201, made.text
        self.server, self.tokens = server, [made.json()["token"]]
        self.id, self.key, self.link = (made.json()[name] for name in ("id", "key", "url"))
        self.path = f"/g/{self.id}"
        for name in NAMES[1:size]:
            self.tokens.append(self.join(name).json()["token"])

    def request(self, method, path="", token=None, **body):
        return self.server.http.request(
            method, f"/api/groups/{self.id}{path}", headers=bearer(token), json=body or None
        )

    def join(self, name, token=None, key=None):
        return self.request("POST", "/members", token, name=name, key=self.key if key is None else key)

    def browser(self, member):
        return Browser(self.server, self.tokens[member])

    def state(self, member=0, query=""):
        answer = self.request("GET", query, self.tokens[member])
        assert answer.status_code == 200, answer.text
        return answer.json()

    def standings(self, game="battle-lines", query="", member=0):
        rows = self.state(member, query)["standings"][game]
        return [(row["member"], row["played"], row["won"], row["drawn"]) for row in rows]

    def table(self, host, *others, game="battle-lines", start=True, **wanted):
        """`None` among the others is a guest."""
        made = self.request("POST", "/rooms", self.tokens[host], game=game, **wanted)
        assert made.status_code == 201, made.text
        table = Table.existing(self.server, made.json()["id"], self.tokens[host], [self.tokens[host]])
        for other in others:
            table.sit("Guest") if other is None else table.sit(NAMES[other], self.tokens[other])
        if start:
            table.start()
        return table

    def beats(self, winner, loser, **wanted):
        table = self.table(winner, loser, **wanted)
        assert table.post("/forfeit", table.tokens[1]).status_code == 200
        return table
