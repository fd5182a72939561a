"""A page that has applied every push equals a page that is loaded afresh."""

from contextlib import ExitStack, closing
from random import Random

import pytest
from lxml import html

from engine.catalog import GAMES
from tests.support.servers import ServerThread
from tests.support.tables import Table, bearer, eager_move, page_text, stranger, tell
from tests.support.waiting import wait_until

# Nothing that the time does may come between the two looks.
STILL = dict.fromkeys(
    ("away_after", "slow_after", "stand_in_after", "idle_stand_in_after", "round_pause", "request_presence"),
    9999,
)


@pytest.fixture(scope="module")
def still_server(tmp_path_factory):
    with closing(ServerThread(f"sqlite:///{tmp_path_factory.mktemp('pushes')}/rooms.db", **STILL)) as server:
        yield server


def written(element):
    return html.tostring(element, encoding="unicode", with_tail=False)


class OpenPage:
    """It applies pushes as htmx does."""

    def __init__(self, table, token, socket):
        self.table, self.token, self.socket = table, token, socket
        self.document = self.loaded_afresh()
        tell(socket, do="menu")

    def loaded_afresh(self):
        return html.document_fromstring(
            self.table.server.http.get(self.table.url, headers=bearer(self.token)).text
        )

    def apply(self, push):
        for part in html.fragments_fromstring(push):
            (target,) = self.document.xpath("//*[@id=$id]", id=part.get("id"))
            match part.tag, part.attrib.pop("hx-swap-oob", part.get("hx-swap")):
                case _, "outerMorph":
                    part.tail = target.tail
                    target.getparent().replace(target, part)
                case "hx-partial", "innerMorph":
                    target.text, target[:] = part.text, part[:]
                case "hx-partial", "beforeend":
                    target.extend(part)
                case unknown:
                    pytest.fail(f"No such swap: {unknown}")

    def catch_up(self):
        tell(self.socket, do="ping")  # answered after every push that is due
        while not (text := self.socket.recv(30)).startswith("{"):
            if "data-error" not in text:
                self.apply(text)

    def assert_current(self):
        self.table.request("GET", "/odds")
        self.catch_up()
        (kept, kept_log), (fresh, fresh_log) = map(shown, (self.document, self.loaded_afresh()))
        assert kept == fresh
        # A page that has just opened is given only the end of a long log.
        assert [line for line in kept_log if line in fresh_log] == fresh_log
        assert kept_log[-1:] == fresh_log[-1:]


def shown(document):
    """The room without its log, and the log's lines."""
    lines = [written(line) for line in document.get_element_by_id("log")]
    room = written(document.get_element_by_id("room")).replace("".join(lines), "")
    return " ".join(room.split()).replace("> <", "><"), lines


def act_at_random(table, pages, rng):
    state, page = table.state(), rng.choice(pages)
    if state["status"] != "playing":
        tell(page.socket, do=rng.choice(["rematch", "lobby", "start"]))
    elif rng.random() < 0.2:
        deed = rng.choice(["say", "decline", "thank", "ready", "ask_to_play"])
        tell(page.socket, do=deed, text="Hi <b>", seat=0, name="Zoe")
    elif legal := table.state(table.tokens[rng.choice(state["awaited"] + state["invited"])])["legal"]:
        table.move(rng.choice(legal) if rng.random() < 0.3 else eager_move(legal, rng))
    page.catch_up()


def random_table(server, game, rng):
    options = {option.name: rng.choice(option.values) for option in game.options}
    options |= {"rounds": 2} if game.id == "parachute" else {"max_hands": 5}
    start = game.start(game.options.read(options), game.players[0])
    deals = [game.chance(start, rng).to_json() for _ in range(2)]
    return Table(server, game.id, options=options, deals=deals, start=False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    "seeds", [1, pytest.param(3, marks=pytest.mark.sweep), pytest.param(60, marks=pytest.mark.soak)]
)
def test_for_players_and_spectators_from_the_lobby_to_the_next_match(still_server, game, seeds):
    for rng in map(Random, range(seeds)):
        table = random_table(still_server, game, rng)
        with ExitStack() as opened:
            pages = [
                OpenPage(table, token, opened.enter_context(table.socket(token, page=True, max_queue=None)))
                for token in (*table.tokens, table.host, stranger(still_server), None)
            ]
            wait_until(lambda table=table: "3<span> watching" in page_text(table))
            while (state := table.state())["match"] == 1:
                act_at_random(table, pages, rng)
                if rng.random() < 0.12 or state["status"] != "playing":
                    rng.choice(pages).assert_current()
            for page in pages:
                page.assert_current()
