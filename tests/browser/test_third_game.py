"""A game that is added as docs/architecture.md says: its own folders, and an entry in each of two lists."""

import json
import re
import shutil
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.docs import ROOT
from tests.support.servers import CARDTABLE, ServerProcess

# The file of each list, the imports that it needs, and its new entry.
REGISTRATIONS = [
    (
        "engine/catalog.py",
        "from engine.high_card.bots import BOTS as HIGH_BOTS\nfrom engine.high_card.game import HighCard",
        "(HighCard(), HIGH_BOTS)",
    ),
    ("app/games/__init__.py", "", '"high_card"'),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project with the game in it, which every process that the tests start imports."""
    copy = tmp_path_factory.mktemp("project")
    for folder in ("app", "engine", "templates", "static", "migrations"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copytree(ROOT / "tests/games/third_game", copy, dirs_exist_ok=True)
    for path, imports, entry in REGISTRATIONS:
        text = (copy / path).read_text()
        text, count = re.subn(r"^(_ALL.*?)^\]", rf"{imports}\n\1{entry},\n]", text, flags=re.S | re.M)
        assert count == 1
        (copy / path).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(copy))
        yield copy


@pytest.fixture(scope="module")
def site(project):
    with closing(ServerProcess(f"sqlite:///{project}/rooms.db", lab_niceness=0)) as server:
        yield server
        assert " ERROR " not in server.log
        assert " failed " not in server.log


def cardtable(arguments):
    done = subprocess.run([CARDTABLE, *arguments.split()], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_has_a_room_a_table_a_bot_and_a_replay(site, visitor):
    page = visitor(f"{site.url}/rules/high-card")
    expect(page.locator("main")).to_contain_text("lays one of three cards")
    page.get_by_role("button", name="Make a room").click()
    expect(page.locator("#lobby")).to_contain_text("Lay the higher card.")

    page.goto(site.url)
    page.get_by_role("button", name="Lay against a bot").click()
    page.wait_for_selector("html[data-live]")
    page.locator("#actions button").first.click()
    expect(page.locator("#scoreboard .card")).to_have_count(2)
    expect(page.locator("#log")).to_contain_text("Cog laid the")

    page.click("#replay-link")
    page.click("#ask-bot")
    expect(page.locator("#advice li")).to_have_count(3)


def test_it_is_simulated_in_several_processes(project):
    summary = cardtable("simulate high-card --bots hard,random --games 60 --jobs 2 --json")
    assert summary["moves"] == 120
    assert summary["mean_scores"][0] > summary["mean_scores"][1]


def test_the_lab_runs_it_from_the_command_line(project):
    arms = cardtable("lab run high-card --vary low_wins --games 4 --jobs 2 --json")["arms"]
    assert [(arm["options"]["low_wins"], arm["metrics"]["moves"]["mean"]) for arm in arms] == [
        (False, 2),
        (True, 2),
    ]


def test_the_lab_runs_it_from_its_page(site, visitor):
    page = visitor(f"{site.url}/lab")
    page.get_by_role("link", name="High Card").click()
    page.get_by_label("Matches for each value").fill("4")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_role("status")).to_contain_text("Finished", timeout=90_000)
    expect(page.locator("h1")).to_have_text("High Card, varying “Low wins”")
