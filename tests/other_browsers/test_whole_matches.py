import pytest
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.support.waiting import wait_until

pytestmark = [pytest.mark.other_browsers, pytest.mark.timeout(400)]

# What a player would tap next. Bots move meanwhile, so it may be gone by then.
_NEXT_TAP = """
if (document.querySelector(".results.final")) return "done";
if (document.querySelector('[data-state="sent"], #position:not([data-call])')) return null;
const wishes = ["[data-state=target]", "[data-state=playable]",
  "#sorry", "#ask", "#end-turn:not([data-confirm])"];
return wishes.map((wish) => document.querySelector(`${wish}:not([hidden])`)).find(Boolean);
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
    find(driver, f"form:has(#make-{game}) + form button").send_keys(Keys.ENTER)
    find(driver, "html[data-live]")
    driver.execute_script(_WATCH_ERRORS)


@pytest.mark.parametrize("game", ["parachute", "battle-lines"])
def test_a_whole_match_is_played_by_taps(driver, server, game):
    play_now(driver, server, game)
    assert find(driver, "#stage .spot .card").size["width"] >= 43.5
    taps = 0
    while (control := wait_until(lambda: driver.execute_script(_NEXT_TAP), "a turn")) != "done":
        try:
            control.click()
        except GONE:
            continue
        taps += 1
    state = server.http.get(driver.current_url.replace("/r/", "/api/rooms/")).json()
    totals = driver.find_elements(By.CSS_SELECTOR, "#results td:last-child")
    assert sorted(int(each.get_property("textContent")) for each in totals) == sorted(
        state["result"]["scores"]
    )
    assert taps >= 10
    assert driver.execute_script("return window.errors") == []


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
