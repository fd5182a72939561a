"""The pages of a site that a club runs."""

from playwright.sync_api import expect

from tests.support.operators import Operator, operator_link
from tests.support.pages import DESKTOP, NARROW, PHONE, assert_sound, follow, press, wait_until_live
from tests.support.players import Browser
from tests.support.tables import Table

RUDE = "MR SMITH IS A MORON"
ENDS = (NARROW, DESKTOP)


def test_a_visitor_reports_a_name_on_the_watch_page_and_the_operator_replaces_it(start_server, visitor):
    server = start_server(watch_refresh=0.2, site_name="The Thursday Evening Card Club of Little Snoring")
    table = Table(server, players=[RUDE, "Ben"], listed=True)
    table.state(table.tokens[0])
    pupil, desk = visitor(f"{server.url}/watch", PHONE), visitor(operator_link(server), PHONE)
    follow(pupil, ".flag")
    assert_sound(pupil, ENDS)
    pupil.get_by_label(RUDE).check()
    follow(pupil, "#send-report")
    follow(pupil, "#to-privacy")
    assert_sound(pupil, ENDS)
    pupil.goto(f"{server.url}/watch")

    press(desk, "#new-reports")
    expect(desk.locator(".case")).to_contain_text(RUDE)
    press(desk, "[data-does=reword] summary")
    assert_sound(desk, ENDS)
    desk.fill("[data-does=reword] [name=text]", "Sam")
    desk.keyboard.press("Enter")
    expect(pupil.locator("#listings")).to_contain_text("Sam")


def test_a_notice_moves_nothing_at_a_table_and_stays_closed_until_it_changes(start_server, visitor):
    table = Table(server := start_server())
    operator, page = Operator(server), visitor(table.url, NARROW, table.tokens[0])
    notice, before = page.locator("#site-notice"), page.locator("#stage").bounding_box()
    expect(notice).to_be_hidden()
    operator.api("PUT", "/notice", text="Back at six")
    expect(notice).to_be_visible()
    expect(notice).to_have_text("Back at six")
    assert page.locator("#stage").bounding_box() == before
    assert notice.bounding_box()["width"] <= page.locator("#open-talk").bounding_box()["x"]
    assert_sound(page, [NARROW])
    press(page, "#dismiss-site-notice")
    page.reload()
    wait_until_live(page)
    expect(notice).to_be_hidden()
    operator.api("PUT", "/notice", text="Back at seven")
    expect(notice).to_be_visible()


def test_open_pages_ask_for_a_new_passcode_and_a_private_link_survives_it(start_server, visitor):
    table, refused = Table(server := start_server()), ["401", "htmx:ws:error", "WebSocket", "ERR_"]
    link = f"{table.url}/device#{Browser(server, table.tokens[1]).new_link(f'/r/{table.id}')}"
    player, watcher = (
        visitor(table.url, PHONE, table.tokens[0], refused),
        visitor(f"{server.url}/watch", expected=refused),
    )
    server.settings["passcode"] = "Blue heron"
    server.restart()
    tablet = visitor(link, expected=[*refused, "403"])
    assert_sound(tablet, ENDS)
    tablet.fill("#passcode", "Grey heron")
    tablet.keyboard.press("Enter")
    expect(tablet.locator("[data-error=wrong_passcode]")).to_be_visible()
    for page in (player, watcher, tablet):
        page.fill("#passcode", "Blue heron")
        page.keyboard.press("Enter")
    follow(tablet, "#agree")
    for page in (player, tablet):
        page.wait_for_selector("html[data-live] #facts[data-seated]", state="attached")
        expect(page.locator("#notice")).to_be_empty()
    expect(watcher.locator("#listings")).to_be_visible()
