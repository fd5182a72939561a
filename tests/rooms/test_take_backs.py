"""Taking a lay back, through the API."""

import pytest

from engine.record import read_record
from tests.support.deals import EVERYONE_FITS
from tests.support.tables import Table, assert_refused, command, page_text

pytestmark = pytest.mark.both_databases
LAY = {"seat": 0, "move": "lay", "cards": ["8C"], "on": 0}


def dealt(server, **wanted):
    return Table(server, "parachute", **{"deals": [EVERYONE_FITS], "take_backs": True, **wanted})


def take_back(table, seat=0, seq=None):
    return table.post("/take-back", table.tokens[seat], seq=seq or table.state()["seq"])


def test_a_lay_is_taken_back_for_all_to_see_and_stays_so_after_a_restart(start_server):
    table = dealt(start_server())
    before = table.state(table.tokens[0])
    assert (before["can_take_back"], table.move(LAY)["can_take_back"]) == (False, True)
    assert not table.state(table.tokens[1])["can_take_back"]
    assert take_back(table).status_code == 200
    table.server.restart()
    after = table.state(table.tokens[0])
    assert (after["view"], after["legal"]) == (before["view"], before["legal"])
    assert after["seq"] == before["seq"] + 2
    assert "Ann took back" in page_text(table)


def test_the_record_has_neither_the_move_nor_its_take_back(start_server):
    table = dealt(start_server(), options={"rounds": 1})
    table.move(LAY)
    take_back(table)
    table.move({**LAY, "cards": ["8D"]})
    scores = table.play()["result"]["scores"]
    record = table.request("GET", "/record").json()
    assert record["log"][1] == {**LAY, "cards": ["8D"]}
    assert "take_back" not in {entry["move"] for entry in record["log"]}
    assert list(read_record(record).replay().result.scores) == scores


@pytest.mark.parametrize("then", ["ask", "end_turn"])
def test_any_other_move_makes_a_lay_final(start_server, then):
    table = dealt(start_server())
    table.move(LAY)
    table.move({"seat": 0, "move": then})
    assert take_back(table).json()["error"] == "no_take_back"


def test_only_the_layer_takes_back_and_only_once_for_one_tap(start_server):
    table = dealt(start_server())
    seq = table.move(LAY)["seq"]
    assert take_back(table, seat=1).json()["error"] == "no_take_back"
    assert [take_back(table, seq=seq).status_code for _ in range(2)] == [200, 409]
    assert table.state()["seq"] == seq + 1


def test_a_move_made_before_a_take_back_is_stale(start_server):
    table = dealt(start_server())
    seq = table.move(LAY)["seq"]
    take_back(table)
    late = table.post("/moves", table.tokens[0], seq=seq, move={"seat": 0, "move": "end_turn"})
    assert_refused(late, 409, "stale_move")


def test_the_api_has_none_unless_asked_and_the_host_can_turn_them_off(start_server):
    server = start_server()
    assert not Table(server, "parachute").state()["take_backs"]
    table = dealt(server)
    table.move(LAY)
    assert command(table, table.tokens[0], "forbid_take_backs") == "not_host"
    assert command(table, table.host, "forbid_take_backs") is None
    assert not table.state(table.tokens[0])["can_take_back"]
    assert take_back(table).json()["error"] == "no_take_back"
