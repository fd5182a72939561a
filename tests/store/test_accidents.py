"""Things done to an SQLite file while it is served."""

import re
import shutil
import subprocess

import pytest

from tests.support.servers import CARDTABLE
from tests.support.sweeps import swept
from tests.support.tables import Table, assert_refused
from tests.support.waiting import wait_until

pytestmark = pytest.mark.sqlite_only


def back_up(file):
    copy = file.with_name("copy.db")
    subprocess.run([CARDTABLE, "backup", copy, "--database", f"sqlite:///{file}"], check=True)
    return copy


ACCIDENTS = {
    "deleted": lambda file: file.unlink(),
    "its log deleted": lambda file: file.with_name("rooms.db-wal").unlink(),
    "moved": lambda file: file.rename(file.with_name("elsewhere.db")),
    "replaced": lambda file: back_up(file).rename(file),
    "copied over": lambda file: shutil.copyfile(back_up(file), file),
    "emptied": lambda file: file.write_bytes(b""),
}


def next_move(table):
    token, state = table.mover()
    return lambda: table.post("/moves", token, seq=state["seq"], move=state["legal"][0])


@pytest.mark.parametrize("accident", swept(ACCIDENTS, keep=["replaced"]))
def test_no_move_is_taken_once_the_file_is_gone_or_another(start_server, tmp_path, accident):
    server = start_server(process=True)
    move = next_move(Table(server))
    ACCIDENTS[accident](tmp_path / "rooms.db")
    assert_refused(move(), 503, "unavailable")
    assert server.http.get("/healthz").status_code == 503
    assert re.search(r"ERROR .*rooms\.db .*replaced", server.log)


def test_what_a_deleted_file_held_is_rescued_without_any_visit(start_server, tmp_path):
    server = start_server(process=True, sweep_every=0.1)
    table = Table(server)
    seq = table.play(moves=5)["seq"]
    for file in tmp_path.glob("rooms.db*"):
        file.unlink()
    rescued = wait_until(lambda: re.search(r"saved as (\S+),", server.log), "the rescue")[1]
    server.stop()
    shutil.copyfile(rescued, tmp_path / "rooms.db")
    server.start()
    assert table.state()["seq"] == seq


def test_damage_in_the_middle_of_the_file_is_found_within_a_sweep(start_server, tmp_path):
    server = start_server(process=True, sweep_every=0.1)
    table = Table(server)
    server.restart()  # which moves everything from the log into the file
    move = next_move(table)
    with (tmp_path / "rooms.db").open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 8 * 4096)
    wait_until(lambda: server.http.get("/healthz").status_code == 503, "the damage to be found")
    assert_refused(move(), 503, "unavailable")
    assert "is damaged: " in server.log


def test_a_second_server_on_the_file_stops_and_says_why(start_server, database):
    table = Table(start_server())
    serve = [CARDTABLE, "serve", "--port", "0", "--database", database]
    second = subprocess.run(serve, capture_output=True, text=True, check=False, timeout=60)
    assert second.returncode != 0
    assert "Another server is already using the database" in second.stderr
    assert table.play()["status"] == "finished"
