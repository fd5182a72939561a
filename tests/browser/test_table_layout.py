import pytest
from playwright.sync_api import expect

from tests.browser.playing import PLAYABLE, Staged, press
from tests.support.pages import NARROW, PHONE, SIZES, assert_sound, wait_until_live
from tests.support.positions import WIDEST_NAMES

# The table clips what spills over, so a page that cannot scroll sideways may still have lost a card.
_OUT_OF_SIGHT = """([selector, downwards]) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1 || (downwards && (top < 0 || bottom > innerHeight + 1));
  })
  .map((each) => each.id || each.outerHTML.slice(0, 80))"""
_COVERED = """() => [...document.querySelectorAll("#stage button.spot")]
  .filter((each) => each.checkVisibility() && !each.closest(".crowded"))
  .filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  })
  .map((each) => each.id)"""
_TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
ALWAYS_ON_SCREEN = "#prompt, [data-pick], #actions > *, #next-step .button"

HARD = (
    "crowd",
    "big hand",
    "all open",
    "helped",
    "landed",
    "parachute over",
    "spied",
    "ace",
    "battle lines over",
)


@pytest.mark.parametrize("name", HARD)
def test_the_hardest_tables_fit_every_screen(visitor, server, name):
    page = Staged(server, name, WIDEST_NAMES).open(visitor)
    if page.locator(PLAYABLE).count():
        press(page, PLAYABLE)
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate(_TWO_FRAMES)
        assert page.evaluate(_OUT_OF_SIGHT, [".table :is(.spot, .card, button, p, li)", False]) == [], size
        assert page.evaluate(_OUT_OF_SIGHT, [ALWAYS_ON_SCREEN, size != NARROW]) == [], size
        assert page.evaluate(_COVERED) == [], size
    assert page.locator("#actions > *").count() <= 4
    assert_sound(page)


def test_a_spectator_has_no_controls_and_can_read_the_whole_spread(visitor, server):
    page = Staged(server, "helped").open(visitor, seat=None)
    expect(page.locator("#stage button.spot, #actions button")).to_have_count(0)
    press(page, "#open-spread")
    expect(page.locator("#spread .open")).to_have_count(page.locator("#canopy .spot").count())
    assert_sound(page, (NARROW,))


def test_a_hint_is_given_once(visitor, server):
    page = Staged(server, "start").open(visitor, size=PHONE)
    expect(page.locator("#hint p:visible")).to_contain_text("one rank higher or lower")
    press(page, "#dismiss-hint")
    page.reload()
    wait_until_live(page)
    expect(page.locator("#hint")).to_be_hidden()
