import time
from collections import deque

import pytest
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from app.web.http.tokens import COOKIE
from tests.support.deals import EVERYONE_FITS
from tests.support.tables import Table
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.other_browsers, pytest.mark.timeout(400)]

# What a player would tap next. Bots move meanwhile, so it may be gone by then.
_NEXT_TAP = """
if (document.querySelector(".results.final")) return "done";
if (document.querySelector('[data-state="sent"], #position:not([data-call])')) return null;
const wishes = ["[data-state=target]", "[data-state=playable]",
  "#sorry", "#ask", "#end-turn:not([data-confirm])"];
const control = wishes.map((wish) => document.querySelector(`${wish}:not([hidden])`)).find(Boolean);
// A driver aims first and presses later, so it would miss a card in flight and hit what lay beneath.
const isFlying = (motion) => motion.effect.getKeyframes().some((frame) => "translate" in frame);
return control?.getAnimations().some(isFlying) ? null : control;
"""
# A drawn card sets out from the button that opens the spread. This one darts about over it for a while.
_FLY_OVER_THE_BUTTON = """
const button = document.getElementById("open-spread").getBoundingClientRect();
const card = document.querySelector("[data-state=playable]");
const own = card.getBoundingClientRect();
const down = button.bottom - own.bottom;
const translate = ["left", "right"].map((side) => `${button[side] - own[side]}px ${down}px`);
card.animate({ translate }, { duration: 20, iterations: 100, easing: "steps(2, jump-none)" });
"""
_STATE = """
const control = arguments[0];
const { x, y, width, height } = control.getBoundingClientRect();
const tag = (each) => each?.cloneNode().outerHTML;
return {
  control: tag(control),
  box: [x, y, width, height],
  onTop: tag(document.elementFromPoint(x + width / 2, y + height / 2)),
  dialog: document.querySelector("dialog[open]")?.id,
  window: [innerWidth, innerHeight],
  said: ["prompt", "notice", "offline"].map((id) => document.getElementById(id).textContent),
  errors: window.errors,
};
"""
_WATCH_ERRORS = """
window.errors = [];
addEventListener("error", ({ message }) => window.errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
"""
_COUNT_TRIES = """
window.sockets = window.requests = 0;
document.addEventListener("htmx:ws:before:connection", () => (window.sockets += 1));
const realFetch = window.fetch.bind(window);
window.fetch = (...given) => ((window.requests += 1), realFetch(...given));
"""
GONE = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)


def find(driver, selector):
    return wait_until(lambda: driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def play_now(driver, server, game):
    driver.get(server.url)
    assert not any(banner.is_displayed() for banner in driver.find_elements(By.CLASS_NAME, "banner"))
    find(driver, f"#play-{game}").send_keys(Keys.ENTER)
    find(driver, "html[data-live]")
    driver.execute_script(_WATCH_ERRORS)


def play_by_taps(driver, patience=20):
    """Returns the number of taps. If they stop moving the match on, it fails with what the page shows."""
    taps, seq, refusals = 0, None, deque(maxlen=3)
    while (control := wait_until(lambda: driver.execute_script(_NEXT_TAP), "a turn")) != "done":
        if (now := driver.execute_script("return document.getElementById('position').dataset.seq")) != seq:
            seq, deadline = now, time.monotonic() + patience
        if time.monotonic() > deadline:
            pytest.fail(f"Stuck at {seq}: {driver.execute_script(_STATE, control)}, after {list(refusals)}")
        try:
            control.click()
        except GONE as error:
            refusals.append(type(error).__name__)
        else:
            taps += 1
    return taps


@pytest.mark.parametrize("game", ["parachute", "battle-lines"])
def test_a_whole_match_is_played_by_taps(driver, server, game):
    play_now(driver, server, game)
    assert find(driver, "#stage .spot .card").size["width"] >= 43.5
    taps = play_by_taps(driver)
    state = server.http.get(driver.current_url.replace("/r/", "/api/rooms/")).json()
    totals = driver.find_elements(By.CSS_SELECTOR, "#results td:last-child")
    assert sorted(int(each.get_property("textContent")) for each in totals) == sorted(
        state["result"]["scores"]
    )
    assert taps >= 10
    assert driver.execute_script("return window.errors") == []


def test_a_card_in_flight_is_tapped_once_it_has_landed(driver, server):
    """A tap that missed it could open a dialog, behind which no tap gets through. That is then reported."""
    table = Table(server, "parachute", deals=[EVERYONE_FITS])
    driver.get(server.url)
    driver.add_cookie({"name": COOKIE, "value": table.tokens[0]})
    driver.get(table.url)
    find(driver, "html[data-live] [data-state=playable]")
    assert driver.execute_script(_FLY_OVER_THE_BUTTON + _NEXT_TAP) is None
    wait_until(lambda: driver.execute_script(_NEXT_TAP), "a turn").click()
    assert find(driver, "dialog[open], [data-state=picked]").tag_name != "dialog"

    driver.execute_script("document.getElementById('open-spread').click()")
    with pytest.raises(pytest.fail.Exception, match="'dialog': 'spread'"):
        play_by_taps(driver, patience=1)


def test_a_page_waits_for_its_server_without_opening_sockets(driver, start_server):
    """Firefox would punish each failed socket with a longer wait."""
    server = start_server(process=True)
    play_now(driver, server, "battle-lines")
    driver.execute_script(_COUNT_TRIES)
    server.kill()
    wait_until(lambda: driver.execute_script("return window.requests >= 3"))
    server.start()
    find(driver, "html:not([data-offline])")
    assert driver.execute_script("return window.sockets") == 2
