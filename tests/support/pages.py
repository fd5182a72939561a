"""What tests do with pages, and what every page must get right."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NARROW = {"width": 320, "height": 568}
PHONE = {"width": 375, "height": 667}
TABLET = {"width": 768, "height": 1024}
DESKTOP = {"width": 1440, "height": 900}
PROJECTOR = {"width": 1920, "height": 1080}
SIZES = (NARROW, PHONE, TABLET, DESKTOP)

# The test browser finds this name on loopback. Unlike localhost, it is not a secure context.
HOME_NETWORK_HOST = "cards.test"

# A link inside a sentence is exempt, as in WCAG; a box or a radio button is as large as its label.
_SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((each) => each.checkVisibility())
  .filter((each) => !(each.matches("a") && getComputedStyle(each).display === "inline"))
  .filter((each) => {
    const target = each.matches("[type=checkbox], [type=radio]") ? each.labels[0] ?? each : each;
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  })
  .map((each) => each.outerHTML.slice(0, 120))"""
_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some((each) => each.scrollWidth > each.clientWidth)"""


def wait_until_live(page):
    page.wait_for_selector("html[data-live]:not([data-offline])")


def make_room(page, game):
    """From the home page to a new lobby. Returns the link to share."""
    page.click(f"#make-{game}")
    wait_until_live(page)
    return page.input_value("#lobby-link")


def sit_down(page, name):
    page.fill("#sit-name", name)
    page.keyboard.press("Enter")
    expect(page.locator("#stand")).to_be_visible()


def choose_preset(page, preset):
    page.click(f"#preset-{preset}")
    expect(page.locator(f"#preset-{preset}")).to_have_attribute("aria-pressed", "true")


def start_match(page):
    page.click("#start")
    expect(page.locator("#stage")).to_be_visible()


def seq_shown(page):
    return int(page.get_attribute("#position", "data-seq"))


def wait_for_seq(page, seq):
    page.wait_for_function(f"() => document.getElementById('position').dataset.seq >= {seq}")


def assert_sound(page, sizes=SIZES):
    """At each size: no sideways scroll and no target under 44 px. At the first and last: no axe violation."""
    before = page.viewport_size
    for size in sizes:
        page.set_viewport_size(size)
        assert not page.evaluate(_SIDEWAYS), f"The page scrolls sideways at {size}"
        assert page.evaluate(_SMALL_TARGETS) == [], f"Small targets at {size}"
        if size in (sizes[0], sizes[-1]):
            results = Axe().run(page)
            assert results.violations_count == 0, f"At {size}: {results.generate_report()}"
    page.set_viewport_size(before)
