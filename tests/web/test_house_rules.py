from urllib.parse import urlencode

import pytest

from tests.support.made_up_language import NAMES, TAG, english_in
from tests.support.players import Browser, error_of


def test_opening_the_link_makes_no_room_and_its_name_stays_text(start_server):
    server, name = start_server(), '"><script>x</script> & 你好?'
    page = Browser(server).page(f"/house-rules/battle-lines?{urlencode({'spies': 'true', 'name': name})}&x=1")
    assert page.h1.text == page.find(property="og:title")["content"] == name
    assert page.find(id="rules-link").text.endswith(f"?spies=true&{urlencode({'name': name})}")
    assert list(server.site.rooms) == []


def test_how_to_play_explains_the_links_own_rules_and_makes_a_room_with_them(server):
    friend = Browser(server)
    link = friend.page("/house-rules/parachute?holding_cost=3&name=A").select_one('a[href*="/rules/"]')[
        "href"
    ]
    rules = friend.page(link)
    assert "Cost of holding back: 3" in rules.text
    form = {each["name"]: each["value"] for each in rules.select("main form input")}
    assert (
        server.http.get(f"/api/rooms/{friend.goes_to('/rooms', **form)[3:]}").json()["options"][
            "holding_cost"
        ]
        == 3
    )


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ("parachute?rounds=99&name=A", (422, "bad_option")),
        ("parachute?move_seconds=7&name=A", (422, "bad_timer")),
        ("parachute?name=" + "x" * 61, (422, "title_too_long")),
        ("parachute?name=%00", (422, "bad_title")),
        ("parachute?name=", (422, "bad_title")),
    ],
)
def test_a_bad_link_is_explained(server, path, error):
    assert error_of(server.http.get(f"/house-rules/{path}")) == error


@pytest.mark.parametrize("name", ["", "&name=", f"&name={NAMES[0]}"])
def test_the_page_is_translated(polyglot, name):
    path = f"/house-rules/parachute?jam=crash&move_seconds=300{name}"
    english = english_in(polyglot.http.get(path, headers={"Accept-Language": TAG}).text)
    assert {text for text in english if not text.startswith(polyglot.url)} == set()
