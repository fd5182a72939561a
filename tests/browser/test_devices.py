"""What browsers and their settings do to a page: cookies, translation, sound and the home screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PLAYABLE, TARGET, Staged
from tests.support.pages import PHONE, PROJECTOR, assert_sound, press, wait_until_live
from tests.support.tables import Table, command

_TRANSLATABLE = """() => {
  const walker = document.createTreeWalker(document.querySelector(".table, .lobby"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest('[translate="no"]')) texts.push(walker.currentNode.data);
  }
  return texts.join("|");
}"""
_COUNT_TONES = """() => {
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
}"""


def test_with_cookies_blocked_the_page_says_so_and_makes_no_room(visitor, server):
    page = visitor(f"{server.url}/lab", PHONE)
    page.route("**/ping", lambda route: route.fulfill(response=route.fetch(headers={"cookie": ""})))
    page.context.clear_cookies()
    page.goto(server.url)
    expect(page.locator("#no-cookies")).to_contain_text("Cookies are blocked")
    press(page, "#make-parachute")
    expect(page.locator("#no-cookies")).to_be_focused()
    assert_sound(page, [PHONE])
    assert page.url == f"{server.url}/"


def test_a_browser_that_keeps_cookies_and_is_new_enough_is_told_nothing(visitor, server):
    page = visitor(server.url)
    page.wait_for_load_state("networkidle")
    expect(page.locator(".banner:visible")).to_have_count(0)


@pytest.mark.parametrize("name", ["helped", "landed", "battle"])
def test_a_translator_is_kept_off_cards_and_names(visitor, server, name):
    page = Staged(server, name, ("Sun", "Will", "A+ (x)", "Rose")).open(visitor, seat=None)
    open_to_it = page.evaluate(_TRANSLATABLE)
    assert "Chat" in open_to_it
    assert not re.search(r"Sun|Will|A\+|Rose", open_to_it)
    assert page.locator(':is(.card:not(.back), .chip, .room-code):not([translate="no"])').count() == 0


def test_one_switch_turns_the_sounds_on(visitor, server):
    page = Staged(server, "fork").open(visitor, before=lambda page: page.evaluate(_COUNT_TONES))
    press(page, "#open-menu")
    assert page.evaluate("() => tones") == 0
    press(page, "[data-setting=sound]")
    page.keyboard.press("Escape")
    sample = page.evaluate("() => tones")
    press(page, PLAYABLE)
    press(page, TARGET)
    page.wait_for_function(f"() => tones > {sample}")
    assert sample


def test_the_buzz_switch_is_only_where_something_can_buzz(visitor, server):
    table = Table(server)
    for page, is_shown in ((visitor(table.url), False), (visitor(table.url, PHONE), True)):
        press(page, "#open-menu")
        assert page.locator("#buzz").is_visible() == is_shown


def test_the_site_can_be_put_on_a_home_screen(visitor, server):
    manifest = server.http.get(visitor(server.url).get_attribute("[rel=manifest]", "href")).json()
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert {server.http.get(icon["src"]).headers["content-type"] for icon in manifest["icons"]} == {
        "image/png"
    }


def test_a_mistyped_code_is_still_there(visitor, server):
    page = visitor(server.url, expected=["404"])
    page.fill("#code", "ABC-DEF-GH2")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("That room is not here")
    expect(page.locator("#code")).to_have_value("ABC-DEF-GH2")


def test_a_device_link_survives_a_reload(visitor, server):
    table = Table(server, players=1, start=False)
    laptop = visitor(table.url, token=table.tokens[0])
    press(laptop, "#open-menu")
    press(laptop, "#other-device")
    phone = visitor(laptop.input_value("#private-link"), PHONE)
    phone.reload()
    phone.get_by_role("button", name="Continue on this device").click()
    expect(phone.locator("#stand")).to_be_visible()


def test_deleting_a_room_leads_everyone_home(visitor, server):
    table = Table(server)
    page = visitor(table.url, token=table.tokens[0])
    command(table, table.host, "delete")
    expect(page.locator("#deleted")).to_have_text("That room has been deleted.")


def test_open_rules_follow_the_hosts_changes(visitor, server):
    table = Table(server, start=False)
    page = visitor(table.url)
    press(page, "#open-rules")
    expect(page.locator("#rules-text")).to_contain_text("nothing changed")
    command(table, table.host, "set_rules", spies="true", move_seconds="30")
    expect(page.locator(".rulebook-settings")).to_contain_text(re.compile("Spies.*30 seconds", re.DOTALL))


def test_a_big_screen_keeps_its_mode_shows_its_code_and_can_start(visitor, server):
    table = Table(server, start=False)
    page = visitor(f"{server.url}/r/{table.id.upper()}/?big", PROJECTOR, token=table.host)
    wait_until_live(page)
    for part in ("#invitation .qr", "#start"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "#start")
    expect(page.locator("#watch-code")).to_be_visible()
