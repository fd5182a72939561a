"""Playing on a page as a person does: by what is marked, with no knowledge of the rules."""

from playwright.sync_api import expect

from engine.entries import Move
from tests.support.pages import PHONE, make_room, press, sit_down, wait_for_seq
from tests.support.positions import NAMES, position
from tests.support.tables import Table

PLAYABLE = '[data-state="playable"]'
PICKED = '[data-state="picked"]'
TARGET = '[data-state="target"]'

# One round trip for each page and move: a whole match makes hundreds.
_GLANCE = """(seq) => new Promise(function look(seen) {
  const position = document.getElementById("position").dataset;
  if (Number(position.seq) < seq) {
    return document.addEventListener("cardtable:pushed", () => look(seen), { once: true });
  }
  seen({
    over: document.querySelector(".results.final") !== null,
    call: position.call ?? "",
    seq: Number(position.seq),
    picked: document.querySelector('[data-state="picked"]') !== null,
    playable: document.querySelector('[data-state="playable"]') !== null,
    buttons: [...document.querySelectorAll("#actions button")].map((button) => button.id),
  });
})"""


def glance(page, seq=0):
    """What the page shows, once it has got as far as `seq`."""
    return page.evaluate(_GLANCE, seq)


def gather(visitor, server, game, players, size=PHONE):
    """From the home page to a lobby with everyone seated. Returns their pages, and a spectator's."""
    host = visitor(server.url, size)
    link = make_room(host, game)
    pages = [host, *(visitor(link, size) for _ in range(players - 1))]
    for page, name in zip(pages, NAMES, strict=False):
        sit_down(page, name)
    return pages, visitor(link, size)


def play_out(pages, make_move):
    """Let whoever is called on act, helpers first, until the results are up.

    `make_move` returns whether it made a move, and not just an answer.
    """
    seq = 1
    while True:
        seen = [(page, glance(page, seq)) for page in pages]
        if seen[0][1]["over"]:
            return
        page, state = min((each for each in seen if each[1]["call"]), key=lambda each: each[1]["call"])
        seq = state["seq"] + make_move(page, state)


def set_option(host, name, value):
    press(host, "#every-option summary")
    host.fill(f"#option-{name}", str(value))
    host.keyboard.press("Enter")


def totals(page):
    """The results' last column, by name."""
    rows = page.locator("#results tbody tr")
    expect(page.locator("#results")).to_be_visible()
    return {
        row.locator("th").text_content(): int(row.locator("td").last.text_content()) for row in rows.all()
    }


class Staged(Table):
    """A room that is played, through the API, up to one of the named positions."""

    def __init__(self, server, name, names=NAMES, **wanted):
        self.match = match = position(name)
        deals = [entry.to_json() for entry in match.log if entry.to_json()["move"] == "deal"]
        options = match.game.options.write(match.options)
        super().__init__(
            server, match.game.id, names[: match.players], options=options, deals=deals, **wanted
        )
        self._moves = [(seq, entry) for seq, entry in enumerate(match.log) if isinstance(entry, Move)]
        self._advance(leaving=1)

    def _advance(self, leaving):
        while len(self._moves) > leaving:
            seq, move = self._moves.pop(0)
            answer = self.post("/moves", self.tokens[move.seat], seq=seq, move=move.to_json())
            assert answer.status_code == 200, answer.text

    def open(self, visitor, seat=0, size=PHONE, before=lambda page: None, **options):
        """The first page to open sees the last move arrive."""
        page = visitor(self.url, size, token=None if seat is None else self.tokens[seat], **options)
        before(page)
        self._advance(leaving=0)
        wait_for_seq(page, self.match.seq)
        return page
