"""A match over days, its notifications and finding a person, on phones."""

import json
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.test_table_layout import FAULTS
from tests.support.deals import parachute_deal
from tests.support.over_days import deadline_of
from tests.support.pages import (
    HOME_NETWORK_HOST,
    NARROW,
    PHONE,
    SIDEWAYS,
    assert_sound,
    follow,
    make_room,
    press,
    seq_shown,
    sit_down,
    wait_for_seq,
    wait_until_live,
)
from tests.support.push_service import PushService
from tests.support.tables import Table, command
from tests.support.waiting import wait_until

DEAL = parachute_deal("7H", "2H 2S 3H 3S 4H", "8C 8D 6C KC 2C", "9C 7D 5C 4C QC")
# A real subscription would be made at the browser maker's own service.
SUBSCRIBE_AT = """(subscription) => {
  window.asked = 0;
  Notification.requestPermission = async () => (window.asked++, "granted");
  PushManager.prototype.subscribe = async () => ({ ...subscription, toJSON: () => subscription });
}"""
# The headless browser has nowhere to show either.
NOTE_WHAT_IS_SHOWN = """() => {
  registration.showNotification = async (...shown) => (self.shown = shown);
  navigator.setAppBadge = async (count) => (self.badge = count);
}"""


def test_a_host_sets_a_match_going_that_starts_without_them(visitor, server):
    ann = visitor(server.url, PHONE)
    link = make_room(ann, "battle-lines")
    sit_down(ann, "Ann")
    press(ann, "#pace-3")
    expect(ann.locator("#days-a-turn")).to_contain_text("3 days")
    expect(ann.locator("#starts-with")).to_have_value("2")
    expect(ann.locator("#seated")).to_contain_text("starts by itself")
    assert_sound(ann, (NARROW,))
    ann.close()
    ben = visitor(link, PHONE, timezone_id="Asia/Kolkata", locale="en-GB")
    ben.fill("#sit-name", "Ben")
    ben.keyboard.press("Enter")
    expect(ben.locator("#stage")).to_be_visible()
    deadline = deadline_of(Table.existing(server, link.rpartition("/")[2], None))
    local = datetime.fromtimestamp(deadline, ZoneInfo("Asia/Kolkata"))
    expect(ben.locator("#countdown time")).to_have_text(f"{local:%a %H:%M}")


def test_a_waiting_player_keeps_a_rank_reminds_and_goes_on_to_the_next_match(visitor, server):
    table = Table(server, "parachute", deals=[DEAL], move_days=1)
    other = Table(server, "parachute", players=0, start=False, move_days=1)
    for name, token in (("Ben", table.tokens[1]), ("Di", None), ("Ed", None)):
        other.sit(name, token)
    other.start()
    command(table, table.tokens[0], "say", text="Good night")
    ben = visitor(table.url, PHONE, table.tokens[1], permissions=["clipboard-read", "clipboard-write"])
    expect(ben.locator("#unread")).to_have_text("1")
    press(ben, "#card-8C")
    expect(ben.locator("#hand .kept")).to_have_count(2)
    assert table.state(table.tokens[1])["keep"] == ["8"]
    press(ben, "#card-8D")
    expect(ben.locator("#hand .kept")).to_have_count(0)
    expect(ben.locator("#next-match")).to_be_visible()
    assert_sound(ben, (NARROW, SIDEWAYS))
    press(ben, "#remind")
    expect(ben.locator("#notice")).to_contain_text("The link is copied")
    assert ben.evaluate("() => navigator.clipboard.readText()") == f"It’s your move, Ann! {table.url}"
    follow(ben, "#next-match")
    assert ben.url == other.url


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["parachute", "battle-lines"])
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_table_still_fits(visitor, server, game, language):
    table = Table(server, game, move_days=7)
    for token in table.tokens[:2]:
        page = visitor(table.url, NARROW, token, locale=language)
        for size in (NARROW, SIDEWAYS):
            page.set_viewport_size(size)
            page.evaluate("() => document.documentElement.toggleAttribute('data-waiting', true)")
            wait_until(lambda page=page: page.evaluate(FAULTS) == [], f"a fit at {size}", timeout=5)


def test_coming_back_acts_out_what_happened_once_and_a_tap_skips_it(visitor, server):
    table = Table(server, "parachute", deals=[DEAL], move_days=1)
    table.move({"seat": 0, "move": "end_turn"})
    table.move({"seat": 1, "move": "lay", "cards": ["8C"], "on": 0})
    table.move({"seat": 1, "move": "end_turn"})
    ann = visitor(table.url, PHONE, table.tokens[0], reduced_motion="no-preference")
    for seq in (2, 3):
        ann.wait_for_selector(f'#position[data-present][data-seq="{seq}"]', state="attached")
    wait_for_seq(ann, 4)
    expect(ann.locator("#notice")).to_be_empty()
    ann.goto("about:blank")
    table.move({"seat": 2, "move": "lay", "cards": ["9C"], "on": 1})
    table.move({"seat": 2, "move": "end_turn"})
    ann.goto(table.url)
    ann.wait_for_selector("#position[data-present]", state="attached")
    assert seq_shown(ann) == 4
    ann.keyboard.press("Shift")
    ann.wait_for_selector("#position:not([data-present])", state="attached", timeout=2000)


def test_a_rounds_results_wait_for_each_player_and_hold_nobody_up(visitor, server):
    table = Table(server, "parachute", options={"rounds": 2, "deal": "all"}, move_days=1)
    table.play(until=lambda state: state["view"]["rounds"])
    table.play(moves=1)
    page = visitor(table.url, PHONE, table.tokens[2])
    expect(page.locator("#results")).to_be_visible()
    press(page, "#next-round")
    expect(page.locator("#results[data-fresh]")).to_have_count(0)
    page.reload()
    expect(page.locator("#results")).to_be_hidden()


def test_a_push_reaches_the_service_worker_which_caches_nothing(visitor, start_server):
    with closing(PushService()) as service:
        server, phone = start_server(push_origins=service.origin, notify_after=0), service.phone()
        table = Table(server, move_days=1)
        waiting = table.tokens[1 - table.state()["awaited"][0]]
        page = visitor(table.url, PHONE, waiting, permissions=["notifications"], locale="es")
        devtools, registrations = page.context.new_cdp_session(page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda sent: registrations.extend(sent["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        page.evaluate(SUBSCRIBE_AT, phone.subscription)
        assert page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).length") == 0
        press(page, "#tell-me-table")
        press(page, page.locator("#about-notifications button"))
        expect(page.locator("#tell-me-table")).to_be_hidden()
        table.play(until=lambda state: table.tokens[state["seat"]] == waiting)
        assert phone.titles(1) == ["Tu turno"]

        [worker] = page.context.service_workers
        worker.evaluate(NOTE_WHAT_IS_SHOWN)
        delivered = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
        devtools.send(
            "ServiceWorker.deliverPushMessage", delivered | {"data": json.dumps(phone.pushes[0].message)}
        )
        title, shown = wait_until(lambda: worker.evaluate("() => self.shown"), "the notification")
        assert (title, shown["data"]) == ("Tu turno", table.url)
        assert wait_until(lambda: worker.evaluate("() => self.badge"), "the badge") == 1
        assert page.evaluate("async () => [window.asked, await caches.keys()]") == [1, []]

        press(page, "#open-menu")
        press(page, "#stop-telling-menu")
        expect(page.locator("#tell-me-menu")).to_be_visible()


def test_where_notifications_cannot_work_the_button_says_why(visitor, server):
    page = visitor(server.url.replace("127.0.0.1", HOME_NETWORK_HOST) + "/me", PHONE)
    press(page, "#tell-me-page")
    expect(page.locator("#about-notifications")).to_contain_text("HTTPS")
    assert_sound(page, (NARROW,))
    iphone = visitor(server.url + "/me", PHONE)
    iphone.evaluate("() => { delete window.PushManager; navigator.standalone = false; }")
    press(iphone, "#tell-me-page")
    expect(iphone.locator("#about-notifications")).to_contain_text("Add to Home Screen")


def test_someone_who_plays_a_bot_meanwhile_is_called_when_their_seat_is_taken(visitor, start_server):
    server = start_server(watch_refresh=0.1)
    ann = visitor(server.url, PHONE)
    follow(ann, "#person-battle-lines")
    wait_until_live(ann)
    offered = ann.url
    follow(ann, "#bot-meanwhile")
    ben = visitor(server.url, PHONE)
    assert_sound(ben, (NARROW,))
    follow(ben, "#listed-lobbies button")
    expect(ben.locator("#stage")).to_be_visible()
    follow(ann, "#called")
    assert ann.url == ben.url == offered
