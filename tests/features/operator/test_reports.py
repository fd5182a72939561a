"""Reports, and all that an operator can do about them."""

import json
import re
import time

import pytest
from sqlalchemy import select, update

from app.clock import DAY
from app.features.operator.tables import traces
from tests.support.daily import start_daily
from tests.support.groups import Friends
from tests.support.operators import Operator, report
from tests.support.play_tests import Study
from tests.support.players import Browser, error_of, history, replay_of
from tests.support.tables import Table, assert_refused, command, hear, page_text, stranger
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases
RUDE = "MR SMITH IS A MORON"


@pytest.fixture
def operator(start_server):
    return Operator(start_server())


def traced(server):
    return server.run(server.site.store.read(lambda db: db.execute(select(traces)).all()))


def upload(server, *names):
    (table := Table(server)).play()
    record = table.request("GET", "/record").json() | {"players": names}
    return server.http.post("/replays", files={"record": json.dumps(record)})


def test_deleting_a_room_takes_its_matches_from_everyone_and_closes_its_reports(operator):
    server = operator.server
    live, gone = (Table(server, players=[RUDE, "Ben"], listed=True) for _ in range(2))
    for table in (live, gone):
        table.post("/forfeit", table.tokens[0])
        assert table.post("/reports", reason="Rude <b>name</b>").status_code == 201
    replay = replay_of(server, live.tokens[1])
    live.start()
    gone.request("DELETE", token=gone.host)
    assert [(each["room"], each["reason"], each["texts"]) for each in operator.reports()] == [
        (table.id, "Rude <b>name</b>", [RUDE, "Ben"]) for table in (live, gone)
    ]
    for table in (live, gone):
        assert operator.api("DELETE", f"/rooms/{table.id}").status_code == 200
        assert history(server, table.tokens[1])["matches"] == []
    assert (live.request("GET").status_code, server.http.get(replay).status_code) == (404, 404)
    assert operator.reports() == []
    assert_refused(operator.api("DELETE", f"/rooms/{live.id}"), 404, "no_such_room")
    assert_refused(live.post("/reports", reason="Late"), 404, "no_such_room")


def test_a_tournament_goes_on_when_one_of_its_tables_is_deleted(operator):
    evening = Evening(operator.server, 4)
    first, second = evening.start(1)
    operator.api("DELETE", f"/rooms/{first.id}")
    second.post("/forfeit", second.tokens[0])
    assert len(evening.start(2)) == 2
    assert evening.laptop.get(evening.path).status_code == 200


@pytest.mark.sqlite_only
def test_any_kind_of_room_can_be_deleted_and_its_feature_goes_on(operator):
    server = operator.server
    friends, study, me = Friends(server), Study(server), Browser(server)
    friends.table(0, 1).play()
    of_the_group = friends.table(1, 2)
    of_the_group.play()
    tv = server.http.get("/tv").headers["location"].removeprefix("/r/").partition("?")[0]
    rooms = [of_the_group, study.play_group()[0], start_daily(server, token=friends.tokens[0])]
    for room_id in (tv, *(each.id for each in rooms)):
        assert operator.api("DELETE", f"/rooms/{room_id}").status_code == 200
    for browser, path in (
        (friends.browser(0), friends.path),
        (friends.browser(0), "/daily"),
        (study.designer, study.path),
    ):
        assert browser.get(path).status_code == 200
    assert me.get(me.get("/tv").headers["location"]).status_code == 200


def test_a_new_name_replaces_the_old_in_the_room_its_chat_and_its_replays(operator):
    server = operator.server
    table = Table(server, players=[RUDE, "Ben"], listed=True)
    command(table, table.tokens[0], "say", text="Hello")
    table.post("/forfeit", table.tokens[0])
    table.start()
    replay, visitor = replay_of(server, table.tokens[1]), Browser(server)
    assert all(RUDE in visitor.get(path).text for path in (replay, f"/r/{table.id}"))
    with table.socket(table.tokens[1], page=True) as page:
        hear(page, RUDE)
        assert RUDE in visitor.get("/watch").text
        report(visitor, f"/r/{table.id}", RUDE)
        assert operator.sees() == [RUDE]
        assert error_of(operator.tries("reword", RUDE, text="ben")) == (409, "name_taken")
        operator.does("reword", RUDE, text="Sma")
        operator.does("reword", RUDE, text="Sam")
        assert not re.search(f"{RUDE}|Sma", hear(page, "Sam"))
        assert RUDE not in visitor.get("/watch").text
    table.post("/abandon", table.host)
    command(table, table.host, "lobby")
    assert command(table, table.tokens[0], "rename", name=RUDE) == "muted"
    for _ in range(2):
        assert not any(RUDE in visitor.get(path).text for path in (replay, f"/r/{table.id}"))
        server.restart()
    operator.does("close")
    assert operator.reports() == []
    assert f"Renamed “{RUDE}” to “Sma”." in operator.page("/operator").find(id="log").text


def test_the_operator_sees_only_the_line_that_was_reported_and_can_remove_it(operator):
    server = operator.server
    table, fan = Table(server), Browser(server)
    for text in ("A private word", RUDE):
        command(table, table.tokens[0], "say", text=text)
    command(table, stranger(server), "say", text="He holds the ace")
    assert "holds the ace" not in Browser(server, table.tokens[1]).get(f"/report?about=/r/{table.id}").text
    command(table, stranger(server), "report", line=2)
    report(fan, f"/r/{table.id}")
    report(fan, f"/r/{table.id}", RUDE)
    assert operator.sees() == ["Ann", "Ben", RUDE]
    assert table.id not in operator.get("/operator").text
    operator.does("strike", RUDE)
    table.post("/forfeit", table.tokens[0])
    for _ in range(2):
        shown = page_text(table, table.host)
        assert (RUDE in shown, "A private word" in shown, "A line was removed" in shown) == (
            False,
            True,
            True,
        )
        server.restart()


def test_a_room_that_is_taken_off_the_lists_stays_off_and_a_match_can_be_ended(operator):
    table = Table(operator.server, listed=True)
    table.post("/reports", reason="")
    operator.does("unlist")
    assert table.id not in operator.get("/watch").text
    assert command(table, table.host, "list") == "not_listable"
    operator.does("end")
    assert table.state()["ending"] == "abandoned"
    assert "Whoever runs this site ended the match." in page_text(table)


def test_a_barred_address_can_make_nothing_public_and_can_still_play(operator):
    server, elsewhere = operator.server, {"X-Forwarded-For": "192.0.2.7"}
    private, friends = Table(server), Friends(server, 1)
    assert [row.path for row in traced(server)] == [friends.path]
    rude, other = Table(server, players=[RUDE, "Ben"]), Table(server, listed=True)
    command(rude, rude.host, "list")
    assert "127.0.0.1" not in repr(traced(server))
    report(Browser(server), f"/r/{rude.id}", RUDE)
    assert len(operator.page("/operator").select("[data-does=bar]")) == 1
    operator.does("bar", RUDE, days=1)
    assert not operator.page("/operator").select("[data-does=bar]")
    server.restart()

    assert not any(server.run(server.site.rooms.open(each.id)).state.room.listed for each in (rude, other))
    assert command(private, private.host, "list") == "barred"
    for path, body in (
        ("/api/rooms", {"game": "parachute", "wants_players": True}),
        ("/api/tournaments", {"game": "parachute", "rounds": 1, "title": RUDE}),
        ("/api/groups", {"title": RUDE, "name": "Ann"}),
    ):
        assert_refused(server.http.post(path, json=body), 403, "barred")
    assert_refused(
        friends.request("POST", "/rooms", friends.tokens[0], game="parachute", listed=True), 403, "barred"
    )
    for answer in (
        upload(server, RUDE, "Ben"),
        Browser(server).post("/play/parachute", name=RUDE),
        friends.browser(0).post(f"{friends.path}/title", title=RUDE),
        Browser(server).post("/lab/tests", game="battle-lines", question=RUDE, **{"second.spies": "true"}),
    ):
        assert error_of(answer) == (403, "barred")

    made = server.http.post(
        "/api/rooms", json={"game": "battle-lines", "listed": True}, headers=elsewhere
    ).json()
    offered = Table.existing(server, made["id"], made["token"])
    token = offered.sit(RUDE)
    assert RUDE not in page_text(offered)
    assert "cannot choose a name" in page_text(offered)
    assert command(offered, token, "say", text=RUDE) == "barred"
    assert command(private, private.tokens[0], "say", text="Hello") is None
    assert private.play()["ending"] == "played"
    Evening(server, 2).start(1)

    operator.goes_to("/operator/lift", address=operator.page("/operator").select_one("#bars button")["value"])
    assert command(private, private.host, "list") is None


def test_an_address_is_kept_for_a_week(operator):
    server = operator.server
    Table(server, listed=True).post("/reports", reason="Rude")
    for days, is_kept in ((6.9, True), (7.1, False)):
        aged = update(traces).values(noted_at=time.time() - days * DAY)
        server.run(server.site.store.write(lambda db, aged=aged: db.execute(aged)))
        server.run(server.site.housekeeping.sweep())
        assert bool(traced(server)) == bool(operator.page("/operator").select("[data-does=bar]")) == is_kept


def a_tournament(server):
    (evening := Evening(server, [f"{RUDE}!", "Ben"], title=RUDE)).start(1)
    return evening.path, Browser(server), [RUDE, f"{RUDE}!"], [f"/r/{evening.tables()[0].id}"]


def a_group(server):
    (friends := Friends(server, 1, title=RUDE)).join(f"{RUDE}!")
    assert len(Browser(server).page(f"/report?about={friends.path}").select(".exhibit")) == 1
    return friends.path, friends.browser(0), [RUDE, f"{RUDE}!"], [f"{friends.path}/members"]


def an_upload(server):
    return upload(server, RUDE, "Ben").headers["location"], Browser(server), [RUDE], []


def a_play_test(server):
    study = Study(server, question=RUDE)
    return study.link, study.designer, [RUDE], [study.path]


@pytest.mark.parametrize("make", [a_tournament, a_group, an_upload, a_play_test])
def test_whatever_else_has_words_can_be_reported_renamed_and_deleted(operator, make):
    path, reporter, texts, more_paths = make(operator.server)
    reporter.get(path)
    report(reporter, path)
    assert operator.page("/operator").select("[data-does=bar]")
    for number, text in enumerate(texts):
        operator.does("reword", text, text=f"Better {number}")
    assert not any(RUDE in str(reporter.page(each)) for each in (path, *more_paths))
    operator.does("delete")
    assert (reporter.get(path).status_code, operator.reports()) == (404, [])


def test_a_match_that_has_outlived_its_room_can_be_renamed_but_is_its_players_to_keep(operator):
    table = Table(operator.server, players=[RUDE, "Ben"])
    table.post("/forfeit", table.tokens[0])
    table.request("DELETE", token=table.host)
    report(visitor := Browser(operator.server), replay := replay_of(operator.server, table.tokens[1]))
    assert not operator.page("/operator").select("[data-does=delete]")
    operator.does("reword", RUDE, text="Sam")
    assert visitor.get(f"{replay}/record").json()["players"] == ["Sam", "Ben"]


def test_reports_have_limits_and_one_that_came_meanwhile_is_not_closed_unseen(start_server):
    server = start_server(rate_limits=True, reports_per_hour=3, max_open_reports=2)
    operator, table = Operator(server), Table(server)
    assert_refused(table.post("/reports", reason="x" * 301), 422, "message_too_long")
    table.post("/reports", reason="First")
    close = operator.page("/operator").select_one("[value=close]").find_parent("form")["action"]
    table.post("/reports", reason="Second")
    assert_refused(table.post("/reports", reason="Third"), 409, "too_many_reports")
    assert_refused(table.post("/reports", reason="Fourth"), 429, "too_many_reports")
    operator.goes_to(close, do="close")
    assert [each["reason"] for each in operator.reports()] == ["Second"]
    assert error_of(operator.post(close, do="close")) == (404, "no_such_report")


def test_with_public_listing_off_nothing_is_offered_to_strangers(start_server):
    table = Table(server := start_server(), listed=True)
    server.settings["public_listing"] = False
    server.restart()
    host = Browser(server, table.host)
    with table.socket(table.tokens[0]):
        assert not any(table.id in Browser(server).get(path).text for path in ("/", "/watch"))
        assert table.id not in server.http.get(f"/tv?watching={table.id}").headers["location"]
    assert_refused(
        server.http.post("/api/rooms", json={"game": "parachute", "listed": True}), 409, "not_listable"
    )
    assert not host.page("/").select("[id^=person-], [href$=watch]")
    assert not host.page(host.goes_to("/rooms", game="parachute")).select("#listed, #listing")


@pytest.mark.cluster
def test_what_is_done_through_one_server_holds_on_the_other(start_server):
    one, other = (start_server(look_every=0.05) for _ in range(2))
    operator, table = Operator(one), Table(other, listed=True)
    command(table, table.tokens[0], "say", text=RUDE)
    with table.socket(page=True) as page:
        hear(page, RUDE)
        report(Browser(one), f"/r/{table.id}", RUDE)
        operator.does("strike", RUDE)
        assert RUDE not in hear(page, "A line was removed")
        operator.api("PUT", "/notice", text="Back at six")
        hear(page, "Back at six")
    operator.does("bar", RUDE, days=7)
    offer = {"game": "parachute", "listed": True}
    wait_until(lambda: other.http.post("/api/rooms", json=offer).status_code == 403, "the bar")
