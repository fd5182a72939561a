"""A group, on phones."""

import pytest
from playwright.sync_api import expect

from app.web.http.tokens import COOKIE
from tests.support.groups import Friends
from tests.support.pages import NARROW, PHONE, assert_sound, follow, press, start_match, wait_until_live
from tests.support.players import play_beside_bots
from tests.support.tables import Table


def token_of(page):
    return next(each["value"] for each in page.context.cookies() if each["name"] == COOKIE)


def table_of(server, *pages):
    """The room that the first page shows, with these players by seat. The API then plays its moves."""
    return Table.existing(server, pages[0].url.rpartition("/")[2], None, map(token_of, pages))


def test_a_groups_pages_are_sound(visitor, server):
    friends = Friends(server, title="The Thursday card club of the third floor, east wing")
    friends.beats(1, 0)
    friends.table(1, game="parachute", start=False)
    friends.browser(1).goes_to(f"{friends.path}/challenges", game="battle-lines", member=0, move_days=1)
    page = visitor(friends.link, NARROW, locale="es")
    assert_sound(page, (NARROW,))
    page = visitor(friends.link, NARROW, friends.tokens[0], locale="es")
    for path in ("", "/members/1", "/seasons/1", "/manage"):
        page.goto(server.url + friends.path + path)
        assert_sound(page, (NARROW,))


@pytest.mark.sweep
def test_a_week_in_the_life_of_a_group_of_four(visitor, start_server):
    server = start_server(group_refresh=0.3)
    ann = visitor(server.url, PHONE)
    follow(ann, "#to-groups")
    ann.fill("#title", "Thursdays")
    ann.fill("#name", "Ann")
    follow(ann, "#make-group")
    home, link = ann.url, ann.input_value("#group-link")
    ben, cy, di = others = [visitor(link, PHONE) for _ in range(3)]
    for page, name in zip(others, ("Ben", "Cy", "Di"), strict=True):
        page.fill("#name", name)
        follow(page, "#join")
    expect(ann.locator("#member-3")).to_contain_text("here now")

    # Monday: Parachute, all at once.
    follow(ann, "#start-parachute")
    for page in others:
        follow(page, "#tables .answers button")
    wait_until_live(ann)
    start_match(ann)
    table_of(server, ann, *others).play()
    for page in (ann, *others):
        page.reload()
        follow(page, "#back-to-group")
    expect(di.locator("#season-parachute")).to_contain_text("Ann, Ben, Cy and Di")

    # Tuesday to Thursday: two slow challenges.
    for challenger, rival, number in ((ann, ben, 1), (cy, di, 3)):
        follow(challenger, f"#member-{number} a")
        follow(challenger, "#challenge-3")
        expect(rival.locator("#tables")).to_contain_text("challenges you")
        follow(rival, "#tables .answers .primary")
        expect(rival.locator("#stage")).to_be_visible()
        table = table_of(server, rival, challenger)
        table.tokens.reverse()
        table.play(moves=3)
        table.play()
        rival.goto(home)
    expect(ann.locator("#season-battle-lines tbody tr")).to_have_count(4)

    # Friday: the deal of the day.
    for page in (ann, cy):
        expect(page.locator("#daily-scores-battle-lines")).to_have_count(0)
        follow(page, "#daily-battle-lines button")
        play_beside_bots(table_of(server, page))
        page.goto(home)
    expect(ann.locator("#daily-scores-battle-lines tbody th")).to_have_text(["Ann", "Cy"])
    expect(ben.locator("#daily-scores-battle-lines")).to_have_count(0)

    # Saturday: Di's cookie is lost.
    di.goto("about:blank")
    di.context.clear_cookies()
    di.goto(link)
    di.fill("#name", "Di")
    press(di, "#thats-me")
    follow(ann, "#claim-3")
    ann.fill("#number", di.inner_text("#claim-number"))
    follow(ann, "#agree")
    expect(di.locator("#season-battle-lines .own")).to_contain_text("Di")
    expect(ben.locator("#moved-3")).to_be_visible()

    # Sunday: a new season.
    follow(ann, "#manage")
    press(ann, "#new-season-question summary")
    follow(ann, "#new-season")
    expect(ben.locator("#season-title")).to_have_text("Season 2")
    expect(ben.locator("#season tr")).to_have_count(0)
    follow(ben, "#earlier-season")
    expect(ben.locator("#season-battle-lines tbody tr")).to_have_count(4)
