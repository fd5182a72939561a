import doctest
import re
import shlex
import subprocess
import sys

import pytest

from app.settings import Settings
from scripts import settings_tables
from tests.support.docs import ROOT, code_blocks, doc_text, saved_files
from tests.support.own_bots import assert_plays_every_kind_of_move
from tests.support.servers import CARDTABLE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_apis_examples_run(server):
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, globs={"SERVER": server.url})
    assert outcome.attempted > 10
    assert outcome.failed == 0


def test_the_page_on_a_bot_of_ones_own_does_what_it_says(server, tmp_path):
    for name, code in saved_files("own-bot.md").items():
        (tmp_path / name).write_text(code)
    first, thrifty, seated, careless, again = map(shlex.split, code_blocks("own-bot.md", "sh"))

    def printed_by(command):
        program = {"cardtable": CARDTABLE, "python": sys.executable}[command[0]]
        done = subprocess.run([program, *command[1:]], cwd=tmp_path, capture_output=True, text=True)
        text = (done.stdout + done.stderr).replace(f"{tmp_path}/", "")
        return re.sub(r"(?m)^ +[~^]+\n", "", text)  # Pythons differ in what they underline

    tables = code_blocks("own-bot.md", "text")
    for command, shown in zip((first, thrifty, careless), tables, strict=True):
        assert printed_by(command).startswith(shown)
    assert float(re.search(r"thrifty.py.*% \((\S+) to", tables[1])[1]) > 50
    assert printed_by(again).endswith("TypeError: 'NoneType' object is not subscriptable\n")

    assert_plays_every_kind_of_move(server, seated, "Thrifty", tmp_path)


def test_every_api_route_is_documented(server):
    for path, methods in server.http.get("/api/openapi.json").json()["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {re.sub(r'[a-z]+_id(?<!game_id)', 'id', path)}" in doc_text("api.md")


def test_every_setting_is_documented_with_its_default(monkeypatch):
    pages = {name: doc_text(name) for name in ("hosting.md", "tuning.md")}
    assert settings_tables.up_to_date() == pages
    monkeypatch.delenv("CARDTABLE_TEMPLATE_CACHE")
    rows = re.findall(r"^\| `([A-Z_]+)` \| (?:`(.+?)`|unset) \|", "".join(pages.values()), re.MULTILINE)
    assert {name.lower() for name, _ in rows} == set(Settings.model_fields)
    documented = Settings(**{name.lower(): default for name, default in rows if default})
    assert documented.model_dump() == {name: field.default for name, field in Settings.model_fields.items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
