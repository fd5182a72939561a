"""Lessons, by their marks alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PLAYABLE, TARGET
from tests.browser.test_table_layout import FAULTS, OVERPRINTS
from tests.support.pages import NARROW, PHONE, SIDEWAYS, assert_sound, follow, press, wait_until_live
from tests.support.sweeps import swept
from tests.support.tables import Table

SCREENS = {
    "narrow, in Spanish": (NARROW, "es"),
    "sideways, in English": (SIDEWAYS, "en"),
    "in Chinese": (PHONE, "zh-CN"),
}
WAYS_ON = ("#lesson-done", "#lesson-next", TARGET, PLAYABLE, '#actions button:not([aria-disabled="true"])')


def take_the_course(page):
    """Up to its last sentence, each of which must fit. Returns them."""
    said = []
    while True:
        page.wait_for_selector(", ".join(WAYS_ON))
        if (sentence := page.inner_text("#lesson")) not in said:
            said.append(sentence)
            assert page.evaluate(FAULTS) + page.evaluate(OVERPRINTS) == [], sentence
            assert page.locator("#guide > div").evaluate("(box) => box.scrollHeight <= box.clientHeight + 2")
        way_on = next(each for each in WAYS_ON if page.locator(each).count())
        if way_on == "#lesson-done":
            return said
        press(page, way_on)
        expect(page.locator('[data-state="sent"]')).to_have_count(0)


@pytest.mark.parametrize("game", ["parachute", "battle-lines"])
@pytest.mark.parametrize("screen", swept(SCREENS, keep=["narrow, in Spanish"]))
def test_a_course_leads_from_the_home_page_to_a_first_match(visitor, server, game, screen):
    size, language = SCREENS[screen]
    page = visitor(server.url, size, locale=language)
    follow(page, f"#learn-{game}")
    wait_until_live(page)
    assert_sound(page, (size,))
    assert len(take_the_course(page)) >= 15
    follow(page, "#lesson-done")
    wait_until_live(page)
    expect(page.locator("#stage [data-pick]").first).to_be_visible()
    expect(page.locator("#lesson, #hint:visible")).to_have_count(0)


def test_another_move_gets_a_kind_word_and_a_lesson_can_be_reloaded_or_skipped(visitor, server):
    page = visitor(server.url, PHONE)
    follow(page, "#learn-parachute")
    wait_until_live(page)
    for wrong in ("#card-KD", "#end-turn"):
        press(page, wrong)
        expect(page.locator("#notice")).to_contain_text("only your 7 is")
    press(page, "#skip-lesson")
    expect(page.locator("#lesson")).to_contain_text("as a fork")
    page.reload()
    wait_until_live(page)
    press(page, "#card-TD")
    expect(page.locator(TARGET)).to_have_count(0)
    press(page, "#card-TC")
    expect(page.locator(TARGET)).to_have_count(1)
    follow(page, "#skip-lessons")
    expect(page.locator("#score-3")).to_be_visible()


@pytest.mark.parametrize("course", swept(["arrange", "spy", "flank", "ace"], keep=["spy"]))
def test_a_lobby_offers_a_variants_lesson_until_it_has_been_met(visitor, server, course):
    options = {"line": "pick_two", "spies": True, "flanking": True, "ace_in_the_hole": True}
    table = Table(server, players=1, start=False, options=options)
    page = visitor(table.url, PHONE, token=table.tokens[0])
    follow(page, f"#learn-{course}")
    wait_until_live(page)
    take_the_course(page)
    follow(page, "#lesson-done")
    expect(page.locator("#stand")).to_be_visible()
    expect(page.locator("#lessons-on-offer button:visible")).to_have_count(3)
    expect(page.locator(f"#learn-{course}")).to_be_hidden()
