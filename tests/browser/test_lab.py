import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import NARROW, PHONE, assert_sound, follow, press

PICTURES_LOADED = "() => [...document.querySelectorAll('#plots img')].every((each) => each.naturalWidth > 0)"


@pytest.mark.sweep
def test_a_run_fills_in_and_leaves_a_link_a_download_replays_and_rules_to_play(start_server, visitor):
    server = start_server(lab_niceness=0)  # or the other tests would starve it
    page = visitor(f"{server.url}/lab", PHONE)
    assert_sound(page, [NARROW])
    page.get_by_role("combobox", name="Option").select_option("Flanking")
    page.get_by_role("combobox", name="Bots").select_option("Easy")
    expect(page.locator("#estimate")).to_contain_text("these bots never flank")
    page.get_by_label("Matches for each value").fill("10")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_role("status")).to_contain_text("Finished", timeout=90_000)
    expect(page.locator("#poll")).to_have_count(0)
    page.wait_for_function(PICTURES_LOADED)
    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(page.locator("#headline")).to_be_in_viewport()
    expect(page.get_by_alt_text("Plot: Draws.")).to_be_hidden()
    press(page, "#unchanged > summary")
    expect(page.get_by_alt_text("Plot: Draws.")).to_be_visible()
    press(page, "#unchanged figure summary")
    assert_sound(page, [NARROW])

    friend = visitor(page.url)
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download JSON").click()
    assert [arm["games"] for arm in json.loads(download.value.path().read_text())["arms"]] == [10, 10]
    friend.get_by_role("link", name=re.compile("Replay.*Deal 1: Flanking")).click()
    expect(friend).to_have_url(re.compile("/m/"))
    expect(friend.locator("body")).to_contain_text("Easy bot 2")

    page.get_by_role("button", name=re.compile("Play these rules.*Flanking")).click()
    page.wait_for_url(re.compile("/r/"))
    room = server.http.get(f"/api/rooms/{page.url.rpartition('/')[2]}").json()
    assert room["options"]["flanking"] is True


def test_a_finding_can_be_tried_on_new_deals_and_cancelled(server, visitor):
    page = visitor(f"{server.url}/lab/findings")
    expect(page.locator("article")).to_have_count(12)
    assert_sound(page, [NARROW])
    page.get_by_role("button", name=re.compile("Try new deals.*narrowest")).click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    expect(page.get_by_role("button", name="Run it again")).to_be_visible()


def test_a_comparison_is_timed_as_it_is_filled_in_and_its_page_says_when_the_server_is_gone(
    start_server, visitor
):
    server = start_server()
    page = visitor(f"{server.url}/lab/compare?game=parachute", NARROW, expected=["ERR_", "Failed to fetch"])
    press(page, "#first-rules summary")
    page.locator("#first-rules").get_by_label("In a jam").select_option("crash")
    page.get_by_role("combobox", name="Bots").select_option("Hard")
    page.get_by_label("Matches for each set of rules").fill("9000")
    expect(page.locator("#estimate")).to_contain_text(re.compile("18,000 matches.*unlikely to finish", re.S))
    assert_sound(page, [NARROW])
    press(page, page.get_by_role("button", name="Run the experiment"))
    expect(page.locator("h1")).to_contain_text("In a jam: crash against")
    expect(page.get_by_role("status")).to_contain_text("Playing")

    server.stop()
    expect(page.get_by_role("status")).to_contain_text("The server is not answering")
    server.start()
    expect(page.get_by_role("status")).to_contain_text("Playing")
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()


def test_house_rules_are_named_and_a_friend_opens_a_room_with_them(server, visitor):
    page = visitor(f"{server.url}/new/parachute")
    press(page, "#option-wrap")
    press(page, "#option-take-backs")
    page.select_option("#option-timer", index=1)
    follow(page, "#share-rules")
    page.fill("#rules-name", "Friday & friends")
    page.keyboard.press("Enter")

    friend = visitor(page.input_value("#rules-link"), NARROW, locale="es")
    expect(friend.locator("h1")).to_have_text("Friday & friends")
    assert_sound(friend, [NARROW])
    friend.get_by_role("button", name="Crear una sala con estas reglas").click()
    friend.wait_for_url(re.compile("/r/"))
    room = server.http.get(f"/api/rooms/{friend.url.rpartition('/')[2]}").json()
    assert (room["options"]["wrap"], room["take_backs"], bool(room["move_seconds"])) == (False, False, True)
