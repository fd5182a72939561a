"""Getting in by the link, and keeping other sites out."""

import pytest
from websockets.exceptions import InvalidStatus

from app.rooms.keys import read_aloud
from app.web.http.tokens import COOKIE
from tests.support.tables import Table, bearer, hear, page_text, tell

OTHER_SITES = ["https://evil.example", "null", "http://127.0.0.1:1"]


def test_fetching_the_link_changes_nothing_and_shows_an_invitation(server):
    table = Table(server, "parachute", players=1, start=False)
    before = table.state()
    assert server.http.head(f"/r/{table.id}").status_code == 200
    text = page_text(table)
    assert '<meta property="og:title" content="Come and play Parachute">' in text
    assert '<span id="watching"></span>' in text
    assert table.state() == before
    picture = text.partition('og:image" content="')[2].partition('"')[0]
    assert server.http.get(picture).headers["content-type"] == "image/png"


def test_a_code_opens_however_it_is_typed(server):
    table = Table(server)
    spoken = read_aloud(table.id)
    for path in (f"/r/{spoken}", f"/r/{table.id}/", f"/r/{table.id}.", f"/r/{spoken.replace('-', ' ')}"):
        assert server.http.get(path, follow_redirects=True).url == table.url
    for code in (f" {spoken} ", f"{table.url}.", f"{table.url}/?big"):
        assert server.http.get("/join", params={"code": code}, follow_redirects=True).url == table.url


def test_a_missing_room_has_a_page_with_a_way_on(server):
    answer = server.http.get("/r/222222222")
    assert answer.status_code == 404
    assert 'action="/join"' in answer.text


@pytest.mark.parametrize("origin", OTHER_SITES)
def test_another_site_can_neither_post_nor_open_a_socket(server, origin):
    table = Table(server)
    headers = {"Origin": origin, "Cookie": f"{COOKIE}={table.tokens[0]}"}
    assert server.http.post("/rooms", data={"game": "parachute"}, headers=headers).status_code == 403
    for page in (True, False):
        with pytest.raises(InvalidStatus, match="403"):
            table.socket(page=page, headers=headers)
    with table.socket(page=True, headers={**headers, "Origin": server.url}) as socket:
        tell(socket, do="menu")
        hear(socket, "Leave the match")


def test_the_api_never_goes_by_the_cookie(server):
    table = Table(server)
    answer = server.http.get(f"/api/rooms/{table.id}", headers={"Cookie": f"{COOKIE}={table.tokens[0]}"})
    assert answer.json()["seat"] is None


def test_pages_forbid_framing_foreign_code_and_referrers(server):
    for path in ("/", f"/r/{Table(server).id}", "/nowhere"):
        headers = server.http.get(path).headers
        assert "default-src 'none'" in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_only_scripts_and_style_sheets_go_without_the_policy(server):
    for name, has_policy in (("icon.svg", True), ("js/site.js", False), ("css/base.css", False)):
        headers = server.http.get(f"/static/any/{name}").headers
        assert ("content-security-policy" in headers) == has_policy
        assert headers["x-content-type-options"] == "nosniff"


def test_the_cookie_is_lasting_hidden_from_scripts_and_secure_only_under_tls(server):
    path = f"/r/{Table(server).id}"
    plain = server.http.get(path).headers["set-cookie"]
    assert all(part in plain for part in ("HttpOnly", "SameSite=lax", "Max-Age=34560000"))
    assert "Secure" not in plain
    assert "Secure" in server.http.get(path, headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]


def test_under_a_sub_path_every_link_starts_with_it_whether_or_not_the_proxy_strips_it(start_server):
    server = start_server(public_url="https://example.org/cards/")
    table = Table(server)
    for prefix in ("", "/cards"):
        for path in (
            "/",
            f"/r/{table.id}",
            "/watch",
            "/new/parachute",
            "/rules/parachute",
            "/replays",
            "/lab",
        ):
            answer = server.http.get(prefix + path, headers=bearer(table.host))
            links = [part.partition('"')[0] for part in answer.text.split('="/')[1:]]
            assert answer.status_code == 200
            assert links
            assert all(link.startswith("cards/") for link in links), links
    assert f'value="https://example.org/cards/r/{table.id}"' in page_text(table)


def test_the_link_holds_an_address_that_a_phone_can_reach_or_the_page_says_why_not(server, start_server):
    assert "opens only on this computer" in page_text(Table(server))
    # The test's own socket stays on loopback: the setting only tells the server what it would listen on.
    at_home = start_server(host="192.168.1.20")
    table = Table(at_home)
    assert f'value="http://192.168.1.20:{at_home.port}/r/{table.id}"' in page_text(table)
    assert "opens only on this computer" not in page_text(table)


def test_a_fault_gets_a_page_is_logged_with_its_room_and_spares_other_rooms(start_server, caplog):
    server = start_server()
    broken, sound = Table(server), Table(server)
    next(live for live in server.site.rooms if live.id == broken.id).state.match.state = "AS KD"
    answer = server.http.get(f"/r/{broken.id}")
    assert answer.status_code == 500
    assert "Go to the games" in answer.text
    assert broken.id in caplog.text
    assert "AS KD" not in caplog.text
    assert sound.play()["status"] == "finished"


def test_only_listed_matches_in_play_are_on_the_watch_page(server):
    private, listed, waiting = (
        Table(server),
        Table(server, listed=True),
        Table(server, listed=True, start=False),
    )
    shown = server.http.get("/watch").text
    assert [table.id in shown for table in (private, listed, waiting)] == [False, True, False]
