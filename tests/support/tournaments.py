"""A tournament driven through the API."""

from tests.support.players import Browser
from tests.support.tables import Table, bearer


class Evening:
    """`tokens` are the entrants', by number."""

    def __init__(self, server, entrants=4, game="battle-lines", rounds=2, **wanted):
        self.server, self.tokens = server, []
        made = server.http.post("/api/tournaments", json={"game": game, "rounds": rounds, **wanted})
        assert made.status_code == 201, made.text
        self.id, self.organiser = made.json()["id"], made.json()["token"]
        self.path = f"/t/{self.id}"
        for name in (
            (f"Player {number}" for number in range(entrants)) if isinstance(entrants, int) else entrants
        ):
            self.enter(name)

    @property
    def laptop(self):
        return Browser(self.server, self.organiser)

    def request(self, method, path="", token=None, server=None, **body):
        return (server or self.server).http.request(
            method, f"/api/tournaments/{self.id}{path}", headers=bearer(token), json=body or None
        )

    def enter(self, name):
        answer = self.request("POST", "/entrants", name=name)
        assert (answer.status_code, answer.json().get("entrant")) == (201, len(self.tokens)), answer.text
        self.tokens.append(answer.json()["token"])

    def state(self, token=None):
        answer = self.request("GET", token=token)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def points(self):
        return {each["entrant"]: each["points"] for each in self.state()["standings"]}

    def try_round(self, number, server=None):
        return self.request("POST", "/rounds", self.organiser, server, round=number)

    def start(self, number):
        answer = self.try_round(number)
        assert answer.status_code == 200, answer.text
        return self.tables()

    def tables(self):
        """This round's, each with its `entrants`."""
        state, tables = self.state(), []
        for each in (each for each in state["tables"] if each["round"] == state["round"]):
            tokens = [None if entrant is None else self.tokens[entrant] for entrant in each["entrants"]]
            tables.append(Table.existing(self.server, each["room"], None, tokens))
            tables[-1].entrants = each["entrants"]
        return tables

    def give_up(self):
        """At every table, seat 1 forfeits."""
        for table in self.tables():
            assert table.post("/forfeit", table.tokens[1]).status_code == 200
