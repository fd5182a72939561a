"""In the made-up language, any English on a page is a text that never met a catalogue."""

import re
from contextlib import ExitStack

import pytest

from app.features import FEATURES
from app.games import load_kits
from app.rooms.actions.seating import BOT_NAMES
from app.store.values import Note
from app.web.language.catalogues import load_languages
from app.web.language.words import LANGUAGE
from app.web.rendering.slots import Slots, slots_module
from app.web.room.notes import SENTENCES, note_item
from engine.catalog import GAMES
from tests.games.test_every_presenter import log_of, page_of
from tests.support.deals import EVERYONE_FITS
from tests.support.made_up_language import NAMES, TAG, english_in, lengthened, write_catalogue
from tests.support.matches import record_json, viewers
from tests.support.players import Browser, known_token, play_beside_bots
from tests.support.positions import POSITIONS, position, scene_of
from tests.support.records import EVERY_VARIANT, played, upload
from tests.support.tables import Table, bearer, command, stranger, tell
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

WISH = {"Accept-Language": TAG}


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    write_catalogue(folder)
    before = LANGUAGE.set(load_languages(folder)[TAG])
    yield
    LANGUAGE.reset(before)


def english_at(server, path, token=None, **headers):
    return english_in(server.http.get(path, headers={**WISH, **bearer(token), **headers}).text)


def is_a_bots_name(text):
    return not english_in(re.sub("|".join(BOT_NAMES), "", text))


def english_pushed(socket, *messages):
    for message in (*messages, {"do": "ping"}):
        tell(socket, **message)
    found = set()
    while not (text := socket.recv(timeout=30)).startswith('{"now"'):
        found |= set() if text.startswith("{") else english_in(text)
    return found


def test_the_made_up_language_is_longer_and_hides_no_english():
    sentence = "Make a room and send the link to <b>%(name)s</b>."
    assert len(lengthened(sentence)) >= len(sentence) + 0.4 * len("Make a room and send the link to")
    assert english_in(f'<p title="Hello">{lengthened(sentence) % {"name": "Bo"}}</p>') == {"Hello", "Bo"}


@pytest.mark.parametrize("name", POSITIONS)
def test_every_telling_position_to_every_viewer(made_up, name):
    match = position(name)
    for seat in viewers(match):
        lines = " ".join(f"<li>{line.text}</li>" for line in log_of(match, seat, NAMES) if line)
        assert english_in(page_of(match, scene_of(match, seat, names=NAMES)) + lines) == set()


@pytest.mark.parametrize(
    "topic", [*SENTENCES, "retry", "set_deal", "ended_by_organiser", "restored", "play_test"]
)
def test_every_kind_of_note(made_up, topic):
    slots = Slots([module for feature in FEATURES for module in slots_module(feature, {})])
    facts = {"name": 4, "host": 1, "newcomer": NAMES[0], "wisher": 2, "num": 3, "card": "T"}
    html = note_item(Note(1, 1, 1, "news", None, "", "", topic, facts), False, slots=slots)
    assert html
    assert english_in(html) == set()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("battle-lines", EVERY_VARIANT),
        ("parachute", {"rounds": 2}),
        ("parachute", {"rounds": 1, "scoring": "shared", "hands": "open", "jam": "crash"}),
    ],
)
def test_a_whole_match_from_the_lobby_to_the_rematch(polyglot, game, options):
    players = NAMES[: GAMES[game].players[0]]
    deals = [EVERYONE_FITS] if game == "parachute" else []  # a shuffled one can crash before any move
    table = Table(
        polyglot, game, players, start=False, options=options, move_seconds=300, listed=True, deals=deals
    )
    guest = stranger(polyglot)
    with ExitStack() as opened:
        tokens = (table.host, *table.tokens[:2], guest)
        sockets = [opened.enter_context(table.socket(each, True, WISH, max_queue=None)) for each in tokens]
        found = set().union(*(english_pushed(socket, {"do": "menu"}) for socket in sockets))
        table.start()
        command(table, guest, "say", text="Привет")
        command(table, guest, "ask_to_play", name=NAMES[-1])
        for path in ("/", "/watch", table.url, f"{table.url}/rules", f"{table.url}?big"):
            found |= english_at(polyglot, path, table.tokens[0])
        table.play()
        command(table, table.tokens[0], "rematch")
        for socket in sockets:
            found |= english_pushed(socket, {"do": "start"}, {"do": "device"}, {"seq": 1, "move": "?"})
    assert found == set()


def test_every_other_page(polyglot):
    paths = ["/", "/?deleted", "/watch", "/replays", "/nowhere", "/r/222222222", "/join?code=1", "/lab"]
    paths += [f"/{page}/{game}" for game in GAMES for page in ("rules", "new")]
    paths += [f"{Table(polyglot).url}/device", "/lab/findings"]
    assert {path: found for path in paths if (found := english_at(polyglot, path))} == {}


@pytest.mark.parametrize("game", load_kits())
def test_a_replay_with_the_bots_advice(polyglot, game):
    match = played(game, **(EVERY_VARIANT if game == "battle-lines" else {"rounds": 1}))
    path = upload(polyglot, record_json(match, NAMES[: match.players]))
    found = english_at(polyglot, path)
    for at in (*range(12), match.seq - 1):
        found |= english_at(polyglot, f"{path}?at={at}&as=0", **{"HX-Request": "true"})
        found |= english_at(polyglot, f"{path}/advice?at={at}", **{"HX-Request": "true"})
    assert found == set()


@pytest.mark.parametrize("game", load_kits())
def test_a_review_and_the_daily_deal(polyglot, game):
    match = played(game, level="random", **(EVERY_VARIANT if game == "battle-lines" else {"rounds": 1}))
    review, me = upload(polyglot, record_json(match, NAMES[: match.players])) + "/review", Browser(polyglot)
    found = english_at(polyglot, review) | english_at(polyglot, "/daily")
    wait_until(lambda: me.page(review).find(id="luck"))
    room = me.goes_to(f"/daily/{game}", name=NAMES[0])
    found |= english_at(polyglot, review) | english_at(polyglot, "/daily", me.token)
    play_beside_bots(Table.existing(polyglot, room.removeprefix("/r/"), None, [me.token]))
    found = found.union(*(english_at(polyglot, path, me.token) for path in ("/daily", "/me")))
    assert {text for text in found if not is_a_bots_name(text)} == set()


def test_the_pages_for_linking_devices(polyglot):
    phone, laptop = (Browser(polyglot, known_token(polyglot)) for _ in range(2))
    code = phone.new_link()
    found = english_at(polyglot, "/me/link", phone.token) | english_at(polyglot, "/me/join")
    laptop.goes_to("/me/join", code=code)
    found |= english_at(polyglot, "/me/link", phone.token) | english_at(polyglot, "/me/link", laptop.token)
    phone.link(laptop)
    found |= english_at(polyglot, "/me/devices?link", phone.token) | english_at(polyglot, "/me?forgotten")
    assert found == set()


@pytest.mark.parametrize("game", load_kits())
def test_a_tournament_from_its_form_to_its_podium(polyglot, game):
    evening, lost = Evening(polyglot, NAMES[:5], game, rounds=1, move_seconds=300), Browser(polyglot)
    lost.goes_to(f"{evening.path}/claim", entrant=0)

    def english(*pages):
        tokens = (evening.organiser, evening.tokens[0], evening.tokens[4], None)
        return set().union(
            *(english_at(polyglot, evening.path + page, each) for page in pages for each in tokens)
        )

    found = english_at(polyglot, f"/tournaments?game={game}") | english(
        "", "/claim", "/entrants/0", "/device"
    )
    tables = evening.start(1)
    found |= english("", f"/tables/{tables[0].id}")
    for table in tables:
        evening.laptop.goes_to(f"{evening.path}/tables/{table.id}")
    assert found | english("") | english_at(polyglot, "/me", evening.organiser) == set()
