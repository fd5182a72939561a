"""From the designer's form, through a group's match, to the answer on the designer's page."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, NARROW, assert_sound, follow, press, wait_until_live
from tests.support.players import play_beside_bots
from tests.support.tables import Table


@pytest.mark.sweep
def test_a_group_plays_and_its_answer_reaches_the_designer(start_server, visitor):
    server = start_server()
    designer = visitor(f"{server.url}/lab/tests?game=battle-lines", DESKTOP)
    assert_sound(designer, [NARROW])
    designer.dblclick("#make-test")
    phone = visitor(designer.input_value("#test-link"), NARROW)
    assert_sound(phone, [NARROW])
    follow(phone, "#take-part")
    wait_until_live(phone)
    expect(phone.locator("#in-test")).to_be_visible()
    expect(phone.locator("#every-option")).to_have_count(0)

    token = next(each["value"] for each in phone.context.cookies() if each["name"] == "cardtable")
    table = Table.existing(server, phone.url.rpartition("/")[2], token)
    table.sit("Ann", token)
    table.add_bots("easy")
    table.start()
    play_beside_bots(table)
    expect(phone.locator("#question-link")).to_be_in_viewport()
    assert_sound(phone, [NARROW])
    follow(phone, "#question-link")
    press(phone, ".scale label:nth-of-type(4)")
    phone.fill("#line", "Tense to the end")
    assert_sound(phone, [NARROW])
    phone.locator("#send-answer").press("Enter")
    expect(phone.locator("#thanks")).to_be_visible()

    designer.reload()
    expect(designer.locator(".test-lines")).to_have_text("4 Tense to the end")
    assert_sound(designer, [NARROW, DESKTOP])
