"""A site with a passcode, a name and a contact of its own."""

import re

import pytest
from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.features import load_features
from app.main import CORE_ROUTERS
from app.web.me import invitation_routes
from tests.support.operators import Operator, operator_link
from tests.support.own_bots import FIRST_MOVE, run, running, save
from tests.support.players import Browser, error_of
from tests.support.tables import Table, assert_refused, bearer
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
PASSCODE = "Blue heron 7"


def make_private(server, passcode=PASSCODE, **settings):
    server.settings |= {"passcode": passcode, **settings}
    server.restart()


def give(server, token=None, passcode=PASSCODE):
    return server.http.post("/api/passcode", json={"passcode": passcode}, headers=bearer(token))


def routes_in(routers):
    for route in (route for router in routers for route in router.routes):
        yield from [route] if hasattr(route, "path") else routes_in([route.original_router])


def test_every_route_and_socket_is_closed_without_it_and_all_look_the_same(start_server):
    table = Table(server := start_server(metrics=True), players=["Zebedee", "Ben"], listed=True)
    Operator(server).api("PUT", "/notice", text="Zebedee is ill")
    make_private(server)
    routers = [
        *CORE_ROUTERS,
        invitation_routes.router,
        *(r for each in load_features() for r in each.routers),
    ]
    routes, still_open, sockets, pages = list(routes_in(routers)), set(), 0, set()
    assert len(routes) > 150
    for route in routes:
        path = re.sub("{.*?}", table.id, route.path)
        for headers in ({}, {"Cookie": f"cardtable={table.host}", **bearer(table.host)}):
            if not hasattr(route, "methods"):
                sockets += 1
                with (
                    connect(
                        f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None
                    ) as socket,
                    pytest.raises(ConnectionClosed, match="4401"),
                ):
                    socket.recv(30)
                continue
            answer = server.http.request(min(route.methods), path, headers=headers)
            assert "Zebedee" not in answer.text
            if answer.status_code != 401 or "private" not in answer.text:
                still_open.add(route.path)
            elif "GET" in route.methods and not path.startswith("/api/"):
                pages.add(re.sub('name="next" value=".*?"', "", answer.text))
    assert still_open == {
        *("/healthz", "/favicon.ico", "/static/{version}/{name:path}"),
        *("/passcode", "/api/passcode", "/operator/enter"),
    }
    assert (sockets, len(pages)) == (4, 1)
    assert [server.http.get(path).status_code for path in ("/api/openapi.json", "/nothing", "/metrics")] == [
        401,
        401,
        200,
    ]


def test_a_browser_gives_it_once_and_lands_where_the_link_pointed(start_server):
    server = start_server(passcode=PASSCODE, public_url="http://cards.test/club")
    browser = Browser(server)
    wanted = BeautifulSoup(browser.get("/club/rules/parachute?rounds=1").text, "lxml").select_one(
        "[name=next]"
    )["value"]
    wrong = browser.post("/passcode", passcode=PASSCODE.lower(), next=wanted)
    assert (error_of(wrong), wanted in wrong.text) == ((403, "wrong_passcode"), True)
    assert (
        browser.goes_to("/passcode", passcode=" \uff22lue heron 7 ", next=wanted)
        == "/club/rules/parachute?rounds=1"
    )
    for elsewhere in ("//example.org", "/\\example.org", "https://example.org", "/\t/example.org"):
        assert browser.goes_to("/passcode", passcode=PASSCODE, next=elsewhere) == "/club/"
    server.restart()
    browser.goes_to("/rooms", game="parachute")
    afresh = re.search("cardtable=([^;]+)", browser.post("/me/forget").headers["set-cookie"])[1]
    assert Browser(server, afresh).get("/me").status_code == 200


def test_changing_it_asks_again_holds_notifications_back_and_loses_no_seat(start_server, service):
    server = start_server(push_origins=service.origin, notify_after=0, look_every=0.05)
    tables = [Table(server, "parachute", start=False, move_days=1) for _ in range(2)]
    phones = [service.phone().subscribe(server, table.tokens[0]) for table in tables]
    late, early = (table.tokens[0] for table in tables)
    make_private(server)
    assert give(server, late).json() == {"token": late}
    make_private(server, "Red kite 8")
    assert_refused(tables[0].request("GET", token=late), 401, "passcode_needed")
    assert_refused(give(server, late), 403, "wrong_passcode")
    for token in (early, *(table.host for table in tables)):
        give(server, token, "Red kite 8")
    for table in tables:
        table.start()
    assert (phones[1].titles(1), phones[0].pushes) == (["Your turn"], [])
    give(server, late, "Red kite 8")
    assert (phones[0].titles(1), tables[0].state(late)["seat"]) == (["Your turn"], 0)
    make_private(server)
    assert tables[0].request("GET", token=late).status_code == 401


def test_guesses_are_limited_and_a_class_that_knows_it_is_not(start_server):
    server = start_server(passcode=PASSCODE, rate_limits=True)
    tokens = [give(server).json()["token"] for _ in range(40)]
    assert [give(server, passcode=str(guess)).status_code for guess in range(21)] == [403] * 20 + [429]
    assert give(server).status_code == 429
    assert (
        server.http.post("/api/rooms", json={"game": "parachute"}, headers=bearer(tokens[0])).status_code
        == 201
    )


def test_an_operator_needs_it_for_all_but_their_own_page(start_server):
    browser = Browser(server := start_server(passcode=PASSCODE))
    browser.get(operator_link(server))
    assert [browser.get(path).status_code for path in ("/operator", "/")] == [200, 401]
    assert Operator(server).reports() == []


@pytest.mark.sqlite_only
@pytest.mark.sweep
def test_a_bot_of_ones_own_gives_it(start_server, tmp_path):
    table = Table(server := start_server(), players=0, start=False)
    table.add_bots("easy")
    make_private(server)
    give(server, table.host)
    command = ("bot", save(tmp_path / "first.py", FIRST_MOVE), table.url)
    assert "--passcode" in run(*command, cwd=tmp_path)[2]
    with running(*command, "--passcode", PASSCODE) as bot:
        wait_until(lambda: "first" in table.state(table.host)["players"], "the bot")
        table.start()
        assert '"finished": true' in bot.communicate(timeout=60)[0]


@pytest.mark.sqlite_only
def test_the_name_is_on_every_page_and_privacy_follows_the_settings(start_server, server, tmp_path):
    name, contact = "Ann’s <Club>", "<ann@example.org>"
    own = start_server(
        site_name=name, contact=contact, retention_days=45, backup_dir=tmp_path / "b", backups_kept=11
    )
    browser, table = Browser(own), Table(own)
    for path in ("/", f"/r/{table.id}", "/lab", "/privacy"):
        assert browser.page(path).title.text.endswith(name)
    assert (
        browser.get("/manifest.webmanifest").json()["name"]
        == browser.page("/").select_one(".logo").text
        == name
    )
    for language, a_week in (("en", "7 days"), ("es", "7 días"), ("zh-Hans", "7 天")):
        page = browser.page(f"/privacy?lang={language}")
        assert (page.find(id="contact").text, a_week in page.find(id="kept").text) == (contact, True)
        assert ("45" in page.find(id="retention").text, "11" in page.find(id="backups").text) == (True, True)
    plain = Browser(server).page("/privacy")
    assert (plain.find(id="retention").text, plain.find(id="backups")) == (
        "Nothing else is deleted for its age.",
        None,
    )
