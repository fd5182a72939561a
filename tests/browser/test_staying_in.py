"""What happens to an open page when the world does not hold still."""

import re
from contextlib import closing
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.links import FreezableLink
from tests.support.pages import PHONE, assert_sound, press, seq_shown, wait_for_seq, wait_until_live
from tests.support.tables import Table, command
from tests.support.waiting import wait_until

LOST = ["WebSocket", "htmx:ws:error", "ERR_CONNECTION"]


def say(page, text):
    page.fill("#chat-text", text)
    page.keyboard.press("Enter")


def test_pages_carry_on_by_themselves_after_a_kill(start_server, visitor):
    server = start_server(process=True)
    table = Table(server, "parachute")
    pages = [visitor(table.url, token=token, expected=LOST) for token in (table.tokens[0], None)]
    say(pages[0], "Here we go")
    seq = table.play(moves=5)["seq"]
    for page in pages:
        wait_for_seq(page, seq)
        expect(page.locator("#log")).to_contain_text("Here we go")
    before = [page.locator("#log").inner_text() for page in pages]
    server.kill()
    for page in pages:
        expect(page.locator("#offline")).to_contain_text("Connection lost")
    server.start()
    for page, log in zip(pages, before, strict=True):
        wait_until_live(page)
        assert (seq_shown(page), page.locator("#log").inner_text()) == (seq, log)
    say(pages[0], "Still here")
    expect(pages[1].locator("#log")).to_contain_text("Ann: Still here")
    wait_for_seq(pages[1], table.play(moves=1)["seq"])


@pytest.mark.sweep
def test_a_page_waits_twice_as_long_after_each_failure_and_longer_by_chance(start_server, visitor):
    server = start_server(process=True)
    page = visitor(Table(server).url, expected=LOST)
    page.evaluate(
        """() => {
          const plainFetch = fetch;
          window.asked = [];
          window.fetch = (...request) => (asked.push(performance.now()), plainFetch(...request));
          Math.random = () => 0.75;
        }"""
    )
    server.kill()
    asked = wait_until(lambda: page.evaluate("() => asked.length >= 4 && asked"))
    # A timer is never early, so these hold however busy the machine is.
    for (first, second), least in zip(pairwise(asked), (495, 995, 1995), strict=False):
        assert second - first >= least


def test_a_frozen_link_is_noticed_and_taps_made_over_it_are_never_played(start_server, visitor):
    server = start_server(late_after=2)
    table = Table(server)
    with closing(FreezableLink(server)) as link:
        page = visitor(f"{link.url}/r/{table.id}", token=table.tokens[0], expected=LOST)
        say(page, "Before the drop")
        expect(page.locator("#log")).to_contain_text("Before the drop")
        link.freeze()
        say(page, "Into the void")
        expect(page.locator("#offline")).to_contain_text("Connection lost")
        say(page, "While offline")
        expect(page.locator("#notice")).to_contain_text("not sent")
        link.thaw()
        wait_until_live(page)
        say(page, "Back again")
        expect(page.locator("#log [data-kind=player]")).to_have_text(
            ["Ann: Before the drop", "Ann: Back again"]
        )
        page.close()


def test_a_phone_that_wakes_replaces_its_dead_socket_and_sees_the_rematch(server, visitor):
    table = Table(server)
    with closing(FreezableLink(server)) as link:
        page = visitor(f"{link.url}/r/{table.id}", PHONE, token=table.tokens[0], expected=LOST)
        page.clock.install()
        page.reload()
        wait_until_live(page)
        now = page.evaluate("() => Date.now()")
        page.clock.pause_at(now / 1000 + 1)
        link.freeze()
        table.play()
        command(table, table.tokens[1], "rematch")
        link.find_new_route()
        page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
        # The page's clock is the test's, so this is a second and a half however busy the machine is.
        page.clock.run_for(1500)
        expect(page.locator("#keen")).to_contain_text("Ben would like a rematch")
        page.clock.resume()
        press(page, "#rematch")
        expect(page.locator("#position")).to_have_attribute("data-match", "2")
        page.close()


def test_two_tabs_of_one_player_are_both_current_and_either_can_act(server, visitor):
    table = Table(server)
    first = visitor(table.url, token=table.tokens[0])
    second = first.context.new_page()
    second.goto(table.url)
    wait_until_live(second)
    for tab, other, words in ((first, second, "One"), (second, first, "Two")):
        say(tab, words)
        expect(other.locator("#log")).to_contain_text(f"Ann: {words}")
        wait_for_seq(other, table.play(moves=1)["seq"])


def test_a_private_link_carries_the_seat_and_stays_out_of_the_address_bar(server, visitor):
    table = Table(server, players=1, start=False)
    laptop = visitor(table.url, token=table.tokens[0])
    laptop.click("#open-menu")
    laptop.click("#other-device")
    private = laptop.input_value("#private-link")
    assert_sound(laptop)
    phone = visitor(private, PHONE)
    assert (phone.url, laptop.url) == (f"{table.url}/device", table.url)
    phone.get_by_role("button", name="Continue on this device").click()
    expect(phone.locator("#stand")).to_be_visible()
    assert phone.url == table.url


def test_a_push_leaves_typed_text_focus_open_rules_and_scroll_alone(server, visitor):
    table = Table(server, "parachute")
    seq = table.play(moves=25)["seq"]
    page = visitor(table.url, {"width": 1000, "height": 500}, token=table.tokens[0])
    page.locator("#log li").first.scroll_into_view_if_needed()
    page.fill("#chat-text", "Half a thou")
    top = page.locator("#log li").first.bounding_box()["y"]
    wait_for_seq(page, seq := table.play(moves=3)["seq"])
    page.keyboard.type("ght")
    expect(page.locator("#chat-text")).to_have_value("Half a thought")
    assert abs(page.locator("#log li").first.bounding_box()["y"] - top) < 2

    page.click("#open-rules")
    page.locator("#rules-text h2").last.scroll_into_view_if_needed()
    scrolled = page.eval_on_selector("#rules", "(dialog) => dialog.scrollTop")
    wait_for_seq(page, table.play(moves=3)["seq"])
    assert page.eval_on_selector("#rules", "(dialog) => dialog.open && dialog.scrollTop") == scrolled > 0
    assert seq < seq_shown(page)


def test_a_latecomer_watches_asks_to_play_and_is_dealt_in_by_way_of_the_lobby(server, visitor):
    table = Table(server, "parachute")
    host, late = visitor(table.url, token=table.host), visitor(table.url, PHONE)
    expect(late.locator("#why-watching")).to_contain_text("The match has begun")
    late.click("#open-queue")
    late.fill("#ask-to-play-name", "Zoe")
    late.keyboard.press("Enter")
    expect(late.locator("#leave-queue")).to_be_visible()
    late.keyboard.press("Escape")
    host.click("#open-menu")
    expect(host.get_by_role("button", name="Hand it over")).to_be_visible()
    assert_sound(host)
    host.get_by_text("End the match", exact=True).click()
    press(host, "#abandon")
    press(host, "#to-lobby")
    expect(late.locator("#stand")).to_be_visible()
    press(host, "#start")
    expect(late.locator("#position")).to_have_attribute("data-match", "2")
    expect(late.locator("#scoreboard")).to_contain_text("Ann")


def test_the_table_says_whom_it_waits_for_and_a_bot_can_stand_in(start_server, visitor):
    table = Table(start_server(away_after=0, stand_in_after=0.5, request_presence=0))
    _, state = table.mover()
    page = visitor(table.url, PHONE, token=table.tokens[1 - state["seat"]])
    expect(page.locator("#holdups")).to_contain_text(re.compile(r"has been away for 0:\d\d"))
    expect(page.get_by_role("button", name="Let a bot stand in", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Let a bot stand in", exact=True).click()
    expect(page).to_have_title(re.compile("Your turn"))


def test_on_a_phone_chat_is_counted_read_out_and_a_tap_away(server, visitor):
    table = Table(server)
    page = visitor(table.url, PHONE, token=table.tokens[0])
    command(table, table.tokens[0], "say", text="My own words are not news")
    command(table, table.tokens[1], "say", text="<i>Go on</i>")
    expect(page.locator("#announcer")).to_contain_text("Ben: <i>Go on</i>")
    expect(page.locator("#unread")).to_have_text("1")
    page.click("#open-talk")
    expect(page.locator("#unread")).to_be_empty()
    say(page, "x" * 301)
    expect(page.locator("#notice")).to_contain_text("at most 300")
    expect(page.locator("#chat-text")).to_have_value("x" * 301)
    assert_sound(page, [PHONE])


def test_the_four_colour_deck_is_a_setting_that_lasts(server, visitor):
    page = visitor(Table(server).url)
    page.click("#open-menu")
    page.get_by_label("Four-colour deck").check()
    page.reload()
    assert wait_until(lambda: page.locator("html[data-four-colour]").count())


@pytest.mark.sweep
def test_a_latecomer_who_is_handed_a_seat_is_told_and_shown_the_cards(server, visitor):
    table = Table(server, "parachute")
    late = visitor(table.url, PHONE)
    table.play(until=lambda state: state["view"]["rounds"])
    expect(late.locator("#results")).to_be_visible()
    table.play(moves=1)
    press(late, "#open-queue")
    late.keyboard.type("Zoe\n")
    expect(late.locator("#people")).to_contain_text("The host has been asked")
    assert command(table, table.host, "hand_over", seat=0, member=5) is None
    expect(late.locator("#notice")).to_have_text("You have a seat now.")
    expect(late.locator("#menu")).to_be_hidden()
    expect(late.locator("#hand")).to_be_visible()
