"""A whole small tournament, with an organiser's laptop, a projector and three phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    DESKTOP,
    NARROW,
    PHONE,
    PROJECTOR,
    assert_sound,
    follow,
    press,
    wait_until_live,
)
from tests.support.tables import Table
from tests.support.tournaments import Evening

AT_A_TABLE, AT_THE_STANDINGS = re.compile("/r/"), re.compile("/t/")


def token_of(page):
    return next(each["value"] for each in page.context.cookies() if each["name"] == "cardtable")


def play_out(server, phones):
    """The first move is made by taps, and the rest for them."""
    for phone in phones:
        expect(phone).to_have_url(AT_A_TABLE)
        wait_until_live(phone)
    table = Table.existing(server, phones[0].url.rpartition("/")[2], None)
    by_seat = sorted(phones, key=lambda phone: table.state(token_of(phone))["seat"])
    table.tokens, mover = list(map(token_of, by_seat)), by_seat[table.state()["awaited"][0]]
    press(mover, "[data-pick][data-state=playable]")
    press(mover, "[data-target][data-state=target]")
    expect(mover.locator("#position")).not_to_have_attribute("data-seq", "1")
    return table


@pytest.mark.sweep
def test_an_evening_from_the_form_to_the_podium(start_server, visitor):
    server = start_server(results_pause=0.3, tournament_refresh=0.1)
    laptop = visitor(server.url + "/tournaments")
    assert_sound(laptop, [NARROW])
    expect(laptop.locator("label.preset:has(:checked)")).to_contain_text("Symmetric Start")
    laptop.fill("#title", "Club night")
    laptop.fill("#tournament-rounds", "2")
    laptop.dblclick("#make-tournament")
    link = laptop.input_value("#tournament-link")
    projector = visitor(f"{link}?big", PROJECTOR, token_of(laptop))

    phones = {name: visitor(link, size) for name, size in (("Ann", NARROW), ("Ben", PHONE), ("Cy", PHONE))}
    phones["Cy"].fill("#entrant-name", "Cy")
    for name in ("Ann", "Ben"):
        phones[name].fill("#entrant-name", name)
        phones[name].keyboard.press("Enter")
        expect(phones["Cy"].locator("#standings")).to_contain_text(name)
    phones["Cy"].keyboard.press("Enter")
    expect(projector.locator("#standings li")).to_have_count(3)

    laptop.dblclick("#start-round")
    table, spare = play_out(server, [phones["Ann"], phones["Ben"]]), phones["Cy"]
    expect(spare.locator("#own")).to_contain_text("bye")
    expect(projector.locator("#table-1")).to_contain_text("Hand 1")
    assert_sound(projector, [PROJECTOR])
    assert_sound(laptop, [NARROW, DESKTOP])
    for watcher in (spare, projector):
        follow(watcher, "#table-1")
        wait_until_live(watcher)
    table.play()
    for page in (*phones.values(), projector):
        expect(page).to_have_url(AT_THE_STANDINGS)
    expect(phones["Ann"].locator("#own-place")).to_be_visible()

    spare.goto(table.url)
    for name in ("Ann", "Ben"):
        phones[name].goto(f"{server.url}/me")
        expect(phones[name].locator("#back-to-tournament")).to_be_visible()
    projector.click("#start-round")
    expect(spare).not_to_have_url(table.url)
    expect(projector.locator("#stage-of-play")).to_contain_text("Round 2 of 2")
    rival = "Ben" if "Ann" in projector.inner_text("#bye") else "Ann"
    play_out(server, [phones[rival], spare]).play()
    expect(projector.locator("#podium .place-1")).to_be_visible()
    expect(projector.locator("#invitation")).to_be_hidden()
    expect(phones[rival].locator("#podium")).to_be_visible()
    assert_sound(phones[rival])
    expect(phones["Ben" if rival == "Ann" else "Ann"].locator("#back-to-tournament")).to_have_count(0)


def test_a_player_who_loses_their_cookie_at_the_table_is_led_back_to_their_seat(start_server, visitor):
    server = start_server(tournament_refresh=0.1)
    evening = Evening(server, ["Ann", "Ben"])
    phone = visitor(server.url + evening.path, NARROW, evening.tokens[0])
    laptop = visitor(server.url + evening.path, DESKTOP, evening.organiser)
    laptop.click("#start-round")
    expect(phone).to_have_url(AT_A_TABLE)
    wait_until_live(phone)
    phone.context.clear_cookies()
    phone.reload()
    wait_until_live(phone)
    assert_sound(phone, [NARROW])
    follow(phone, "#lost-seat")
    phone.select_option("#claimed", label="Ann")
    follow(phone, "#claim")
    press(laptop, f"#give-{phone.inner_text('#claim-number')}")
    expect(phone.locator("[data-pick]").first).to_be_visible()
