"""The lab's forms, sent as a browser would send them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from tests.support.players import Browser


def first_form(html):
    form = BeautifulSoup(html, "html.parser").select_one('form[action="/lab/runs"]')
    fields = {each["name"]: each.get("value", "") for each in form.select("input")}
    for select in form.select("select"):
        fields[select["name"]] = (select.find(selected=True) or select.option)["value"]
    return fields


@pytest.mark.parametrize("path", ["/lab?game=parachute", "/lab/compare", "/lab/findings"])
def test_a_double_tap_with_no_cookie_starts_one_run_which_its_player_can_find(start_server, path):
    server = start_server()
    form = first_form(server.http.get(path).text)
    with ThreadPoolExecutor(2) as taps:
        one, other = taps.map(lambda _: server.http.post("/lab/runs", data=form), range(2))
    assert one.headers["location"] == other.headers["location"]
    for answer in (one, other):
        links = Browser(server, answer.cookies["cardtable"]).page("/lab/runs").select("#runs a")
        assert [link["href"] for link in links] == [one.headers["location"]]


def test_a_warning_that_was_not_yet_shown_comes_before_the_run_and_stays_with_it(start_server):
    me = Browser(start_server())
    hasty = me.post("/lab/runs", **first_form(me.get("/lab?game=parachute").text) | {"vary": "hands"})
    assert "“Hands” cannot matter here" in hasty.text
    assert me.page("/lab/runs").select("#runs a") == []

    run = me.goes_to("/lab/runs", **first_form(hasty.text))
    assert "“Hands” cannot matter here" in me.get(run).text
    me.goes_to(f"{run}/cancel")
    assert me.goes_to("/lab/runs", **first_form(me.get(run).text)) != run


def test_a_refused_comparison_comes_back_as_it_was_typed(server):
    typed = first_form(server.http.get("/lab/compare").text)
    typed |= {"first.spies": "true", "second.line": "free", "second.max_hands": "2", "style": "no-spies"}
    refused = server.http.post("/lab/runs", data=typed)
    assert (refused.status_code, "In the second rules: max_hands" in refused.text) == (422, True)
    assert first_form(refused.text) | {"spare_token": ""} == typed | {"spare_token": ""}
