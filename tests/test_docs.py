import doctest
import re

import pytest

from app.settings import Settings
from tests.support.docs import ROOT, doc_text

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_apis_examples_run(server):
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, globs={"SERVER": server.url})
    assert outcome.attempted > 10
    assert outcome.failed == 0


def test_every_api_route_is_documented(server):
    for path, methods in server.http.get("/api/openapi.json").json()["paths"].items():
        for method in methods:
            assert (
                f"`{method.upper()} {path.replace('room_id', 'id').replace('tournament_id', 'id')}"
                in doc_text("api.md")
            )


def test_every_setting_is_documented_with_its_default(monkeypatch):
    monkeypatch.delenv("CARDTABLE_TEMPLATE_CACHE")
    rows = re.findall(r"^\| `([A-Z_]+)` \| (?:`(.+?)`|unset) \|", doc_text("hosting.md"), re.MULTILINE)
    assert {name.lower() for name, _ in rows} == set(Settings.model_fields)
    documented = Settings(**{name.lower(): default for name, default in rows if default})
    assert documented.model_dump() == {name: field.default for name, field in Settings.model_fields.items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
