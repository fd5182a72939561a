"""The way to a table: the home page, the lobby and the pages around them."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.rooms.keys import read_aloud
from app.web.language.catalogues import load_languages
from engine.catalog import GAMES
from tests.support.links import FreezableLink
from tests.support.pages import (
    HOME_NETWORK_HOST,
    PHONE,
    assert_sound,
    choose_preset,
    make_room,
    press,
    sit_down,
    start_match,
    wait_for_seq,
    wait_until_live,
)
from tests.support.sweeps import swept
from tests.support.tables import Table, command, stranger

AWKWARD_NAMES = ["W" * 20, "<b>x</b>", "=1+1", "שרה לוי", "🦊" * 20, "M" * 20, "'\"&amp;"]


def test_the_sites_pages_are_sound(server, visitor):
    table = Table(server, "parachute", players=AWKWARD_NAMES, listed=True)
    page = visitor(server.url, token=table.tokens[1], expected=["404"])
    expect(page.locator(".room-list")).to_contain_text(f"{'W' * 20}’s turn")
    paths = ["", "/watch", "/new/battle-lines", "/r/222222222", f"/r/{table.id}/device"]
    for path in paths + [f"/rules/{game}" for game in GAMES]:
        page.goto(server.url + path)
        assert_sound(page)


def test_the_lobby_and_its_dialogs_are_sound_and_show_names_as_typed(server, visitor):
    table = Table(server, "parachute", players=AWKWARD_NAMES, start=False, options={"jam": "crash"})
    command(table, stranger(server), "say", text="x" * 300)
    page = visitor(table.url, token=table.host)
    assert [
        name.strip("\u2068\u2069") for name in page.locator("#seats bdi").all_inner_texts()
    ] == AWKWARD_NAMES
    expect(page.locator("#chosen-rules .warning")).to_contain_text("crash")
    page.get_by_text("Change options").click()
    assert_sound(page)
    page.click("#open-menu")
    assert_sound(page)
    page.locator("#menu").get_by_role("button", name="Rules").click()
    expect(page.locator("#rules-text")).to_contain_text("crash")
    assert_sound(page)


def test_a_name_is_refused_with_a_reason_and_remembered_once_it_is_taken(server, visitor):
    table = Table(server, players=1, start=False)
    page = visitor(server.url, PHONE)
    page.fill("#code", read_aloud(table.id))
    page.keyboard.press("Enter")
    wait_until_live(page)
    expect(page.locator("#sit-name")).to_be_focused()
    for name, reason in (
        (" ann ", "Pick another name"),
        ("\u200b", "others can see"),
        ("x" * 500, "at most 20"),
    ):
        page.fill("#sit-name", name)
        page.keyboard.press("Enter")
        expect(page.locator("#notice")).to_contain_text(reason)
    sit_down(page, "Ben")
    page.goto(Table(server, players=0, start=False).url)
    expect(page.locator("#sit-name")).to_have_value("Ben")


def test_the_host_sets_the_rules_and_the_seats_without_sitting_down(server, visitor):
    host = visitor(server.url)
    guest = visitor(make_room(host, "battle-lines"), PHONE)
    sit_down(guest, "Ben")
    expect(host.locator("#seats")).to_contain_text("Ben")
    press(host, host.get_by_text("Change options"))
    host.get_by_label("Flanking").check()
    expect(guest.locator("#chosen-rules")).to_contain_text("Flanking")
    choose_preset(host, "plain")
    expect(host.get_by_label("Flanking")).not_to_be_checked()
    host.get_by_label("Move timer").select_option("300")
    host.get_by_role("button", name="Remove Ben").click()
    sit_down(guest, "Benny")
    host.get_by_role("button", name="Add a bot").click()
    start_match(host)
    expect(guest).to_have_title(re.compile("Your turn"))
    expect(guest.get_by_role("timer")).to_have_text(re.compile(r"[45]:\d\d"))
    expect(guest.locator("#watching")).to_contain_text("1")


def test_every_option_can_be_chosen_before_the_room_is_made(server, visitor):
    page = visitor(f"{server.url}/new/parachute", PHONE)
    page.get_by_label("King next to ace").uncheck()
    page.get_by_label("Rounds").fill("7")
    page.get_by_role("button", name="Make the room").click()
    expect(page.locator("#chosen-rules b")).to_have_text(
        ["Rounds: 7.", "King next to ace: off.", "Take-backs: on."]
    )


def test_one_press_plays_with_bots_or_watches_them(start_server, visitor):
    server = start_server()  # on a shared one, Watch TV might show another test's match
    page = visitor(server.url, PHONE)
    for label, players in (("Play now with bots", 4), ("Play now with a bot", 2)):
        page.get_by_role("button", name=label).click()
        expect(page).to_have_title(re.compile("Your turn"))
        assert len(server.http.get(page.url.replace("/r/", "/api/rooms/")).json()["players"]) == players
        page.goto(server.url)
    page.get_by_role("link", name="Watch TV").click()
    wait_for_seq(page, 5)


def test_over_plain_http_the_cookie_the_socket_and_copy_all_work(server, visitor):
    site = f"http://{HOME_NETWORK_HOST}:{server.port}"
    page = visitor(site, PHONE)
    link = make_room(page, "parachute")
    assert not page.evaluate("() => isSecureContext")
    sit_down(page, "Ann")
    page.locator("#invitation").get_by_role("button", name="Copy").click()
    press(page, "#open-talk")
    page.focus("#chat-text")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#chat-text")).to_have_value(link)
    assert link.startswith(f"{site}/r/")
    page.reload()
    expect(page.locator("#stand")).to_be_visible()


@pytest.mark.parametrize("language", swept(load_languages(), keep=["zh-Hans"]))
@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_is_under_130_kb_and_a_second_only_the_html(server, visitor, game, language):
    table = Table(server, game, players=GAMES[game].players[-1])
    table.play(moves=70 if game == "parachute" else 12)
    with closing(FreezableLink(server)) as link:
        page = visitor(f"{link.url}/r/{table.id}", PHONE, token=table.tokens[0], locale=language)
        page.wait_for_load_state("networkidle")
        assert 20_000 < link.bytes_received < 130_000
        page.goto("about:blank")
        page.goto(f"{link.url}/r/{table.id}")
        wait_until_live(page)
        fetched = "() => performance.getEntriesByType('resource').filter((each) => each.transferSize)"
        assert page.evaluate(fetched) == []
        page.close()
