import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.features.play_tests.jobs import results_of
from app.features.play_tests.results import NOTHING_YET
from app.games import load_lab
from engine.record import read_record
from tests.support.play_tests import Study
from tests.support.players import Browser, error_of
from tests.support.tables import command, hear, tell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def rows_of(study, name):
    text = study.designer.get(f"{study.path}/{name}.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def sides_of(tables):
    return [int(table.state()["options"]["flanking"]) for table in tables]


def test_groups_are_split_evenly_and_in_no_fixed_order(start_server):
    study = Study(start_server())
    sides = sides_of(study.open_room() for _ in range(40))
    assert all(sum(sides[first : first + 2]) == 1 for first in range(0, 40, 2))
    assert set(sides[::2]) == {0, 1}
    with ThreadPoolExecutor(8) as pool:
        assert sum(sides_of(pool.map(lambda _: study.open_room(), range(8)))) == 4


def test_a_designer_gets_the_link_even_when_no_worker_answers_in_time(start_server):
    study = Study(start_server(bot_timeout=0.001))
    study.open_room()
    assert study.designer.page(study.path).find(id="test-link").text.endswith(study.link)
    assert results_of(load_lab().games["battle-lines"], []) == NOTHING_YET


def test_opening_the_link_makes_no_room_and_asking_twice_makes_one(start_server):
    study = Study(start_server(max_test_rooms=2))
    host = Browser(study.server)
    assert "no names" in host.page(study.link).find(id="what-is-kept").text
    table = study.open_room(host)
    assert study.open_room(host).id == table.id
    assert "play-test" in Browser(study.server).page(f"/r/{table.id}").find(id="in-test").text
    with table.socket(host.token, page=True) as socket:
        tell(socket, do="set_rules", preset="tactician")
        hear(socket, "fixed_rules")

    study.designer.goes_to(f"{study.path}/closed", closed="true")
    assert error_of(Browser(study.server).post(study.link)) == (409, "test_closed")
    study.designer.goes_to(f"{study.path}/closed", closed="false")
    for _empty_lobby in range(3):
        study.open_room()
    study.play_group()
    study.play_group()
    assert error_of(Browser(study.server).post(study.link)) == (409, "test_closed")


def test_answers_metrics_and_records_reach_the_designer_without_names(start_server):
    study = Study(start_server())
    played = [study.play_group() for _ in range(2)]
    study.open_room()
    (first, (ann, ben)), (second, (cy, _)) = sorted(played, key=lambda each: sides_of(each[:1]))
    ann.goes_to(f"/r/{first.id}/answer", rating=1)
    ann.goes_to(f"/r/{first.id}/answer", rating=2, line="=1+1")
    ben.goes_to(f"/r/{first.id}/answer", rating=5, line='<b>Zoë</b>, "yes"')
    cy.goes_to(f"/r/{second.id}/answer", rating=4)

    page = study.designer.page(study.path)
    assert page.find(id="verdict").text.startswith("Too few tables")
    assert [each.text for each in page.select(".test-rating b")] == ["3.5", "4.0"]
    assert {each.text for each in page.select("#side-0 q")} == {"=1+1", '<b>Zoë</b>, "yes"'}
    moves = [table.state()["seq"] - 1 for table in (first, second)]
    assert [float(cell.text) for cell in page.select("#metric-moves td")[:2]] == moves
    assert sorted((row["rules"], row["answer"], row["line"]) for row in rows_of(study, "answers")) == [
        ("first", "2", "'=1+1"),
        ("first", "5", '<b>Zoë</b>, "yes"'),
        ("second", "4", ""),
    ]
    *rows, unstarted = rows_of(study, "tables")
    assert (unstarted["table"], unstarted["match"], unstarted["moves"]) == ("3", "not started", "")
    tables = {row["rules"]: (row["people"], float(row["moves"])) for row in rows}
    assert tables == {"first": ("2", moves[0]), "second": ("2", moves[1])}
    lines = study.designer.get(f"{study.path}/matches.jsonl").text.splitlines()
    assert [read_record(json.loads(line)).replay().result.finished for line in lines] == [True, True]
    assert "Ann" not in "".join(lines) + page.text

    ben.goes_to("/me/forget")
    with second.socket(second.host, page=True) as socket:
        tell(socket, do="delete")
        wait_until(lambda: second.request("GET").status_code == 404, "the room to be deleted")
    assert sorted(row["answer"] for row in rows_of(study, "answers")) == ["2", "4"]


@pytest.mark.sqlite_only
def test_only_those_who_played_answer_and_a_bad_answer_keeps_what_was_typed(start_server):
    study = Study(start_server(max_chat_length=5))
    waiting = study.open_room()
    assert error_of(Browser(study.server, waiting.sit("Cy")).get(f"/r/{waiting.id}/answer")) == (
        403,
        "not_played",
    )
    table, (ann, _) = study.play_group()
    path = f"/r/{table.id}/answer"
    for outsider in (Browser(study.server), Browser(study.server, table.host)):
        assert error_of(outsider.post(path, rating=5)) == (403, "not_played")
    for form, code in (
        ({"rating": 6}, "bad_rating"),
        ({"rating": 3, "line": "too long"}, "message_too_long"),
    ):
        refused = ann.post(path, **{"line": "kept", **form})
        assert error_of(refused) == (422, code)
        assert f">{form.get('line', 'kept')}</textarea>" in refused.text
    assert rows_of(study, "answers") == []


@pytest.mark.sqlite_only
def test_an_answer_after_giving_up_counts_and_is_marked(start_server):
    study = Study(start_server())
    table = study.open_room()
    quitter = Browser(study.server, table.sit("Cy", table.host))
    table.add_bots("easy")
    table.start()
    table.post("/forfeit", quitter.token)
    command(table, quitter.token, "lobby")
    quitter.goes_to(quitter.page(f"/r/{table.id}").find(id="question-link")["href"], rating=1)
    assert "1 did not play a match out" in study.designer.page(study.path).text
    assert [(row["match"], row["answer"]) for row in rows_of(study, "answers")] == [("unfinished", "1")]


def test_the_designers_page_is_theirs_alone_on_all_their_devices(start_server):
    study = Study(start_server())
    phone = Browser(study.server)
    for path in ("", "/answers.csv", "/tables.csv", "/matches.jsonl"):
        assert error_of(phone.get(study.path + path)) == (403, "not_your_test")
    for path in ("/closed", "/delete"):
        assert error_of(phone.post(study.path + path)) == (403, "not_your_test")
    study.designer.link(phone)
    assert phone.page("/lab/tests").select_one("#own-tests a")["href"] == study.path
    table = study.open_room()
    phone.goes_to(f"{study.path}/delete")
    assert error_of(phone.get(study.link)) == (404, "no_such_test")
    assert table.state()["status"] == "lobby"


@pytest.mark.sqlite_only
def test_a_test_needs_two_different_sets_of_rules_and_a_question_and_is_made_once(start_server):
    designer, form = Browser(start_server()), {"game": "parachute", "second.rounds": "1", "question": "Fun?"}
    for change, code in (
        ({"second.rounds": ""}, "same_rules"),
        ({"question": " "}, "bad_message"),
        ({"question": "x" * 141}, "message_too_long"),
    ):
        assert error_of(designer.post("/lab/tests", **form | change)) == (422, code)
    assert designer.goes_to("/lab/tests", **form) == designer.goes_to("/lab/tests", **form)
