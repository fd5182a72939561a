import logging
import subprocess

import pytest
from sqlmodel import SQLModel

from app.store import backends, schema
from app.store.copying import copy_database
from app.store.errors import UnusableDatabase
from app.web.http.tokens import COOKIE
from tests.cluster.databases import sql
from tests.cluster.tables import through
from tests.support.groups import Friends
from tests.support.operators import Operator
from tests.support.play_tests import Study
from tests.support.players import Browser
from tests.support.servers import CARDTABLE
from tests.support.tables import Table, command, page_text
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

pytestmark = pytest.mark.cluster


@pytest.fixture
def source(tmp_path):
    return f"sqlite:///{tmp_path}/old.db"


def group_with_everything(server, service):
    friends = Friends(server)
    friends.beats(0, 1)
    friends.table(0, 1, 2, game="parachute", options={"rounds": 1}).play()
    Browser(server).goes_to(f"{friends.path}/claim", name="Ben", key=friends.key)
    service.phone().subscribe(server, friends.tokens[0])
    slow = friends.table(0, 1, 2, game="parachute", move_days=1)
    assert friends.browser(1).post(f"/r/{slow.id}/remind", member=1).json()["sent"]
    return friends


def test_a_site_moves_with_its_links_seats_chat_and_lab_runs(
    start_server, source, database, tmp_path, service
):
    old = start_server(database=source, push_origins=service.origin)
    friends = group_with_everything(old, service)
    group, key = friends.state(), old.http.get("/api/notifications/key").json()
    finished, playing = Table(old), Table(old, "parachute", players=["Zoë", "אבי", "🂡"])
    finished.play()
    playing.play(moves=4)
    command(playing, playing.tokens[0], "say", text="See you on the other side")
    states = [playing.state(token) for token in (playing.host, *playing.tokens)]
    record = finished.request("GET", "/record").json()
    order = {"game": "parachute", "vary": "jam", "bots": "hard", "games": "5000", "seed": "1"}
    owner = {"Cookie": f"{COOKIE}={playing.host}"}
    run = old.http.post("/lab/runs", data=order, headers=owner).headers["location"]
    assert not old.http.post(f"{run}/cancel", headers=owner).is_error
    phone = Browser(old, finished.tokens[0])
    phone.link(Browser(old))
    phone.new_link()
    phone.lend(Browser(old), f"/r/{finished.id}")
    Evening(old).start(1)
    study = Study(old)
    tested, (ann, _) = study.play_group()
    ann.goes_to(f"/r/{tested.id}/answer", rating=4, line="Tense")
    phone.goes_to("/daily/battle-lines")
    wait_until(lambda: phone.page(f"{phone.matches()[0]}/review").find(id="luck"))
    operator, listed = Operator(old), Table(old, listed=True)
    listed.post("/reports", reason="Rude")
    operator.does("bar", "Ann", days=1)
    logging.getLogger("cardtable").warning("A fault")
    operator.page("/operator")
    old.settings["passcode"] = "Blue heron"
    old.restart()
    operator.goes_to("/passcode", passcode="Blue heron")
    old.stop()
    before = (tmp_path / "old.db").read_bytes()

    done = subprocess.run(
        [CARDTABLE, "copy-database", source, database], capture_output=True, text=True, check=True
    )
    counts = {
        words[1]: int(words[0].replace(",", "")) for words in map(str.split, done.stdout.splitlines()[:-1])
    }
    assert counts.keys() == SQLModel.metadata.tables.keys() - {"servers", "presence"}
    assert all(counts.values())
    assert (tmp_path / "old.db").read_bytes() == before

    new = start_server()
    friends.server = operator.server = new
    assert [each["room"] for each in operator.reports()] == [listed.id]
    assert (friends.state(), new.http.get("/api/notifications/key").json()) == (group, key)
    finished, playing = through(new, finished), through(new, playing)
    assert [playing.state(token) for token in (playing.host, *playing.tokens)] == states
    assert finished.request("GET", "/record").json() == record
    assert 'data-status="cancelled"' in new.http.get(run).text
    results = Browser(new, study.designer.token).page(study.path)
    assert (results.select_one("q").text, results.find(id="metric-moves") is not None) == ("Tense", True)
    assert "See you on the other side" in page_text(playing)
    assert playing.play(moves=3)["seq"] == states[0]["seq"] + 3


@pytest.fixture
def small_site(start_server, source):
    server = start_server(database=source)
    Table(server)
    server.stop()
    return source


def test_a_target_that_is_not_empty_is_refused(small_site, database, postgres):
    copy_database(small_site, database)
    with pytest.raises(UnusableDatabase, match="is not empty") as refusal:
        copy_database(small_site, database)
    assert postgres.password not in refusal.value.message
    assert sql(database, "SELECT count(*) FROM rooms") == [(1,)]


def test_a_copy_that_does_not_match_is_undone(small_site, database):
    schema.migrate(backends.connect(backends.read_url(database), 1))
    rename = "BEGIN NEW.name := upper(NEW.name); RETURN NEW; END"
    sql(database, f"CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS '{rename}'")
    sql(database, "CREATE TRIGGER shout BEFORE INSERT ON members FOR EACH ROW EXECUTE FUNCTION shout()")
    with pytest.raises(UnusableDatabase, match="copy of members does not match"):
        copy_database(small_site, database)
    assert sql(database, "SELECT count(*) FROM rooms") == [(0,)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no database at"), (b"", "not in this release's format"), (b"Dear diary" * 99, "not a database")],
)
def test_a_source_that_is_no_site_is_refused_before_the_target_is_touched(
    source, database, tmp_path, content, cause
):
    if content is not None:
        (tmp_path / "old.db").write_bytes(content)
    with pytest.raises(UnusableDatabase, match=cause):
        copy_database(source, database)
    assert sql(database, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_the_arguments_the_wrong_way_round_are_refused(source, database):
    with pytest.raises(UnusableDatabase, match="from an sqlite"):
        copy_database(database, source)
