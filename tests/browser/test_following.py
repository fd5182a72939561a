"""A page that follows the server, through restarts, dead links and hidden tabs."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.links import FreezableLink
from tests.support.pages import PHONE, follow, press
from tests.support.tournaments import Evening

# A headless browser never hides a tab by itself.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.sweep
def test_what_is_typed_the_focus_and_the_scroll_outlast_news_and_a_restart(start_server, visitor):
    server = start_server(process=True, tournament_refresh=0.1)
    evening = Evening(server, 24)
    page = visitor(server.url + evening.path, PHONE, evening.organiser, expected=["ERR_"])
    press(page, "#finishing summary")
    page.fill("#entrant-name", "Zo")
    page.focus("#manage-20")
    scrolled = page.evaluate("() => scrollY")
    evening.enter("Ann")
    expect(page.locator("#standings")).to_contain_text("Ann")
    expect(page.locator("#manage-20")).to_be_focused()
    assert page.evaluate("() => scrollY") == scrolled > 0

    page.focus("#entrant-name")
    page.keyboard.press("End")
    server.stop()
    expect(page.locator("#out-of-touch")).to_be_visible()
    server.start()
    evening.enter("Ben")
    expect(page.locator("#standings")).to_contain_text("Ben")
    expect(page.locator("#out-of-touch")).to_be_hidden()
    page.keyboard.type("e")
    expect(page.locator("#entrant-name")).to_have_value("Zoe")
    expect(page.locator("#finish")).to_be_visible()
    assert " ERROR " not in server.log


@pytest.mark.sweep
def test_a_frozen_link_is_noticed_and_the_page_catches_up(start_server, visitor):
    server = start_server(tournament_refresh=0.1)
    evening = Evening(server, ["Ann"])
    with closing(FreezableLink(server)) as link:
        page = visitor(link.url + evening.path, PHONE, expected=["ERR_"])
        evening.enter("Ben")
        expect(page.locator("#standings")).to_contain_text("Ben")
        link.freeze()
        evening.enter("Cy")
        expect(page.locator("#out-of-touch")).to_be_visible()
        link.find_new_route()
        link.thaw()
        expect(page.locator("#standings")).to_contain_text("Cy")
        expect(page.locator("#out-of-touch")).to_be_hidden()
        page.close()


@pytest.mark.sweep
def test_hidden_tabs_hold_no_connections_and_an_entrant_is_still_called(start_server, visitor):
    server = start_server(tournament_refresh=0.1)
    evening = Evening(server, ["Ann", "Ben"])
    watch = visitor(f"{server.url}/watch", token=evening.tokens[0])
    watch.evaluate(SET_HIDDEN, True)
    tabs = [watch.context.new_page() for _ in range(7)]  # one more than a browser has connections
    for tab in tabs:
        tab.goto(server.url + evening.path)
        tab.evaluate(SET_HIDDEN, True)
    evening.enter("Cy")
    tabs[0].evaluate(SET_HIDDEN, False)
    expect(tabs[0].locator("#standings")).to_contain_text("Cy")
    for tab in tabs[:-1]:
        tab.close()
    evening.enter("Di")
    evening.start(1)
    expect(tabs[-1]).to_have_url(re.compile("/r/"))


def test_a_page_that_waits_for_a_device_stays_through_a_restart(start_server, visitor):
    server = start_server()
    phone = visitor(f"{server.url}/me/devices", PHONE, expected=["ERR_"])
    follow(phone, "#make-link")
    link = phone.input_value("#private-link")
    with phone.expect_event("requestfailed"):
        server.stop()
    server.start()
    laptop = visitor(link)
    follow(laptop, "#agree")
    expect(phone.locator("#device-number")).to_have_text(laptop.inner_text("#device-number"))
