"""What tests do with pages, and what every page must get right."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.support.waiting import wait_until

NARROW = {"width": 320, "height": 568}
PHONE = {"width": 375, "height": 667}
TABLET = {"width": 768, "height": 1024}
DESKTOP = {"width": 1440, "height": 900}
PROJECTOR = {"width": 1920, "height": 1080}
SIDEWAYS = {"width": 568, "height": 320}
SIZES = (NARROW, PHONE, SIDEWAYS, TABLET, DESKTOP)
# Phones both ways up, with and without their browser's bars, and the edges between the layouts.
EVERY_SIZE = tuple(
    {"width": width, "height": height}
    for width, height in (
        *((320, 568), (360, 640), (375, 667), (390, 844), (430, 740), (600, 568), (768, 1024)),
        *((568, 320), (667, 375), (740, 330), (844, 390), (932, 430), (899, 568)),
        *((900, 480), (1024, 600), (1280, 720), (1440, 900)),
    )
)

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
_AXE_VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some((each) => each.scrollWidth > each.clientWidth)"""


# Runs before the page's own scripts, so it hears the taps that they let fall.
WATCH_TAPS = """
addEventListener("click", (event) => event.isTrusted && (window.tapFell = true), true);
document.addEventListener("click", () => (window.tapFell = false), true);
"""


def _was_tap_taken(page):
    # The tap may be loading another page. `evaluate` would then raise, where a wait asks the new page.
    return page.wait_for_function("() => window.tapFell ? 'fell' : 'taken'").json_value() == "taken"


def press(page, control):
    """A tap that is meant, or a click on a desktop. A test is quicker than any person, so one may be taken
    for half of a double tap; it is then made again. A player can tap what is marked as unplayable, too."""
    control = page.locator(control).first if isinstance(control, str) else control

    def is_taken():
        (control.tap if page.evaluate("() => navigator.maxTouchPoints") else control.click)(force=True)
        return _was_tap_taken(page)

    wait_until(is_taken, "a tap to be taken")


def follow(page, link):
    """The same, for a tap that leads to another page."""
    before = page.url

    def is_taken():
        page.click(link)
        return _was_tap_taken(page)

    wait_until(is_taken, "a link to be followed")
    page.wait_for_url(lambda url: url != before)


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
    press(page, f"#preset-{preset}")
    expect(page.locator(f"#preset-{preset}")).to_have_attribute("aria-pressed", "true")


def start_match(page):
    expect(page.locator("#start")).to_be_enabled()
    press(page, "#start")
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
            results = _axe_results(page)
            assert results.violations_count == 0, f"At {size}: {results.generate_report()}"
    page.set_viewport_size(before)


def _axe_results(page):
    """As `Axe.run`, but the script is sent once for each document, and only the violations come back."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return AxeResults({"violations": page.evaluate(_AXE_VIOLATIONS)})
