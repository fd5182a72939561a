"""Features come and go by one line in one list, and the core knows none of them."""

import re
import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from app.features import FEATURES, load_features
from tests.support.daily import start_daily
from tests.support.docs import ROOT
from tests.support.play_tests import Study
from tests.support.players import Browser, duel, play_beside_bots
from tests.support.servers import ServerProcess
from tests.support.tournaments import Evening


def dead_links(browser, starts):
    """Of all that can be reached by links from these pages, one of each shape."""
    waiting, shapes, dead = list(starts), set(), []
    while waiting:
        answer = browser.get(path := waiting.pop())
        if answer.status_code >= 400:
            dead.append(path)
        if not answer.headers.get("content-type", "").startswith("text/html"):
            continue
        for element in BeautifulSoup(answer.text, "lxml").select("[href], [src], form[action]"):
            target = urldefrag(
                urljoin(path, element.get("href") or element.get("src") or element["action"])
            ).url
            shape = (element.name, re.sub(r"\b[a-z0-9]{14}\b", "", urlsplit(target).path))
            if urlsplit(target).netloc or shape in shapes:
                continue
            shapes.add(shape)
            if element.name != "form":
                waiting.append(target)
            elif browser.server.http.options(target).status_code == 404:
                dead.append(target)
    return dead


def test_with_no_features_people_still_make_a_room_play_and_watch(start_server):
    server = start_server(features=[])
    me = Browser(server)
    table = me.room("/rooms", game="battle-lines", bots="easy", name="Ann")
    lobby = me.room("/rooms", game="parachute")
    assert table.state()["seat"] is None
    assert play_beside_bots(table)["ending"] == "played"
    assert table.request("GET", "/record").status_code == 200
    assert dead_links(me, ["/", "/me", f"/r/{table.id}", f"/r/{lobby.id}"]) == []
    assert {
        me.get(path).status_code for path in ("/watch", "/daily", "/tournaments", "/lab", "/replays")
    } == {404}
    me.forget()
    assert table.request("GET").status_code == 404


@pytest.mark.parametrize("left_out", [None, *FEATURES])
def test_a_site_that_has_used_a_feature_runs_on_without_it_and_has_no_dead_link(start_server, left_out):
    server = start_server(bot_pace=999)
    evening = Evening(server, 2)
    me, [table] = Browser(server, evening.tokens[0]), evening.start(1)
    evening.give_up()
    study = Study(server, designer=me)
    rooms = [table, study.open_room(me), start_daily(server, token=me.token)]
    server.settings["features"] = [each for each in load_features() if each.name != left_out]
    server.restart()
    starts = ["/", *(f"/r/{room.id}" for room in rooms), *([] if left_out == "play_tests" else [study.path])]
    assert dead_links(me, starts) == []


def test_a_feature_is_one_folder_and_one_line(tmp_path, monkeypatch):
    for folder in ("app", "engine", "templates", "static", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(Path(__file__).with_name("tiny_feature"), tmp_path, dirs_exist_ok=True)
    listing = tmp_path / "app/features/__init__.py"
    listing.write_text(listing.read_text().replace("FEATURES = [", 'FEATURES = ["guest_book",'))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(ServerProcess(f"sqlite:///{tmp_path}/rooms.db", greeting="Welcome")) as server:
        table, phone = duel(server), Browser(server)
        table.post("/forfeit", table.tokens[0])
        Browser(server, table.tokens[0]).link(phone)
        assert phone.get(phone.page("/").find("a", string="Guest book")["href"]).json() == "Welcome, 1"


def test_the_core_names_no_feature():
    """Where a feature's name is a plain word that the core needs too, its paths stand in."""
    names = re.compile(
        r"tournament|daily|play.tests?\b|\blab\b|\btv\b|features/\w|[\"'}]/(m/|watch\b|replays\b)", re.I
    )
    lists_features = ("app/main.py", "app/settings.py", "app/web/feature.py")
    outside = (
        "app/features/",
        "app/games/",
        "app/cli/",
        "app/arena/",
        "app/own_bots/",
        "templates/features/",
        "templates/games/",
    )
    outside += ("static/features/", "static/games/", "static/vendor/", *lists_features)
    core = (
        path
        for pattern in ("app/**/*.py", "templates/**/*.html", "static/**/*.js", "static/**/*.css")
        for path in ROOT.glob(pattern)
        if not path.relative_to(ROOT).as_posix().startswith(outside)
    )
    assert [
        f"{path.name}: {line}"
        for path in core
        for line in path.read_text().splitlines()
        if names.search(line)
    ] == []
