"""My matches, a review, the deal of the day and linking two devices, by taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    HOME_NETWORK_HOST,
    NARROW,
    PHONE,
    assert_sound,
    follow,
    press,
    sit_down,
    wait_until_live,
)
from tests.support.players import Browser, play_beside_bots
from tests.support.records import played, record, upload
from tests.support.tables import Table


@pytest.mark.sweep
def test_from_the_daily_deal_to_its_standing_the_history_the_review_and_another_try(server, visitor):
    page = visitor(server.url, PHONE)
    page.tap("#daily-battle-lines")
    wait_until_live(page)
    token = page.context.cookies()[0]["value"]
    play_beside_bots(Table.existing(server, page.url.rpartition("/")[2], None, [token]))
    follow(page, "#standings-link")
    expect(page.locator("#battle-lines .run")).to_have_text("1")
    assert_sound(page)
    page.get_by_role("link", name="My matches").tap()
    expect(page.locator("#history li")).to_have_count(1)
    assert_sound(page)
    page.get_by_role("link", name="Review").tap()
    expect(page.locator("#luck")).to_contain_text("was the cards")

    page.goto(server.url + upload(server, record(played("parachute", 8, "random", rounds=1, deal="all"))))
    page.get_by_role("link", name="Review").tap()
    expect(page.locator(".drawn").first).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Try again from here").first.tap()
    expect(page.locator("#set-deal")).to_have_text("tried again")
    expect(page.locator("#hand [data-pick]").first).to_be_visible()


def test_a_laptop_is_linked_to_a_phone_and_then_both_are_forgotten(server, visitor):
    table, site = Table(server), server.url.replace("127.0.0.1", HOME_NETWORK_HOST)
    phone = visitor(f"{site}/me/devices", NARROW, table.tokens[0])
    phone.tap("#make-link")
    phone.wait_for_url("**/me/link")
    press(phone, "[data-copies]")
    expect(phone.get_by_role("status")).to_have_text("Copied.")
    assert_sound(phone)
    laptop = visitor(phone.input_value("#private-link"))
    laptop.reload()
    assert_sound(laptop, [NARROW])
    laptop.dblclick("#agree")
    expect(phone.locator("#device-number")).to_have_text(laptop.inner_text("#device-number"))
    assert_sound(phone, [NARROW])
    phone.tap("#confirm-link")
    expect(laptop.locator("#devices li")).to_have_count(2)
    assert_sound(laptop, [NARROW])
    laptop.goto(Table(server, players=0, start=False).url.replace(server.url, site))
    expect(laptop.locator("#sit-name")).to_have_value("Ann")
    laptop.goto(f"{site}/me")
    laptop.click("#in-play li a")
    expect(laptop.locator("#facts")).to_have_attribute("data-seated", "")

    phone.tap("#forget-question summary")
    follow(phone, "#forget")
    expect(phone).to_have_url(re.compile("forgotten"))
    expect(laptop.locator("#facts")).not_to_have_attribute("data-seated", "")
    expect(laptop.locator("#notice")).to_contain_text("This device was signed out")


@pytest.mark.parametrize("how", ["signed out", "forgotten here", "forgotten elsewhere"])
def test_the_next_person_is_not_seated_under_the_last_ones_name(server, visitor, how):
    page = visitor(Table(server, players=0, start=False).url)
    sit_down(page, "Ann")
    here, elsewhere = Browser(server, page.context.cookies()[0]["value"]), Browser(server)
    here.link(elsewhere)
    page.goto(Table(server, players=0, start=False).url)
    expect(page.locator("#sit-name")).to_have_value("Ann")
    if how == "forgotten here":
        page.goto(f"{server.url}/me/devices")
        press(page, "#forget-question summary")
        follow(page, "#forget")
        expect(page.locator("#forgotten")).to_be_visible()
    else:
        elsewhere.sign_out(here) if how == "signed out" else elsewhere.forget()
        expect(page.locator("#sit-name")).to_have_value("")
    page.goto(Table(server, players=0, start=False).url)
    wait_until_live(page)
    expect(page.locator("#sit-name")).to_have_value("")
    sit_down(page, "Ben")
    page.goto(Table(server, players=0, start=False).url)
    expect(page.locator("#sit-name")).to_have_value("Ben")


@pytest.mark.parametrize("whole", [True, False])
def test_a_fresh_link_works_in_the_tab_that_was_told_of_a_used_one(server, visitor, whole):
    table = Table(server)
    me, place = Browser(server, table.tokens[0]), "" if whole else f"/r/{table.id}"
    address = f"{server.url}{place}/device" if place else f"{server.url}/me/join"
    page = visitor(f"{address}#used", expected=["403"])
    follow(page, "#agree")
    expect(page.locator("[data-error=bad_code]")).to_be_visible()
    page.goto(f"{address}#{me.new_link(place)}")
    follow(page, "#agree")
    expect(page.locator("#device-number" if whole else "[data-pick] >> nth=0")).to_be_visible()
