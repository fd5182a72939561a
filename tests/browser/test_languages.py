"""Longer and denser languages fit the smallest phone, and a change of language loses nothing."""

import sys

import pytest
from playwright.sync_api import expect

from engine.catalog import GAMES
from tests.browser.playing import PLAYABLE, Staged
from tests.browser.test_table_layout import FAULTS, HARD
from tests.support.made_up_language import NAMES, TAG, english_in
from tests.support.pages import NARROW, PHONE, SIDEWAYS, press, wait_until_live
from tests.support.sweeps import swept
from tests.support.tables import Table

# Words that run out of their box or off the page. A name may be cut short, and a list may scroll.
_CUT_OFF = """() => [...document.querySelectorAll("body *:not(svg *, option, bdi, [lang=en] *)")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest(".card"))
  .filter((each) => !each.matches(".visually-hidden"))
  .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text && node.data.trim()))
  .filter((node) => {
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    for (let box = node.parentElement; box; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      if (/auto|scroll/.test(overflowX) && !box.matches("dialog") || edge.width <= 1) return false;
      if (overflowX === "visible" && !box.matches("html, .button")) continue;
      if (text.left < edge.left - 1 || text.right > edge.right + 1) return true;
      if (box.matches("html, dialog")) break;
      if (text.top < edge.top - 4 || text.bottom > edge.bottom + 4) return true;
    }
  })
  .map((node) => node.data.trim())"""
WORDY = (*HARD, "asked", "arranging", "spying", "flanking", "nobody can help")
_RESTYLE = """(style) => {
  Object.assign(document.body.style, style);
  dispatchEvent(new Event("resize"));
}"""


def faults(page):
    return [*page.evaluate(_CUT_OFF), *english_in(page.content())]


@pytest.mark.parametrize("style", [{}, pytest.param({"fontFamily": "DejaVu Sans"}, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", swept(WORDY, keep=["open crowd", "landed", "ace"]))
def test_the_hardest_tables_fit_in_a_language_that_is_longer(visitor, polyglot, name, style):
    page = Staged(polyglot, name, NAMES, move_seconds=300).open(visitor, size=NARROW, locale=TAG)
    page.evaluate(_RESTYLE, style)
    found = page.evaluate(FAULTS) + faults(page)
    if page.locator(f"{PLAYABLE}:visible").count():
        press(page, PLAYABLE)
    for size in (NARROW, SIDEWAYS):
        page.set_viewport_size(size)
        found += page.evaluate(FAULTS) + faults(page)
    assert not found, "\n".join(found)


def test_so_does_every_other_page(visitor, polyglot):
    lobby = Table(polyglot, "parachute", NAMES[:3], start=False, options={"jam": "crash"}, listed=True)
    over = Staged(polyglot, "ace", NAMES)
    over.post("/abandon", over.host)
    page = visitor(over.url, NARROW, token=lobby.host, expected=["404"], locale=TAG)
    paths = ["/", "/watch", "/replays", "/r/222222222", page.get_attribute("#replay-link", "href") + "?at=5"]
    paths += [f"/{kind}/{game}" for game in GAMES for kind in ("rules", "new")]
    found = {}
    for path in paths:
        page.goto(polyglot.url + path)
        found[path] = faults(page)
    page.goto(lobby.url)
    wait_until_live(page)
    for control in ("#every-option summary", "#open-menu", "#menu [data-opens=invite]"):
        press(page, control)
        found[control] = faults(page)
    assert not any(found.values()), "\n".join(f"{place}: {each}" for place, each in found.items() if each)


@pytest.mark.parametrize("size", [NARROW, SIDEWAYS])
def test_a_title_is_whole_however_wide_the_systems_font_is(visitor, polyglot, size):
    """Each step widens the title by about half a pixel, so some end just past the edge of its box."""
    page = Staged(polyglot, "ace", NAMES, move_seconds=300).open(visitor, size=size, locale=TAG)
    spills = """async () => {
      const [title, words, found] = [document.querySelector(".titles"), document.createRange(), {}];
      for (let step = -20; step <= 40; step++) {
        title.firstChild.style.letterSpacing = `${step / 500}em`;
        dispatchEvent(new Event("resize"));
        await new Promise(requestAnimationFrame);
        words.selectNodeContents(title.firstChild);
        const spill = words.getBoundingClientRect().right - title.getBoundingClientRect().right;
        if (spill > 0.5 || title.scrollHeight > title.clientHeight + 2) found[step] = spill;
      }
      return found;
    }"""
    assert page.evaluate(spills) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have the same fonts on every machine")
def test_pages_are_measured_in_the_tests_own_roboto(visitor, server):
    devtools = (page := visitor(server.url)).context.new_cdp_session(page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    devtools.send("CSS.enable")
    heading = devtools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = devtools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [font["familyName"] for font in fonts] == ["Roboto"]


def test_changing_language_in_the_middle_of_a_match_loses_nothing(visitor, server):
    table = Staged(server, "start")
    page = table.open(visitor, size=PHONE)
    hand = page.locator("#hand .card").all_text_contents()
    press(page, "#open-talk")
    page.fill("#chat-text", "half a thought")
    press(page, "#close-talk")
    press(page, "#open-menu")
    press(page, "#menu .languages summary")
    page.press("#menu .languages a[hreflang=es]", "Enter")
    expect(page.locator("#end-turn")).to_have_text("Terminar turno")
    wait_until_live(page)
    expect(page.locator("#chat-text")).to_have_value("half a thought")
    assert page.locator("#hand .card").all_text_contents() == hand
    assert page.url == table.url
    page.goto(server.url)
    expect(page.locator("html")).to_have_attribute("lang", "es")
