"""Backups that rotate, and restoring one."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from app.settings import Settings
from app.store import backups, sqlite
from app.store.backup_schedule import BackupSchedule
from app.store.errors import UnusableDatabase
from tests.support.operators import Operator
from tests.support.own_bots import run
from tests.support.tables import Table
from tests.support.waiting import wait_until


@pytest.fixture
def site(migrated, tmp_path):
    (tmp_path / "backups").mkdir()
    return shutil.copy(migrated, tmp_path / "rooms.db"), tmp_path / "backups"


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_server_makes_them_and_keeps_the_latest_and_touches_nothing_else(start_server, tmp_path):
    folder = tmp_path / "new" / "folder"
    server = start_server(backup_dir=folder, backup_every=0.05, backups_kept=2)
    (folder / "rooms-before-the-upgrade.db").touch()
    Table(server)
    seen = set()
    wait_until(lambda: seen.update(folder.glob("rooms-2*.db")) or len(seen) > 4, "backups")
    server.settings["backup_every"] = 999
    server.restart()
    *own, other = sorted(folder.glob("*.db"))
    assert (len(own), other.name, sql(own[-1], "SELECT count(*) FROM rooms")) == (
        2,
        "rooms-before-the-upgrade.db",
        [(1,)],
    )
    assert Operator(server).page("/operator").select_one("#last-backup time")
    server.restart()
    assert sorted(folder.glob("*.db")) == [*own, other], "A restart must not rotate the days away"


def test_a_nightly_command_rotates_in_a_folder_even_if_the_clock_was_set_back(site, tmp_path):
    database, folder = site
    from_the_future = shutil.copy(database, folder / "rooms-29990101-000000-000000.db")
    assert run("backup", folder, "--database", "sqlite:///rooms.db", cwd=tmp_path)[0] == 0
    latest = backups.rotate(database, folder, kept=2)
    kept = backups.backups_in(folder, database)
    assert (len(kept), kept[-1], from_the_future.exists()) == (2, latest, False)


def damage(file):
    """The copy can still be made, so only the check finds it."""
    sql(file, "INSERT INTO site_values VALUES ('a', 'b')")
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA writable_schema=ON")
        connection.execute(
            "UPDATE sqlite_master SET sql = replace(sql, 'value VARCHAR', 'value VARCHAR CHECK (0)') "
            "WHERE name = 'site_values'"
        )


SPOILT = {
    "damaged": damage,
    "not a Cardtable database": lambda file: file.write_bytes(b""),
    "not a database": lambda file: file.write_text("Dear diary" * 99),
    "malformed": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "from a newer Cardtable": lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"),
    "There is no database": lambda file: file.unlink(),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_copy_replaces_no_backup_and_no_database(site, cause):
    database, folder = site
    good = backups.rotate(database, folder, kept=1)
    before = good.read_bytes()
    SPOILT[cause](database)
    with pytest.raises(UnusableDatabase, match=cause):
        backups.rotate(database, folder, kept=1)
    with pytest.raises(UnusableDatabase, match=cause):
        backups.restore(database, f"sqlite:///{good}")
    assert ([each for each in folder.iterdir() if each.suffix != ".lock"], good.read_bytes()) == (
        [good],
        before,
    )


@pytest.mark.sweep
def test_restore_refuses_under_a_live_server_and_keeps_all_that_it_replaces(
    start_server, tmp_path, monkeypatch
):
    monkeypatch.setattr(sqlite, "SECONDS_FOR_THE_LAST_SERVER", 0)
    table, saved = Table(server := start_server(process=True)), tmp_path / "saved.db"
    backups.back_up(tmp_path / "rooms.db", saved)
    latest = table.play(moves=3)["seq"]
    with pytest.raises(UnusableDatabase, match="Stop it first"):
        backups.restore(saved, server.settings["database"])
    server.kill()
    code, printed, _ = run("restore", saved, "--database", server.settings["database"], cwd=tmp_path)
    server.start()
    assert (code, table.state()["seq"]) == (0, 1)
    server.stop()
    backups.restore(tmp_path / printed.split()[-1], server.settings["database"])
    server.start()
    assert table.state()["seq"] == latest


def test_backups_that_cannot_be_made_stop_the_start(site):
    database, _ = site
    with pytest.raises(UnusableDatabase, match="Backups cannot go to"):
        BackupSchedule(Settings(backup_dir=database / "inside"))
    with pytest.raises(UnusableDatabase, match="pg_dump"):
        BackupSchedule(Settings(backup_dir=database.parent, database="postgresql://localhost/cards"))


@pytest.mark.parametrize(("kind", "options"), [("nfs4", "rw"), ("smbfs", "rw"), ("NTFS", "rw,remote")])
def test_a_database_on_a_network_drive_is_refused(site, monkeypatch, kind, options):
    database, folder = site
    mounts = [("/", "ext4", "rw"), (folder, "autofs", ""), (folder, kind, options)]
    found = [SimpleNamespace(mountpoint=str(at), fstype=kind, opts=options) for at, kind, options in mounts]
    monkeypatch.setattr(sqlite.psutil, "disk_partitions", lambda all: found)  # noqa: A006
    backup = backups.rotate(database, folder, kept=1)
    assert backups.restore(backup, f"sqlite:///{database}").exists()
    with pytest.raises(UnusableDatabase, match="network drive"):
        backups.restore(database, f"sqlite:///{backup}")
