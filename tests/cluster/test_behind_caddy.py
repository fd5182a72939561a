"""Real pages, through the Caddyfile that is shipped."""

import ssl
from contextlib import closing
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from deploy.programs import Caddy
from tests.support.pages import make_room, sit_down, wait_until_live
from tests.support.streams import following, news
from tests.support.tournaments import Evening

pytestmark = pytest.mark.cluster
DOWN = ["htmx:ws:error", "WebSocket", "503", "ERR_"]


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path}/rooms.db"


@pytest.fixture
def caddy():
    with closing(Caddy()) as running:
        yield running


def test_caddy_has_a_certificate_streams_hides_metrics_and_names_the_real_caller(start_server, caddy):
    server = start_server(metrics=True, rate_limits=True, rooms_per_hour=1, tournament_refresh=0.05)
    caddy.start(server.port)
    trusting = ssl.create_default_context(cafile=caddy.authority)
    with httpx2.Client(base_url=caddy.url, verify=trusting, trust_env=False, timeout=30) as http:
        assert (http.get("/healthz").status_code, http.get("/metrics").status_code) == (200, 404)
        assert http.get("/r/222222222").status_code == 404
        assert http.post("/api/rooms", json={"game": "parachute"}).json()["url"].startswith(caddy.url)
        claim = {"X-Forwarded-For": "127.0.0.9"}
        assert http.post("/api/rooms", json={"game": "parachute"}, headers=claim).status_code == 429
        evening = Evening(server, ["Ann"])
        with following(SimpleNamespace(http=http), f"{evening.path}/news") as messages:
            news(messages)
            evening.enter("Ben")
            assert "Ben" in news(messages)["parts"]["standings"]
        server.stop()
        form = http.post("/rooms")
        assert (form.status_code, form.headers["refresh"]) == (503, "3; url=/")


def test_every_kind_of_page_comes_back_by_itself_after_a_restart(start_server, caddy, visitor):
    server = start_server(public_url=caddy.url)
    caddy.start(server.port)
    table, waiting, late = (visitor(caddy.url, expected=DOWN, ignore_https_errors=True) for _ in range(3))
    link = make_room(table, "battle-lines")
    waiting.goto(f"{caddy.url}/me/devices")
    waiting.click("#make-link")
    code = waiting.locator("#private-link").text_content()
    server.stop()
    assert late.goto(link).status == 503
    expect(late.locator("#restarting")).to_contain_text("comes back by itself")
    expect(waiting.locator("#out-of-touch")).to_be_visible()
    expect(waiting.locator("#private-link")).to_have_text(code)
    server.start()
    for page, name in ((late, "Ann"), (table, "Ben")):
        wait_until_live(page)
        sit_down(page, name)
    expect(waiting.locator("#out-of-touch")).to_be_hidden()
