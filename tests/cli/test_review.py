import json
import subprocess

from engine.review import review_match
from tests.support.records import played, record
from tests.support.servers import CARDTABLE


def run(*arguments):
    return subprocess.run([CARDTABLE, *map(str, arguments)], capture_output=True, text=True, check=False)


def test_it_reads_as_replay_does_and_says_the_same_whatever_the_jobs(tmp_path):
    match, file = played("battle-lines", level="random"), tmp_path / "matches.jsonl"
    good = record(match)
    records = [good, {**good, "log": good["log"][:1] * 2}, {**good, "game": "chess"}, {**good, "log": []}]
    file.write_text("\n".join(map(json.dumps, records)))
    reviewed, replayed = (
        run("review", file, "--json", "--seed", 3, "--jobs", 2),
        run("replay", file, "--json"),
    )
    first, *faults, empty = reviewed.stdout.splitlines()
    assert json.loads(first) == review_match(match, seed=3).to_json()
    assert (reviewed.returncode, faults) == (2, replayed.stdout.splitlines()[1:3])
    assert json.loads(empty) == {"outlook": [], "seats": [{"lost": 0, "mistakes": []}] * 2}


def test_it_speaks_to_people(tmp_path):
    file = tmp_path / "match.json"
    file.write_text(json.dumps(record(played("parachute", level="random", rounds=1))))
    reviewed = run("review", file)
    assert (reviewed.returncode, reviewed.stderr) == (0, "")
    assert all(words in reviewed.stdout for words in ("The table kept", "Ann gave away", "Better by", " -> "))
