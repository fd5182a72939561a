"""Real pages, through the nginx configuration that is shipped."""

import time
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from app.web.http.tokens import COOKIE
from tests.browser.playing import PICKED, PLAYABLE, TARGET, glance, press
from tests.cluster.tables import through
from tests.support.pages import (
    make_room,
    seq_shown,
    sit_down,
    start_match,
    wait_for_seq,
    wait_until_live,
)
from tests.support.streams import following, news
from tests.support.tables import Table, hear
from tests.support.tournaments import Evening

pytestmark = pytest.mark.cluster

LOST = ["WebSocket", "ERR_CONNECTION"]
IDLE_TIMEOUT = 2


def attack(pages):
    """Whoever is called on makes a move, and every page shows it."""
    seq = seq_shown(pages[0])
    page = next(page for page in pages if glance(page).get("call"))
    if not page.locator(PICKED).count():
        press(page, PLAYABLE)
    press(page, TARGET)
    for page in pages:
        wait_for_seq(page, seq + 1)


def figure(server, name):
    (line,) = (line for line in server.http.get("/metrics").text.splitlines() if line.startswith(f"{name} "))
    return float(line.split()[1])


def test_pages_carry_on_through_the_other_server_when_theirs_is_killed(start_server, new_nginx, visitor):
    servers, nginx = [start_server(process=True, metrics=True) for _ in range(2)], new_nginx()
    nginx.start([server.port for server in servers])
    table = Table(servers[0])
    pages = [visitor(f"{nginx.url}/r/{table.id}", token=token, expected=LOST) for token in table.tokens]
    for _ in range(3):
        attack(pages)
    survivor, doomed = sorted(servers, key=lambda server: figure(server, "cardtable_sockets"))
    assert figure(doomed, "cardtable_sockets") == 2, "A room's sockets should all go to one server"
    seen = [page.locator("#log").inner_text() for page in pages]

    doomed.kill()
    seq = through(survivor, table).play(moves=1)["seq"]
    for page, log in zip(pages, seen, strict=True):
        wait_for_seq(page, seq)
        wait_until_live(page)
        assert page.locator("#log").inner_text().startswith(log)
    attack(pages)
    assert through(survivor, table).play()["ending"] == "played"
    for page in pages:
        expect(page.locator(".results.final")).to_be_visible()


def test_a_table_works_behind_tls_under_a_sub_path_and_stays_connected_when_idle(
    start_server, new_nginx, visitor
):
    nginx = new_nginx(tls=True)
    site = f"{nginx.url}/cards"
    servers = [start_server(public_url=site, ping_every=IDLE_TIMEOUT / 8) for _ in range(2)]
    edits = {"location / {": "location /cards/ {", "read_timeout 60s": f"read_timeout {IDLE_TIMEOUT}s"}
    nginx.start([server.port for server in servers], edits)

    ann, sockets = visitor(f"{site}/", ignore_https_errors=True), []
    ann.on("websocket", lambda socket: sockets.append(socket))
    link = make_room(ann, "battle-lines")
    assert link.startswith(f"{site}/r/")
    (cookie,) = ann.context.cookies()
    assert (cookie["name"], cookie["path"], cookie["secure"]) == (COOKIE, "/cards", True)
    ben = visitor(link, ignore_https_errors=True)
    sit_down(ann, "Ann")
    sit_down(ben, "Ben")
    start_match(ann)
    wait_for_seq(ben, 1)
    for page in (ann, ben):
        links = page.evaluate("() => [...document.querySelectorAll('a[href]')].map((each) => each.href)")
        assert links
        assert all(each.startswith(f"{site}/") for each in links)

    time.sleep(IDLE_TIMEOUT * 2.5)  # the idleness itself
    attack([ann, ben])
    assert [(socket.url[:4], socket.is_closed()) for socket in sockets] == [("wss:", False)]


def test_nginx_keeps_static_files_hides_metrics_and_names_the_real_caller(start_server, new_nginx):
    server, nginx = start_server(metrics=True, rate_limits=True, rooms_per_hour=1), new_nginx()
    nginx.start([server.port])
    with httpx2.Client(base_url=nginx.url, trust_env=False, timeout=30) as http:
        assert (server.http.get("/metrics").status_code, http.get("/metrics").status_code) == (200, 404)

        table = Table(SimpleNamespace(http=http, url=nginx.url))
        with table.socket() as watcher:
            hear(watcher, lambda state: state["status"] == "playing")
        claim = {"X-Forwarded-For": "127.0.0.9"}
        assert http.post("/api/rooms", json={"game": "parachute"}, headers=claim).status_code == 429

        stylesheet = f"/static/{server.site.assets.version}/css/base.css"
        first = http.get(stylesheet)
        server.stop()
        again = http.get(stylesheet)
        assert (again.status_code, again.text) == (200, first.text)
        down = http.get("/")
        assert (down.status_code, down.headers["refresh"], 'id="restarting"' in down.text) == (503, "3", True)


def test_nginx_passes_each_message_of_a_stream_on_at_once(start_server, new_nginx):
    server, nginx = start_server(tournament_refresh=0.05), new_nginx()
    nginx.start([server.port])
    evening = Evening(server, ["Ann"])
    with (
        httpx2.Client(base_url=nginx.url, trust_env=False, timeout=10) as http,
        following(SimpleNamespace(http=http), f"{evening.path}/news") as messages,
    ):
        assert "Ann" in news(messages)["parts"]["standings"]
        evening.enter("Ben")
        assert "Ben" in news(messages)["parts"]["standings"]


def test_all_requests_for_one_tournament_group_or_replay_go_to_one_server(start_server, new_nginx):
    servers, nginx = [start_server(site_name=name) for name in ("One", "Two")], new_nginx()
    nginx.start([server.port for server in servers])
    with httpx2.Client(base_url=nginx.url, trust_env=False, timeout=30) as http:
        for path in ("/t/abcdefghj", "/g/abcdefghj", "/m/abcdefghj23456"):
            pages = (http.get(path + rest).text for rest in ("", "/review", "/news") * 6)
            assert len({"One</title>" in page for page in pages}) == 1
