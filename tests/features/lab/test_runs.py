"""Runs ordered from the site: real servers, which share one database where a test needs two."""

import os
import re
from pathlib import Path

import httpx2
import pytest

from tests.support.waiting import wait_until

ENDLESS = {"game": "parachute", "vary": "jam", "bots": "hard", "games": "5000", "seed": "1"}


def person(server):
    return httpx2.Client(base_url=server.url, trust_env=False, timeout=30)


def order(client, form=ENDLESS):
    response = client.post("/lab/runs", data=form)
    assert response.status_code == 303, response.text
    return response.headers["location"]


def status(client, link):
    return re.search(r'data-status="(\w+)"', client.get(link).text)[1]


def wait_for(client, link, wanted):
    wait_until(lambda: status(client, link) == wanted, f"a run to be {wanted}")


def test_runs_queue_and_only_their_owner_cancels_them_from_any_server(start_server):
    first = start_server(lab_refresh=0.05)
    with person(first) as ann, person(first) as ben:
        anns = order(ann)
        wait_for(ann, anns, "running")
        second = start_server(lab_refresh=0.05)
        bens = order(ben)
        assert "1 ahead in the queue" in ben.get(bens).text
        assert ben.post(f"{anns}/cancel").status_code == 403
        assert status(second.http, anns) == "running"

        ann.post(f"{second.url}{anns}/cancel")
        wait_for(ben, bens, "running")
        assert status(ann, anns) == "cancelled"


def test_the_queue_and_each_persons_part_of_it_are_capped(start_server):
    server = start_server(lab_max_queue=3)
    with person(server) as ann, person(server) as ben:
        order(ann, ENDLESS | {"seed": "2"}), order(ann, ENDLESS | {"seed": "3"})
        assert "Your earlier runs must finish" in ann.post("/lab/runs", data=ENDLESS).text
        order(ben, ENDLESS | {"seed": "2"})
        assert "queue is full" in ben.post("/lab/runs", data=ENDLESS).text


def test_a_run_is_stopped_at_the_time_limit(start_server):
    client = start_server(lab_max_seconds=0.1, lab_refresh=0.05).http
    wait_for(client, order(client), "out_of_time")


def test_a_run_outlives_a_restart(start_server):
    server = start_server(lab_refresh=0.05)
    link = order(server.http)
    wait_for(server.http, link, "running")
    server.stop()
    wait_for(start_server(lab_max_seconds=0, lab_refresh=0.05).http, link, "out_of_time")


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="reads the server's libraries from /proc")
@pytest.mark.sweep
def test_the_heavy_libraries_stay_in_a_humble_worker_and_a_killed_servers_run_is_lost(start_server):
    server = start_server(process=True, lab_refresh=0.1, lab_niceness=1)
    link, pid = order(server.http, ENDLESS | {"bots": "easy"}), server.process.pid
    wait_until(lambda: server.http.get(f"{link}/plots/0.svg").status_code == 200, "a plot", timeout=90)
    server.http.get(f"{link}/result.html").raise_for_status()
    server.http.get("/lab/findings").raise_for_status()

    def libraries(pid):
        return set(re.findall("scipy|matplotlib|numpy|sqlite", Path(f"/proc/{pid}/maps").read_text()))

    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    [worker] = filter(libraries, children)
    assert (libraries(pid), libraries(worker)) == ({"sqlite"}, {"scipy", "matplotlib", "numpy"})
    assert os.getpriority(os.PRIO_PROCESS, int(worker)) == min(19, os.getpriority(os.PRIO_PROCESS, pid) + 1)

    server.kill()
    survivor = start_server(lab_lost_after=0.3).http
    wait_for(survivor, link, "lost")
    assert survivor.get(f"{link}/result.json").json()["matches"] >= 4


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"games": "10001"}, "a run may play 20,000"),
        ({"games": "1"}, "The number of matches must be a whole number from 2"),
        ({"seed": "9" * 5000}, "seed must be a whole number"),
        ({"vary": "<b>"}, "no option &#34;&lt;b&gt;&#34;"),
        ({"preset": "x"}, "The presets are standard"),
        ({"players": "9"}, "3 to 8 players"),
        ({"style": "sly"}, "The styles are helper"),
        ({"compare": "true", "second.rounds": "0"}, "In the second rules: rounds must be a whole number"),
        ({"compare": "true", "first.spies": "true"}, "In the first rules: There is no option"),
        ({"compare": "true", "first.preset": "x"}, "The presets are standard"),
        ({"game": "chess"}, "The games are"),
        ({"question": "why"}, "The questions are choices"),
    ],
)
def test_a_bad_order_is_explained(server, change, words):
    response = server.http.post("/lab/runs", data=ENDLESS | change)
    assert (response.status_code, words in response.text) == (422, True)


@pytest.mark.parametrize("path", ["/lab?game=chess", "/lab/runs/%00", f"/lab/runs/{'0' * 16}/result.json"])
def test_what_is_not_there_is_not_found(server, path):
    assert server.http.get(path).status_code == 404
