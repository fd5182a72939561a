"""Whose runs are whose, on both databases."""

import time

import pytest
from alembic import command
from sqlalchemy import insert

from app.features.lab.experiments.results import outcome
from app.features.lab.experiments.sweeps import plan_sweep
from app.features.lab.routes import RUNS_A_PAGE
from app.features.lab.studies import play_study
from app.features.lab.tables import runs
from app.games import load_lab
from app.players.tokens import new_token
from app.store import backends, schema
from tests.support.players import Browser, error_of, player_of

pytestmark = pytest.mark.both_databases
ENDLESS = {"game": "parachute", "vary": "jam", "bots": "hard", "games": "5000"}


def start(browser, seed):
    return browser.goes_to("/lab/runs", **ENDLESS, seed=seed)


def listed(browser, path="/lab/runs"):
    return [link["href"] for link in browser.page(path).select("#runs a")]


def test_linked_devices_share_their_runs_until_one_is_signed_out_or_all_are_forgotten(start_server):
    server = start_server()
    phone, laptop, stranger = (Browser(server) for _ in range(3))
    first, second = start(phone, 1), start(laptop, 2)
    assert (listed(phone), listed(stranger)) == ([first], [])

    phone.link(laptop)
    assert listed(phone) == listed(laptop) == [second, first]
    assert start(phone, 2) == second
    assert error_of(phone.post("/lab/runs", **ENDLESS, seed=3)) == (409, "too_many_runs")
    laptop.goes_to(f"{first}/cancel")

    phone.sign_out(laptop)
    assert (listed(phone), listed(laptop)) == ([second, first], [])

    [keeper] = filter(listed, (phone, laptop))
    keeper.goes_to("/me/forget")
    assert listed(keeper) == []
    assert stranger.page(second).find(id="run")["data-status"] == "cancelled"


def test_runs_from_before_results_had_headlines_open_and_are_listed_a_page_at_a_time(start_server, database):
    sweep = plan_sweep(load_lab().games["battle-lines"], "spies", games=2, seed=0, level="random")
    result, _ = outcome(sweep, play_study(sweep.study, jobs=1))
    token, engine = new_token(), backends.connect(backends.read_url(database), timeout=5)
    run = {"owner": player_of(token), "title": sweep.title, "status": "finished", "played": 8, "planned": 8}
    run |= {"order_form": {"vary": "spies"}, "result": result | {"replays": []}, "records": []}
    run["plots"] = ["<svg/>"] * len(result["plots"])
    with engine.begin() as connection:
        config = schema.alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0009")
        for age in range(RUNS_A_PAGE + 1):
            at = time.time() - age
            connection.execute(insert(runs).values(id=f"{age:016}", created_at=at, seen_at=at, **run))
    engine.dispose()

    owner = Browser(start_server(), token)
    assert len(listed(owner)) == RUNS_A_PAGE
    [oldest] = listed(owner, owner.page("/lab/runs").find(rel="next")["href"])
    assert len(owner.page(oldest).select("#plots figure")) == len(result["plots"])
    assert sweep.title in owner.get(f"{oldest}/result.html").text
