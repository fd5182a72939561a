"""A match as its spectators have it."""

import pytest
from playwright.sync_api import expect

from app.store.loading import load_log
from engine.catalog import GAMES
from engine.outlook import outlooks_of
from tests.support.pages import NARROW, PHONE, PROJECTOR, assert_sound, press, seq_shown, wait_for_seq
from tests.support.tables import Table


def show_outlook(table, *pages):
    outlook = table.request("GET", "/odds").json()["outlook"]
    for page in pages:
        expect(page.locator("#odds")).to_have_attribute("data-outlook", str(outlook))


@pytest.mark.sweep
def test_a_spectator_joins_late_looks_back_chats_unseen_and_stays_to_the_end(visitor, server):
    table = Table(server)
    seq = table.play(moves=8)["seq"]
    big, player = visitor(f"{table.url}?big", PROJECTOR), visitor(table.url, token=table.tokens[0])
    # The greeting fades, so the phone is opened last: a busy machine takes that long over two more pages.
    phone = visitor(table.url, PHONE)
    expect(phone.locator("#flash")).to_contain_text(", in hand ")
    show_outlook(table, phone, big)
    expect(player.locator("#odds")).to_have_count(0)
    assert_sound(phone)

    before = phone.inner_text("#scoreboard")
    for back in (1, 2, 3):
        press(phone, "#look-back")
        expect(phone.locator("#position")).to_have_attribute("data-seq", str(seq - back))
    assert phone.inner_text("#scoreboard") != before
    now = table.play(moves=2)["seq"]
    expect(phone.locator("#position")).to_have_attribute("data-present", str(now))
    assert seq_shown(phone) == seq - 3
    assert_sound(phone)
    press(phone, "#look-live")
    wait_for_seq(phone, now)
    show_outlook(table, phone, big)

    press(phone, "#cheer-clap")
    expect(big.locator("#cheers")).to_have_text("👏 1")
    press(phone, "#open-talk")
    phone.fill("#chat-text", "Take the queen")
    phone.keyboard.press("Enter")
    player.fill("#chat-text", "Hello, gallery")
    player.keyboard.press("Enter")
    for page in (phone, player):
        expect(page.locator("#log")).to_contain_text("Hello, gallery")
    expect(phone.locator("#log")).to_contain_text("Take the queen")
    assert "Take the queen" not in player.content() + big.content()
    press(phone, "#close-talk")

    table.play()
    for page in (phone, big):
        expect(page.locator("#results")).to_be_visible()
    show_outlook(table, phone, big)
    expect(player.locator("#log")).to_contain_text("Take the queen")


def test_parachute_can_be_looked_through_with_the_slider_and_the_keys(visitor, server):
    table = Table(server, "parachute")
    seq = table.play(moves=10)["seq"]
    page = visitor(table.url, NARROW)
    show_outlook(table, page)
    assert_sound(page)
    page.fill("#look-slider", "1")
    expect(page.locator("#position")).to_have_attribute("data-seq", "1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_attribute("data-seq", "2")
    page.keyboard.press("End")
    wait_for_seq(page, seq)
    expect(page.locator("#look-live")).to_be_hidden()


def test_the_watch_page_updates_and_a_tap_takes_a_seat(visitor, start_server):
    server = start_server(watch_refresh=0.2)
    page = visitor(f"{server.url}/watch", PHONE)
    expect(page.locator("#no-matches")).to_be_visible()
    match, lobby = Table(server, listed=True), Table(server, players=1, start=False, wants_players=True)
    expect(page.locator(f"#watch-{match.id}")).to_contain_text("Ann")
    assert_sound(page)
    page.press(f"#sit-at-{lobby.id}", "Enter")
    expect(page.locator("#stand")).to_be_visible()
    assert lobby.state()["players"] == ["Ann", "Player"]


@pytest.mark.sweep
def test_tv_moves_on_from_a_match_that_has_ended_to_the_bots(visitor, start_server):
    server = start_server(tv_pause=0.3, bot_pace=0.2)
    table = Table(server, listed=True)
    page = visitor(f"{server.url}/watch", PHONE)
    page.tap("#watch-tv")
    expect(page.locator("#scoreboard")).to_contain_text("Ann")
    table.play()
    expect(page.locator("#scoreboard")).to_contain_text("Cog")
    wait_for_seq(page, 3)


# Each fight with the odds as its cards are taken away, and for how long each result is up.
_RECORD_TV = """() => {
  window.fights = new Map();
  window.results = new Map();
  setInterval(() => {
    const fight = document.querySelector("#theatre .fight:not(.undecided)");
    const { match, seq } = position.dataset;
    if (fight) fights.set(fight, { match, seq, odds: odds.dataset.outlook });
    if (document.querySelector(".results.final")) results.set(match, (results.get(match) ?? 0) + 50);
  }, 50);
}"""


@pytest.mark.soak
@pytest.mark.parametrize("query", ["", "?big"])
def test_at_the_default_pace_tv_has_the_odds_of_every_move_and_shows_each_result(
    visitor, start_server, query
):
    server = start_server(bot_pace=1.2, bot_effort=1)
    page = visitor(f"{server.url}/tv{query}", PROJECTOR if query else PHONE, reduced_motion="no-preference")
    page.evaluate(_RECORD_TV)
    page.wait_for_function("() => position.dataset.match === '3'", timeout=300_000)
    fights, results = page.evaluate("() => [[...fights.values()], [...results.values()]]")
    assert len(results) == 2
    assert min(results) >= 5000
    room = server.site.rooms.in_memory(page.url.partition("/r/")[2].partition("?")[0]).state.room
    for heading in room.matches[:2]:
        log = server.run(server.site.store.read(load_log, heading.id))
        game = GAMES[heading.game]
        outlooks = outlooks_of(game.id, game.options.read({}), 2, list(map(game.read_entry, log)))
        seen = [each for each in fights if each["match"] == str(heading.number)]
        assert {int(each["seq"]) for each in seen} >= set(range(3, len(log)))
        assert [float(each["odds"]) for each in seen] == [outlooks[int(each["seq"]) - 1] for each in seen]
