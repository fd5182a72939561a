import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, NARROW, PHONE, assert_sound
from tests.support.records import last_position, played, record, upload

SIZES = (NARROW, DESKTOP)


def expect_position(page, at):
    expect(page.locator("#story h2")).to_contain_text(f"Position {at} of")
    expect(page.locator("#slider")).to_have_value(str(at))


def test_buttons_keys_and_the_slider_move_through_a_match_and_the_address_follows(server, visitor):
    path = upload(server, record(played("battle-lines")))
    last, page = last_position(server, path), visitor(server.url + path, reduced_motion="no-preference")
    page.click("#forward")
    expect_position(page, 1)
    expect(page.locator("#theatre .fight")).to_be_visible()
    expect(page.locator("#forward")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect_position(page, 3)
    page.select_option("#eyes", "1")
    expect(page.locator("#near-name")).to_contain_text("You")
    page.locator("#slider").fill("6")
    expect(page).to_have_url(f"{server.url}{path}?at=6&as=1")
    page.keyboard.press("b")
    expect(page.locator("#advice .played")).to_be_visible()
    page.emulate_media(reduced_motion="reduce")
    assert_sound(page, SIZES)

    page.locator("#slider").fill(str(last - 2))
    expect(page.locator(".ranking")).to_have_count(0)
    page.click("#play")
    expect_position(page, last)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#results")).to_be_visible()
    page.keyboard.press("Home")
    expect_position(page, 0)


def test_a_pasted_record_is_mended_watched_and_played_again(server, visitor):
    text = json.dumps(record(played("parachute", 8, rounds=1)))
    page = visitor(f"{server.url}/replays", PHONE, expected=["422"])
    page.fill("#record-text", text[:40])
    page.click("#send-text")
    expect(page.locator("#upload-error")).to_contain_text("line 1")
    expect(page.locator("#record-text")).to_have_value(text[:40])
    assert_sound(page, SIZES)

    page.set_input_files(
        "#record-file", {"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.click("#send-file")
    expect(page.locator("#play")).to_be_visible()
    page.click("#ask-bot")
    expect(page.locator("#advice .played")).to_be_in_viewport()
    assert_sound(page, SIZES)

    page.get_by_role("link", name="Play this deal again").click()
    expect(page.locator("h2")).to_have_text("Parachute, for 8 players")
    assert_sound(page, SIZES)
    page.click("#open-room")
    expect(page.locator("#chosen-rules")).to_contain_text("A set deal")


def test_a_replay_works_without_scripts(server, visitor):
    path = upload(server, record(played("parachute", rounds=1)))
    page = visitor(server.url + path, java_script_enabled=False)
    page.click("#forward")
    expect_position(page, 1)
    page.select_option("#eyes", "2")
    page.locator("#slider").press("ArrowRight")
    page.get_by_role("button", name="Go").click()
    expect(page).to_have_url(re.compile(r"as=2&at=2$"))
    expect(page.locator("#canopy .card").first).to_be_in_viewport()
    page.click("#ask-bot")
    expect(page.locator(".ranking")).to_be_visible()


@pytest.mark.parametrize(
    ("fault", "words"), [("refused", "no such replay"), ("offline", "cannot be reached")]
)
def test_a_step_that_fails_says_why_and_leaves_the_table(server, visitor, fault, words):
    path = upload(server, record(played("battle-lines")))
    page = visitor(server.url + path, expected=["404", "Failed to"])
    gone = f"{server.url}/m/gone"
    page.route("**/m/*", lambda route: route.continue_(url=gone) if fault == "refused" else route.abort())
    page.click("#play")
    expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    expect_position(page, 0)
    page.unroute("**/m/*")
    page.click("#forward")
    expect_position(page, 1)
