import os
import socket as tcp
import subprocess

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import CARDTABLE
from tests.support.tables import Table, hear


def refusal_of(folder, *words, **environment):
    ran = subprocess.run(
        [CARDTABLE, *words],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1), ran.stderr
    return ran.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["serve", "--colour"], "No such option: --colour"),
        (["serve", "--port", "70000"], "--port cannot be 70000"),
        (["serve", "--public-url", "example.org"], "should look like https://"),
        (["serve", "--port", "0", "--database", "rooms.db"], "must be a URL"),
        (["serve", "--port", "0", "--database", "sqlite:///no/such/folder/rooms.db"], "there is no folder"),
        (["serve", "--port", "0", "--database", "sqlite:///notes.txt"], "not a database"),
        (["backup", "copy.db"], "There is no database at"),
        (["operator"], "There is no database at"),
    ],
)
def test_a_mistake_gets_one_line_that_names_its_cause(tmp_path, words, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 99)
    assert cause in refusal_of(tmp_path, *words)


def test_a_bad_environment_variable_is_named(tmp_path):
    assert "CARDTABLE_BOT_PACE cannot be" in refusal_of(tmp_path, "serve", CARDTABLE_BOT_PACE="slow")


def test_a_port_in_use_is_named(tmp_path):
    with tcp.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is already in use" in refusal_of(tmp_path, "serve", CARDTABLE_PORT=port)


def test_sigterm_stops_the_server_within_five_seconds_whatever_the_clients_do(start_server):
    server = start_server(process=True, bot_pace=0.05)
    table = Table(server, players=0, start=False, options={"recycle": "all_cards"})
    table.add_bots("hard", "hard")
    table.start()
    with (
        table.socket() as watcher,
        table.socket(page=True, max_queue=1, close_timeout=0),
        tcp.create_connection(("127.0.0.1", server.port)) as stalled,
    ):
        stalled.sendall(b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        seen = hear(watcher, lambda state: state["seq"] > 3)["seq"]
        server.process.terminate()
        server.process.wait(timeout=5)
        with pytest.raises(ConnectionClosed, match="1012"):
            hear(watcher, "this never comes")
    assert (server.process.returncode, "Traceback" in server.log, "leaked" in server.log) == (0, False, False)
    server.start()
    assert table.state()["seq"] >= seen
