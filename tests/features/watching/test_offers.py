"""Play a person."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.over_days import a_day_in, out_of_memory
from tests.support.players import Browser
from tests.support.streams import following, news
from tests.support.tables import Table
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def on_offer(browser):
    return [row["id"].removeprefix("listed-") for row in browser.page("/").select("#listed-lobbies li")]


def seek(browser, name, game="battle-lines"):
    return browser.room(f"/play/{game}", name=name)


def test_the_first_makes_an_offer_and_the_second_takes_it(start_server):
    server = start_server(watch_refresh=0.01)
    ann, ben = Browser(server), Browser(server)
    table = seek(ann, "Ann")
    assert seek(ann, "Ann").id == table.id != seek(Browser(server), "Cy", "parachute").id
    assert table.id in on_offer(ben)
    assert table.id not in on_offer(ann)
    assert seek(ben, "Ann").id == table.id
    assert (table.state()["status"], table.state()["players"]) == ("playing", ["Ann", "Ann 2"])
    wait_until(lambda: table.id not in on_offer(Browser(server)))


def test_strangers_who_come_at_once_are_paired(start_server):
    server = start_server()
    with ThreadPoolExecutor() as pool:
        tables = list(pool.map(lambda name: seek(Browser(server), name), "ABCDEF"))
    assert [table.state()["status"] for table in tables] == ["playing"] * 6


def test_an_offer_stands_while_its_maker_is_on_the_site_who_is_then_called(start_server):
    server = start_server(watch_refresh=0.01, away_after=0.1, look_every=0.05)
    ann, ben = Browser(server), Browser(server)
    table = seek(ann, "Ann")
    wait_until(lambda: on_offer(ben) == [], "the offer to lapse")
    with following(server, f"/r/{table.id}/offer", ben.token) as messages:
        assert news(messages)["type"] == "over"
    with following(server, f"/r/{table.id}/offer", ann.token) as messages:
        wait_until(lambda: on_offer(ben) == [table.id], "the offer to stand again")
        ben.goes_to(f"/r/{table.id}/sit", name="Ben")
        assert news(messages) == {"type": "go", "address": f"/r/{table.id}"}


def test_the_maker_is_called_for_the_first_who_comes_though_more_are_needed(server):
    ann = Browser(server)
    table = seek(ann, "Ann", "parachute")
    with following(server, f"/r/{table.id}/offer", ann.token) as messages:
        table.sit("Ben")
        assert news(messages) == {"type": "go", "address": f"/r/{table.id}"}


def test_an_offer_over_days_stands_for_a_day_with_nobody_there(start_server):
    server = start_server(watch_refresh=0.01, away_after=0, request_presence=0, **a_day_in(3))
    table, ben = Table(server, players=1, start=False, move_days=3, wants_players=True), Browser(server)
    out_of_memory(table)
    assert on_offer(ben) == [table.id]
    assert "3 days a turn" in ben.page("/watch").text
    assert seek(Browser(server), "Cy").id != table.id
    wait_until(lambda: on_offer(ben) == [], "the day to end")
