import pytest
from playwright.sync_api import expect

from tests.browser.playing import PICKED, PLAYABLE, TARGET, Staged
from tests.support.pages import (
    EVERY_SIZE,
    NARROW,
    PHONE,
    SIDEWAYS,
    assert_sound,
    press,
    wait_for_seq,
    wait_until_live,
)
from tests.support.positions import WIDEST_NAMES
from tests.support.sweeps import swept
from tests.support.tables import Table, command, stranger

# Whatever is out of reach, cut off or too small, once the page has been laid out.
FAULTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const name = (each) => each.id || each.outerHTML.slice(0, 60);
  const faults = [];
  const controls = ".table :is(button, a, select, .preference):not(#study *, #talk *, .results .link)";
  for (const each of shown(`${controls}, .spot, #prompt, .fight .card, .fight p`)) {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`${name(each)} is off the screen`);
    }
  }
  for (const each of shown(`${controls}, .spot:not(.vacant)`)) {
    const { x, y, width, height } = each.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!each.contains(hit)) faults.push(`${name(each)} is under ${hit && name(hit)}`);
    if (Math.min(width, height) < 43.5) faults.push(`${name(each)} is small`);
  }
  for (const each of shown("#prompt, #hand, .sky.overflowing, .ticker p, .open-hand, #actions > *")) {
    if (each.scrollHeight > each.clientHeight + 3) faults.push(`${name(each)} overflows`);
  }
  const ranks = (spots) => new Set(spots.map((head) => head.querySelector(".card").textContent)).size;
  if (shown("#sky").length && ranks(shown("#canopy .spot")) < ranks([...heads.children])) {
    faults.push("a rank is missing from the canopy");
  }
  return faults;
}"""
# Pairs of words that lie over each other, leaving out cards, which may be stacked, and what is scrolled away.
OVERPRINTS = """() => {
  const walker = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  const lines = [];
  while (walker.nextNode()) {
    const [text, range] = [walker.currentNode, document.createRange()];
    const parent = text.parentElement;
    const isShown = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!text.data.trim() || !isShown || parent.closest(".card, .silk, .avatar, svg")) continue;
    range.selectNode(text);
    for (let { left, right, top, bottom, height } of range.getClientRects()) {
      [top, bottom] = [top + height / 4, bottom - height / 4];
      for (let box = parent; box; box = box.parentElement) {
        const [style, edge] = [getComputedStyle(box), box.getBoundingClientRect()];
        if (style.clipPath.startsWith("inset")) right = left;
        if (style.overflow === "visible") continue;
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      }
      lines.push({ text, left, right, top, bottom });
    }
  }
  const overlap = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1
    && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  return lines.flatMap((one, at) => lines.slice(0, at)
    .filter((other) => one.text !== other.text && overlap(one, other))
    .filter(() => !one.text.parentElement.closest(".sheet footer"))
    .map((other) => `“${one.text.data.trim()}” lies over “${other.text.data.trim()}”`));
}"""

PLACES = """() => Object.fromEntries([...document.querySelectorAll(
    ".table :is(.spot, #prompt, #actions button, .top-buttons button)")]
  .map((each) => [each.id, JSON.stringify(each.getBoundingClientRect())]))"""

HARD = (
    *("crowd", "big hand", "open crowd", "open big hands", "helped", "jam", "landed", "parachute over"),
    *("spied", "ace", "long battle", "battle lines over"),
)


def faults_by_size(page):
    found = {}
    for size in EVERY_SIZE:
        page.set_viewport_size(size)
        if faults := page.evaluate(FAULTS) + page.evaluate(OVERPRINTS):
            found["{width} x {height}".format(**size)] = faults
    return found


@pytest.mark.parametrize("name", swept(HARD, keep=["open big hands", "long battle", "parachute over"]))
def test_every_card_and_button_of_the_hardest_tables_can_be_hit_on_every_screen(visitor, server, name):
    page = Staged(server, name, WIDEST_NAMES, move_seconds=300).open(visitor)
    if page.locator(f"{PLAYABLE}:visible").count():
        press(page, PLAYABLE)
    picked = page.locator(PICKED).count()
    assert faults_by_size(page) == {}
    assert page.locator(PICKED).count() == picked
    assert page.locator("#actions > :visible").count() <= 4
    assert_sound(page, (NARROW, SIDEWAYS))


@pytest.mark.parametrize("name", swept(["open crowd", "ace"], keep=["ace"]))
def test_so_can_those_of_a_spectator_and_of_a_replay(visitor, server, name):
    table = Staged(server, name)
    page = table.open(visitor, seat=None)
    assert faults_by_size(page) == {}
    table.post("/abandon", table.host)
    page.goto(f"{server.url}{page.get_attribute('#replay-link', 'href')}?at={table.match.seq - 1}&as=0")
    assert faults_by_size(page) == {}


@pytest.mark.parametrize(
    "name", swept((*HARD, "fork", "together", "asked", "initiative", "arranging"), keep=["big hand", "ace"])
)
def test_with_text_at_twice_its_size_all_that_is_needed_is_on_a_phone(visitor, server, name):
    def enlarge(page):
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        page.reload()
        wait_until_live(page)

    page = Staged(server, name, move_seconds=300).open(visitor, before=enlarge)
    assert page.evaluate(FAULTS) + page.evaluate(OVERPRINTS) == []
    if page.locator(f"{PLAYABLE}:visible").count():
        press(page, PLAYABLE)
        assert page.evaluate(FAULTS) + page.evaluate(OVERPRINTS) == []
        assert (
            page.evaluate("() => parseFloat(getComputedStyle(document.getElementById('prompt')).fontSize)")
            > 19
        )


@pytest.mark.parametrize("name", swept(["landed", "parachute over", "battle lines over"], keep=["landed"]))
def test_the_sums_are_one_tap_away_and_can_be_read_either_way_up(visitor, server, name):
    page = Staged(server, name, WIDEST_NAMES).open(visitor)
    expect(page.locator("#results table")).to_be_hidden()
    press(page, "#sums summary")
    for size in (NARROW, SIDEWAYS):
        page.set_viewport_size(size)
        expect(page.locator("#results table")).to_be_visible()
        assert page.evaluate(FAULTS) + page.evaluate(OVERPRINTS) == []
        assert page.locator(".sheet").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
    assert_sound(page, (NARROW, SIDEWAYS))


def test_a_stack_of_heads_is_played_on_like_one(visitor, server):
    table = Staged(server, "open crowd")
    page = table.open(visitor, size=SIDEWAYS)
    assert page.locator("#canopy .spot:visible").count() <= 13 < page.locator("#canopy .spot").count()
    press(page, PLAYABLE)
    press(page, f"{TARGET}:visible")
    wait_for_seq(page, table.match.seq + 1)


def test_a_notch_covers_nothing(visitor, server):
    page = Staged(server, "big hand").open(visitor, size={"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    assert page.evaluate(FAULTS) == []
    boxes = [each.bounding_box() for each in page.locator(".table button:visible").all()]
    assert min(box["x"] for box in boxes) >= 47
    assert max(box["x"] + box["width"] for box in boxes) <= 844 - 47
    assert max(box["y"] + box["height"] for box in boxes) <= 390 - 21


@pytest.mark.parametrize("size", [NARROW, pytest.param(SIDEWAYS, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", swept(["asked", "ace"], keep=["ace"]))
def test_nothing_moves_as_hints_notices_and_people_come_and_go(visitor, start_server, name, size):
    server = start_server(away_after=0, stand_in_after=0, request_presence=0)
    table = Staged(server, name, WIDEST_NAMES)
    awaited = table.match.game.awaited(table.match.state)[0]
    with table.socket(table.tokens[awaited]):
        page = table.open(visitor, seat=0 if awaited else 1, size=size)
        places = page.evaluate(PLACES)
        press(page, "#dismiss-hint")
        assert page.evaluate(PLACES) == places
        guest = stranger(server)
        command(table, table.tokens[awaited], "say", text="Go on")
        command(table, guest, "ask_to_play", name="Z" * 20)
        expect(page.locator("#flash")).to_contain_text("would like to play")
        expect(page.locator("#unread")).to_have_text("1")
        assert page.evaluate(PLACES) == places
    expect(page.get_by_role("button", name="Let a bot stand in", exact=True)).to_be_visible()
    press(page, "#stage [data-target]")
    expect(page.locator("#notice")).not_to_be_empty()
    assert page.evaluate(PLACES) == places


def test_the_buttons_keep_their_places_through_a_turn(visitor, server):
    page = Staged(server, "start", take_backs=True).open(visitor, size=NARROW)
    places = {name: page.locator(name).bounding_box() for name in ("#end-turn", "#hand", "#prompt")}
    for taps, appears in (((PLAYABLE, TARGET), "#take-back"), (("#ask",), "#end-when-answered")):
        for each in taps:
            press(page, each)
        expect(page.locator(appears)).to_be_visible()
        assert {name: page.locator(name).bounding_box() for name in places} == places


@pytest.mark.parametrize("size", [NARROW, SIDEWAYS])
def test_on_a_phone_the_first_screen_has_what_one_came_for(visitor, server, size):
    page = visitor(server.url, size)
    for button in ("#learn-parachute", "#make-parachute"):
        expect(page.locator(button)).to_be_in_viewport(ratio=1)
    page.goto(Table(server, players=0, start=False).url)
    for control in ("#sit-name", "#lobby-link", "#open-talk"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)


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
    expect(page.locator("#hint p:visible")).to_contain_text("Talk!")
    press(page, "#dismiss-hint")
    page.reload()
    wait_until_live(page)
    expect(page.locator("#hint")).to_be_hidden()
