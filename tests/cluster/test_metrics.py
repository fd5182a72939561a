"""These need no PostgreSQL."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.tables import Table, hear, tell
from tests.support.waiting import wait_until


def figures(server):
    families = text_string_to_metric_families(server.http.get("/metrics").text)
    return {
        " ".join([each.name, *each.labels.values()]): each.value
        for family in families
        for each in family.samples
    }


def test_there_are_no_metrics_unless_asked_for(start_server):
    assert start_server().http.get("/metrics").status_code == 404


def test_metrics_count_what_happened(start_server):
    table = Table(start_server(metrics=True))
    with table.socket(table.tokens[0]) as socket:
        seq = table.play(moves=3)["seq"]
        hear(socket, lambda state: state["seq"] == seq)
        tell(socket, seq=999, move={"seat": 0, "move": "yield"})
        hear(socket, "stale_move")
        table.post("/start", table.tokens[1])
        wait_until(lambda: figures(table.server)["cardtable_loop_lag_seconds_count"])
        counted = figures(table.server)
    assert counted["cardtable_rooms"] == counted["cardtable_sockets"] == 1
    assert counted["cardtable_moves_total"] == 3
    assert counted["cardtable_commit_seconds_count"] == 7  # the room, two seats, the start and the moves
    assert counted["cardtable_push_seconds_count"] >= 1
    assert counted["cardtable_refusals_total stale_move"] == counted["cardtable_refusals_total not_host"] == 1
    wait_until(lambda: figures(table.server)["cardtable_sockets"] == 0)
