import pytest
from playwright.sync_api import expect

from tests.browser.playing import PICKED, Staged, glance, totals
from tests.support.pages import DESKTOP, wait_for_seq, wait_until_live

MOST_TABS = 40


def tab_to(page, selector):
    for _ in range(MOST_TABS):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def enter_on(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def assert_focus_is_on_the_table(page):
    assert page.evaluate(
        "() => document.activeElement.matches('#stage *') && document.activeElement.checkVisibility()"
    )


@pytest.mark.sweep
def test_a_whole_match_is_played_by_keyboard_alone_and_focus_is_never_lost(visitor, server):
    page = visitor(server.url)
    enter_on(page, "#make-battle-lines")
    wait_until_live(page)
    tab_to(page, "#sit-name")
    page.keyboard.type("Ann\n")
    expect(page.locator("#stand")).to_be_visible()
    enter_on(page, "#add-bot button")
    expect(page.locator("#start")).to_be_enabled()
    enter_on(page, "#start")

    while True:
        page.wait_for_selector('#position[data-call="turn"], .results.final', state="attached")
        assert_focus_is_on_the_table(page)
        if (seen := glance(page))["over"]:
            break
        enter_on(page, f'[data-state="playable"], {PICKED}')
        expect(page.locator(":focus")).to_have_attribute("data-state", "target")
        page.keyboard.press("Enter")
        wait_for_seq(page, seen["seq"] + 1)

    assert sum(totals(page).values()) == 52
    expect(page.locator("#results")).to_be_focused()


def test_arrows_go_from_card_to_card_and_escape_puts_a_card_back(visitor, server):
    page = Staged(server, "fork").open(visitor, size=DESKTOP)
    enter_on(page, "#card-4S")
    page.keyboard.press("Escape")
    expect(page.locator(PICKED)).to_have_count(0)
    expect(page.locator("#card-4S")).to_be_focused()

    for key in ("ArrowLeft", "Space", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("king of diamonds")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_accessible_name("king of hearts")
    page.keyboard.press("Enter")

    expect(page.locator("#announcer")).to_contain_text("You forked with two queens on a king.")
    expect(page.locator("#card-4S")).to_be_focused()
    enter_on(page, "#ask")
    expect(page.locator("#ask")).to_have_count(0)
    assert_focus_is_on_the_table(page)
