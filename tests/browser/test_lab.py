import json
import re

from playwright.sync_api import expect

from tests.support.pages import NARROW, PHONE, assert_sound

PICTURES_LOADED = "() => [...document.images].every((each) => each.naturalWidth > 0)"


def test_a_run_fills_in_and_leaves_a_link_a_download_replays_and_rules_to_play(start_server, visitor):
    server = start_server(lab_niceness=0)  # or the other tests would starve it
    page = visitor(f"{server.url}/lab", PHONE)
    assert_sound(page, [NARROW])
    page.get_by_role("combobox", name="Option").select_option("Flanking")
    page.get_by_role("combobox", name="Bots").select_option("Easy")
    page.get_by_label("Matches for each value").fill("10")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_role("status")).to_contain_text("Finished", timeout=90_000)
    expect(page.locator("#poll")).to_have_count(0)
    page.wait_for_function(PICTURES_LOADED)
    page.locator("summary").first.click()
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
    expect(page.locator("article")).to_have_count(10)
    assert_sound(page, [NARROW])
    page.get_by_role("button", name=re.compile("Try new deals.*narrowest")).click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    expect(page.get_by_role("button", name="Run it again")).to_be_visible()
