import json
from pathlib import Path

import pytest

from tests.cli.replaying import run_replay

FILES = sorted((Path(__file__).parent / "conformance").glob("*.jsonl"))


def test_the_stored_records_are_all_there():
    assert sum(len(path.read_bytes().splitlines()) for path in FILES) >= 1073


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_stored_record_gets_the_verdict_that_it_expects(path):
    expected = [json.loads(line)["expect"] for line in path.read_bytes().splitlines()]
    verdicts = [json.loads(line) for line in run_replay(path, "--json").stdout.splitlines()]
    for verdict in verdicts:
        if "illegal_at" in verdict:
            assert verdict.pop("reason")
    assert verdicts == expected
