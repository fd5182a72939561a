"""Tables on a network that blocks websockets, and screens that stay on."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PICKED, PLAYABLE, TARGET
from tests.support.pages import HOME_NETWORK_HOST, PHONE, press, seq_shown, wait_for_seq, wait_until_live
from tests.support.strict_proxy import StrictProxy
from tests.support.tables import Table
from tests.support.tournaments import Evening

BLOCKED = ["htmx:ws:error", "WebSocket", "ERR_", "Failed to load"]


@pytest.fixture
def behind(request):
    def start(server, how):
        request.addfinalizer((proxy := StrictProxy(server.port, how)).close)
        return f"http://{HOME_NETWORK_HOST}:{proxy.port}"

    return start


def attack(page):
    seq = seq_shown(page)
    if not page.locator(PICKED).count():
        press(page, PLAYABLE)
    press(page, TARGET)
    wait_for_seq(page, seq + 1)


@pytest.mark.parametrize("how", ["refuses", pytest.param("hangs", marks=pytest.mark.sweep)])
def test_a_table_falls_back_by_itself_and_comes_back_after_a_restart(start_server, behind, visitor, how):
    table = Table(server := start_server())
    token, state = table.mover()
    page = visitor(f"{behind(server, how)}/r/{table.id}", PHONE, token, expected=BLOCKED)
    attack(page)
    server.restart()
    wait_for_seq(page, table.play(until=lambda now: now["seat"] == state["seat"])["seq"])
    wait_until_live(page)
    attack(page)
    table.request("DELETE", token=table.host)
    page.wait_for_url("**/?deleted")


@pytest.mark.sweep
def test_more_tabs_than_a_browser_has_connections_all_stay_current(server, behind, visitor):
    table = Table(server)
    first = visitor(
        url := f"{behind(server, 'refuses')}/r/{table.id}", PHONE, table.mover()[0], expected=BLOCKED
    )
    tabs = [first, *(first.context.new_page() for _ in range(6))]
    for tab in tabs[1:]:
        tab.goto(url)
        wait_until_live(tab)
    attack(tabs[-1])
    for tab in tabs:
        wait_for_seq(tab, 2)
        expect(tab.locator("html")).not_to_have_attribute("data-offline", "")


AS_IN_WEBKIT = """
window.locks = 0;
navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  window.locks += 1;
  return { released: false };
};"""
COUNT_VIDEOS = """
window.locks = 0;
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () {
  if (window.event?.type !== "click") return Promise.reject(new DOMException("", "NotAllowedError"));
  return play.call(this).then(() => (window.locks += 1));
};"""


@pytest.mark.parametrize(
    ("host", "script"),
    [("127.0.0.1", AS_IN_WEBKIT), (HOME_NETWORK_HOST, COUNT_VIDEOS)],
    ids=["webkit", "plain http"],
)
def test_one_tap_keeps_an_entrants_screen_on(server, visitor, host, script):
    evening = Evening(server, 2)
    page = visitor(f"http://{host}:{server.port}{evening.path}", PHONE, evening.tokens[0])
    page.add_init_script(script)
    page.reload()
    expect(page.locator("#keep-awake")).to_be_visible()
    press(page, "#keep-awake")
    expect(page.locator("#keep-awake")).to_be_hidden()
    press(page, "h1")
    assert page.evaluate("() => window.locks") == 1
