import re

import pytest
from rcssmin import cssmin

from app.paths import STATIC


@pytest.fixture(scope="module")
def static(server):
    return server.http.get("/").text.partition("/css/base.css")[0].rpartition('"')[2]


def test_a_file_is_kept_for_good_only_at_the_current_address(server, static):
    current, old = (
        server.http.get(f"{folder}/features/replays/replay.js") for folder in (static, "/static/old")
    )
    assert current.headers["cache-control"] == "public, max-age=31536000, immutable"
    assert (old.headers["cache-control"], old.text) == ("no-cache", current.text)
    assert current.headers["content-type"].startswith("text/javascript")
    assert (current.headers["content-encoding"], current.headers["vary"]) == ("gzip", "Accept-Encoding")


@pytest.mark.parametrize("name", ["nothing.css", "css", "%2e%2e/pyproject.toml", "a%00b", "x" * 5000])
def test_what_is_no_static_file_is_not_found(server, static, name):
    assert server.http.get(f"{static}/{name}").status_code == 404


def test_style_sheets_that_are_named_together_come_together_and_each_once(server, static):
    base, site = (server.http.get(f"{static}/css/{name}.css").text for name in ("base", "site"))
    assert server.http.get(f"{static}/css/base.css,css/site.css,css/base.css").text == base + site
    assert server.http.get(f"{static}/css/base.css,css/none.css").status_code == 404


def test_no_script_has_what_the_minifier_misreads():
    """A template literal inside another, or a regular expression straight after an arrow."""
    scripts = [path for path in STATIC.rglob("*.js") if path.parent.name != "vendor"]
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`|=> */", path.read_text())] == []


def test_no_style_sheet_has_what_the_minifier_misreads():
    """Inside `@container` it drops the space from `a :is(b)`, which then means something else."""
    descendants = re.compile(r"[\w)\]] :[a-z]")
    for path in STATIC.rglob("*.css"):
        rules = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
        assert descendants.findall(cssmin(rules)) == descendants.findall(rules), path
