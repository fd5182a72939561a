"""The manual's pages on the environments and on training do what they say."""

import doctest
import json
import re
import shlex
import subprocess
import sys

import pytest

from app.environments import layout
from app.environments.catalog import ENCODINGS
from tests.support.docs import ROOT, code_blocks, doc_text, saved_files
from tests.support.own_bots import assert_plays_every_kind_of_move
from tests.support.servers import CARDTABLE


def test_the_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs/environments.md"), module_relative=False)
    assert outcome.attempted > 10
    assert outcome.failed == 0


@pytest.mark.parametrize(("game", "heading"), [("battle-lines", "Battle Lines"), ("parachute", "Parachute")])
def test_the_documented_layout_is_the_real_one(game, heading):
    page, encoding = doc_text("environments.md"), ENCODINGS[game]
    section = page.partition(f"### {heading}\n")[2].partition("###")[0]
    rows = re.findall(r"^\| (\d+) \| (\d+) \| `(\w+)` \| (\d*) ?\|", section, re.MULTILINE)
    own = [each for each in encoding.layout.fields if not each.name.startswith("options.")]
    expected = [(layout(game)[name].start, size, name, scale) for name, size, scale in own]
    end = layout(game)[own[-1].name].stop
    expected.append((end, encoding.layout.size - end, "options", ""))
    assert rows == [tuple(map(str, row)) for row in expected]
    assert f"| Action, of {encoding.actions} |" in section
    assert f"`{encoding.name}`" in page


def printed_by(command, folder):
    program = {"cardtable": CARDTABLE, "python": sys.executable}[command[0]]
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("in_full", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_the_pages_policy_plays_at_a_table_and_once_trained_in_full_beats_random(in_full, server, tmp_path):
    for name, code in saved_files("training.md").items():
        (tmp_path / name).write_text(code if in_full else code.replace("30_001", "21"))
    train, rank, seated = map(shlex.split, code_blocks("training.md", "sh"))
    printed_by(train, tmp_path)
    if in_full:
        bots = json.loads(printed_by([*rank, "--json"], tmp_path))["bots"]
        names = [each["bot"] for each in bots]
        assert bots[names.index("trained.py")]["against"][names.index("random")]["low"] > 0.6

    assert_plays_every_kind_of_move(server, seated, "trained", tmp_path)
