"""Who is an operator, and what they are shown of the site."""

import json
import logging
import re
import time

import httpx2
import pytest

from app.clock import DAY, HOUR
from app.features.operator.queries import health
from app.features.operator.values import Peak
from app.players.tokens import device_of, handle_of
from tests.support.operators import Operator, operator_link
from tests.support.own_bots import run
from tests.support.players import Browser, error_of, known_token
from tests.support.streams import following, news
from tests.support.tables import Table, assert_refused, bearer, hear

pytestmark = pytest.mark.both_databases


@pytest.mark.sweep
def test_the_command_works_beside_the_server_and_its_link_works_once(start_server, tmp_path):
    server = start_server(process=True)
    command = ("operator", "--database", server.settings["database"])
    [link] = run(*command, cwd=tmp_path)[1].split()
    assert server.http.get(link, follow_redirects=True).status_code == 401, "A preview keeps no cookie"
    assert server.http.head(link, headers={"Cookie": f"cardtable={known_token(server)}"}).status_code == 303
    for status in (200, 403):
        with httpx2.Client(follow_redirects=True, trust_env=False) as browser:
            assert [browser.get(each).status_code for each in (link, f"{server.url}/operator")] == [
                status
            ] * 2
    token = json.loads(run(*command, "--json", cwd=tmp_path)[1])["token"]
    assert server.http.get("/api/operator/reports", headers=bearer(token)).json() == {"reports": []}


def test_nobody_else_gets_any_of_its_routes(start_server):
    server = start_server()
    table, stranger = Table(server), Browser(server, known_token(server))
    routes = [route for router in server.site.features["operator"].routers for route in router.routes]
    guarded = [each for each in routes if "operator" in each.path and not each.path.endswith("/enter")]
    assert len(guarded) >= 9
    for route in guarded:
        method, path = min(route.methods), re.sub("{.*}", table.id, route.path)
        for headers, status in (({}, 401), (bearer(stranger.token), 403)):
            assert (
                server.http.request(method, path, headers=headers, json={"text": "Hi"}).status_code == status
            )
    assert "/operator" not in stranger.get("/").text
    assert table.state()["status"] == "playing"


def test_the_right_never_spreads_and_can_be_ended(start_server):
    server = start_server()
    first, second, phone = Operator(server), Browser(server), Browser(server)
    assert second.get(operator_link(server)).headers["location"] == "/operator"
    first.link(phone)
    assert error_of(phone.get("/operator")) == (403, "not_operator")
    assert first.post("/me/link", place="/operator").status_code == 404
    assert [bool(each.page("/").find(id="to-operator")) for each in (first, phone)] == [True, False]
    assert not first.page("/me/devices").find(id="borrowed")
    assert len(first.page("/operator").select("#operators li")) == 2
    with following(server, "/operator/now", second.token) as messages:
        assert "now" in news(messages)["parts"]
        first.goes_to("/operator/sign-out", device=handle_of(device_of(second.token)))
        while news(messages):
            pass
    assert second.get("/operator").status_code == 403
    assert "Signed out device" in first.page("/operator").select_one("#log li").text
    first.forget()
    assert first.get("/operator").status_code == 403


def test_a_notice_reaches_pages_tables_and_streams_and_outlasts_a_restart(start_server):
    server, text = start_server(), "Back at <b>six</b>"
    operator, table, visitor = Operator(server), Table(server), Browser(server)
    with table.socket(page=True) as page, following(server, "/watch/listings") as messages:
        hear(page, "data-seq")
        news(messages)
        assert operator.api("PUT", "/notice", text=text).status_code == 200
        hear(page, "Back at &lt;b&gt;six")
        while (message := news(messages))["type"] != "notice":
            pass
        assert message["text"] == text
    assert_refused(operator.api("PUT", "/notice", text="x" * 201), 422, "message_too_long")
    server.restart()
    assert {visitor.page(path).find(id="site-notice").text for path in ("/", f"/r/{table.id}", "/lab")} == {
        text
    }
    with table.socket(page=True) as page:
        hear(page, "Back at")
        operator.api("PUT", "/notice", text="")
        hear(page, 'dir="auto"></p>')
    assert visitor.page("/").find(id="site-notice").text == ""


def test_the_page_shows_the_present_the_month_and_faults_which_outlast_a_restart(start_server):
    server = start_server()
    operator, table = Operator(server), Table(server)
    last_week = int((time.time() - 7 * DAY) // HOUR)
    for people in (40, 12):
        server.run(server.site.store.write(health.save, Peak(last_week, people), []))
    logging.getLogger("cardtable.store").error("The disk is full.\nA traceback")
    with table.socket(table.tokens[0]) as one, table.socket(table.tokens[0]) as two, table.socket() as three:
        for socket in (one, two, three):
            socket.recv(30)
        page = operator.page("/operator")
    assert [page.find(id=f"{name}-now").text for name in ("people", "tables", "matches")] == ["2", "1", "1"]
    server.restart()
    page = operator.page("/operator")
    assert page.select_one("#plot-people small").text == "today 2, at most 40"
    assert page.select_one("#plot-matches small").text == "today 1, at most 1"
    assert "The disk is full." in [each.text for each in page.select("#faults samp")]
