"""Who did what while a database was filled, and what to ask the server about it afterwards."""

from tests.support.players import Browser
from tests.support.released import answer_to
from tests.support.tables import Table, bearer


class Story:
    """People and things go by names, which later releases' tests use to find them."""

    def __init__(self, server):
        self.server = server
        self.tokens, self.rooms, self.ids, self.codes = {}, {}, {}, {}
        self._questions = []

    def restart(self, **settings):
        self.server.settings.update(settings)
        self.server.restart()

    def browser(self, who):
        """A name that is new gets a new cookie."""
        browser = Browser(self.server, self.tokens.get(who))
        self.tokens[who] = browser.token
        return browser

    def ask(self, who, path, shows=None, hides=(), status=200):
        """Of a page only the words that it `shows` and `hides` are kept, and of anything else the whole."""
        words = {} if shows is None else {"shows": list(shows), "hides": list(hides)}
        self._questions.append({"who": who, "path": path, "status": status, **words})

    def keep_room(self, name, room_id, *people, is_open=True):
        """`people` are all who have a place there. Whether others may see a daily deal depends on the day."""
        self.rooms[name] = {"id": room_id, "people": list(people)}
        for who in (None, *people) if is_open else people:
            self.ask(who, f"/api/rooms/{room_id}")

    def duel(self, host, first, second):
        """A started match of Battle Lines. The caller keeps the room, since more people may come."""
        wanted, headers = {"game": "battle-lines"}, bearer(self.tokens.get(host))
        made = self.server.http.post("/api/rooms", json=wanted, headers=headers)
        assert made.status_code == 201, made.text
        self.tokens[host] = made.json()["token"]
        table = Table.existing(self.server, made.json()["id"], self.tokens[host])
        for who in (first, second):
            self.tokens[who] = table.sit(who.title(), self.tokens.get(who))
        table.start()
        return table

    def replay_of(self, who, room_id):
        matches = answer_to(self.server, self.tokens[who], "/api/me/matches")["json"]["matches"]
        return next(each["replay"] for each in matches if each["room"] == room_id)

    def kept(self):
        for who in self.tokens:
            self._ask_for_history(who)
        answers = [self._answered(question) for question in self._questions]
        named = {"tokens": self.tokens, "rooms": self.rooms, "ids": self.ids, "codes": self.codes}
        return named | {"answers": answers}

    def _ask_for_history(self, who):
        history = answer_to(self.server, self.tokens[who], "/api/me/matches")
        if history["status"] != 200:
            return  # the API does not know someone who has only a lab run, say, and a later one may
        self.ask(who, "/api/me/matches")
        asked = {question["path"] for question in self._questions}
        for match in history["json"]["matches"]:
            if (path := f"{match['replay']}/record") not in asked:
                self.ask(who, path)

    def _answered(self, question):
        answer = answer_to(self.server, self.tokens.get(question["who"]), question["path"])
        assert answer["status"] == question["status"], (question, answer)
        if "shows" not in question:
            return question | answer
        assert all(words in answer["text"] for words in question["shows"]), (question, answer)
        assert not any(words in answer["text"] for words in question["hides"]), (question, answer)
        return question
