"""A page goes by its reader's own clock, and keeps what they chose."""

import json
import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, assert_sound, press, wait_until_live
from tests.support.tables import Table
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until


# At any hour, the date in one of these is not UTC's.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_days_and_times_are_the_readers_own(server, visitor, zone):
    table = Table(server)
    table.post("/forfeit", table.tokens[0])
    page = visitor(f"{server.url}/me", token=table.tokens[0], timezone_id=zone, locale="en-GB")
    ended = datetime.fromisoformat(page.locator("#history time").get_attribute("datetime"))
    local = ended.astimezone(ZoneInfo(zone))
    expect(page.locator("#history time")).to_have_text(re.compile(rf"^{local.day} .*{local:%H:%M}$"))
    page.goto(server.url)
    page.click("#daily-battle-lines")
    wait_until_live(page)
    page.goto(f"{server.url}/daily")
    expect(page.locator("#daily-day")).to_have_attribute("data-day", f"{local:%Y-%m-%d}")
    expect(page.get_by_text("Go on with your match")).to_be_visible()


def test_a_late_answer_about_the_time_costs_no_tap(start_server, visitor):
    server, answers = start_server(late_after=1), []
    table, page = Table(server), visitor(server.url)

    def relay(socket):
        def pass_on(text):
            if isinstance(text, str) and text.startswith('{"now"'):
                answers.append((socket, text))
            else:
                socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket(re.compile("/r/"), relay)
    page.goto(table.url)
    socket, text = wait_until(lambda: page.evaluate("true") and answers)[0]
    wait_until(lambda: page.evaluate("true") and time.time() > json.loads(text)["now"] + 1.5)
    socket.send(text)
    page.fill("#chat-text", "Still here")
    page.press("#chat-text", "Enter")
    expect(page.locator("#log")).to_contain_text("Still here")


def test_start_waits_while_a_field_shows_a_refused_value(server, visitor):
    table = Table(server, "parachute", start=False)
    page = visitor(table.url, token=table.host)
    wait_until_live(page)
    press(page, "#every-option > summary")
    page.fill("#option-rounds", "99")
    page.click("#start", delay=200)
    expect(page.locator("#option-rounds")).to_be_focused()
    page.fill("#option-rounds", "2")
    press(page, "#start")
    wait_until(lambda: table.state()["status"] == "playing")
    assert table.state()["options"]["rounds"] == 2


def test_changing_language_keeps_the_options_that_were_chosen(server, visitor):
    page = visitor(f"{server.url}/new/parachute")
    page.fill("#option-rounds", "7")
    page.uncheck("#option-wrap")
    page.select_option("#option-deal", "all")
    page.click(".languages summary")
    page.click(".languages a[hreflang=es]")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("#option-rounds")).to_have_value("7")
    expect(page.locator("#option-wrap")).not_to_be_checked()
    expect(page.locator("#option-deal")).to_have_value("all")


@pytest.mark.parametrize("game", ["battle-lines", "parachute"])
def test_the_organiser_ends_a_table_and_corrects_it_on_a_phone(server, visitor, game):
    evening = Evening(server, 4 if game == "parachute" else 2, game)
    evening.start(1)
    page = visitor(server.url + evening.path, PHONE, evening.organiser)
    for button in ("#end-it", "#correct" if game == "parachute" else "#draw"):
        page.click("#end-table-1")
        assert_sound(page)
        page.click(button)
    expect(page.locator("#table-1")).to_contain_text("decided by the organiser")
    assert_sound(page)


def test_an_entrants_page_says_when_the_tournament_is_deleted(server, visitor):
    evening = Evening(server, 2)
    page = visitor(server.url + evening.path, PHONE, evening.tokens[0], expected=["404"])
    evening.enter("Late")
    expect(page.locator("#standings")).to_contain_text("Late")
    evening.laptop.goes_to(f"{evening.path}/delete")
    expect(page.locator("main")).to_contain_text("may have been deleted")
