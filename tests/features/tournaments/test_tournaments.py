"""A tournament's evening, and what goes wrong in it."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest

from app.store import saving
from tests.support.players import Browser, duel, error_of, history, play_beside_bots
from tests.support.tables import assert_refused, command, page_text
from tests.support.tournaments import Evening
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def test_a_swiss_evening_with_a_bye_a_latecomer_and_a_leaver(start_server):
    server = start_server()
    evening = Evening(server, 5, options={"symmetric": True})
    ann = evening.tokens[0]
    assert evening.request("POST", "/entrants", ann, name="Other").json() == {"entrant": 0, "token": ann}
    assert_refused(evening.request("POST", "/entrants", name="player 0"), 409, "name_taken")
    assert_refused(evening.request("POST", "/rounds", ann, round=1), 403, "not_organiser")
    assert_refused(evening.request("POST", "/rounds", round=1), 401, "no_token")
    assert_refused(evening.request("DELETE", "/entrants/1", ann), 403, "not_organiser")
    assert_refused(evening.try_round(2), 409, "not_next_round")
    assert (evening.state()["status"], evening.state(ann)["room"]) == ("open", None)

    played, forfeited = evening.start(1)
    assert evening.state(played.tokens[1])["room"] == played.id
    assert played.state()["options"]["symmetric"]
    assert_refused(evening.try_round(2), 409, "still_playing")
    evening.enter("Late")
    winners = played.play()["result"]["winners"]
    forfeited.post("/forfeit", forfeited.tokens[0])
    state = evening.state()
    expected = dict.fromkeys(range(6), 0) | {played.entrants[seat]: 1 / len(winners) for seat in winners}
    assert evening.points() == expected | {forfeited.entrants[1]: 1, 4: 1}
    assert (state["status"], state["byes"]) == ("between", [{"round": 1, "entrant": 4}])
    deals = [each.request("GET", "/record").json()["log"][0] for each in (played, forfeited)]
    assert deals[0] != deals[1]
    refusals = [command(played, played.tokens[0], deed) for deed in ("rematch", "start", "lobby", "delete")]
    assert refusals == ["arranged_table", "not_host", "not_host", "not_host"]

    for entrant, token in ((0, ann), (1, evening.organiser)):
        assert evening.request("DELETE", f"/entrants/{entrant}", token).status_code == 200
    assert_refused(evening.request("POST", "/entrants", evening.tokens[1], name="Ben"), 403, "removed")
    assert sorted(each for table in evening.start(2) for each in table.entrants) == [2, 3, 4, 5]
    evening.give_up()
    assert evening.state()["status"] == "finished"
    assert_refused(evening.try_round(3), 409, "tournament_over")
    assert len(history(server, evening.tokens[2])["matches"]) == 2
    assert len(list(map(json.loads, server.http.get(f"{evening.path}/matches.jsonl").text.splitlines()))) == 4

    for _double_tap in range(2):
        evening.laptop.goes_to(f"{evening.path}/length", rounds=2)
    assert (evening.state()["status"], evening.state()["rounds"]) == ("between", 3)
    evening.laptop.goes_to(f"{evening.path}/length")
    assert evening.state()["status"] == "finished"


def test_parachute_fills_its_tables_with_bots_and_adds_up_the_scores(start_server):
    evening = Evening(start_server(), 1, "parachute", rounds=1, options={"rounds": 1})
    [table] = evening.start(1)
    seat = table.entrants.index(0)
    assert evening.points() == {0: 0}
    assert play_beside_bots(table, seat)["result"]["scores"][seat] == evening.points()[0]
    crowd = Evening(evening.server, 9, "parachute")
    assert [(len(each.entrants), each.entrants.count(None)) for each in crowd.start(1)] == [(4, 1)] * 3


def test_with_no_pairing_left_it_ends_and_says_why(start_server):
    evening = Evening(start_server(), 1, rounds=3)
    assert_refused(evening.try_round(1), 409, "not_enough_players")
    evening.enter("Ben")
    evening.start(1)
    evening.give_up()
    state = evening.try_round(2).json()
    assert (state["status"], state["round"], state["out_of_pairs"]) == ("finished", 1, True)
    assert "without meeting again" in evening.laptop.page(evening.path).text


@pytest.mark.parametrize("game", ["battle-lines", "parachute"])
def test_tables_where_nobody_turns_up_end_by_themselves_also_after_a_restart(start_server, game):
    server = start_server()
    evening = Evening(server, 4, game, move_seconds=300, options={"rounds": 1} if game == "parachute" else {})
    evening.start(1)
    server.settings |= {"timer_scale": 0.0001, "away_after": 0, "idle_room_after": 0, "sweep_every": 0.05}
    server.restart()
    wait_until(lambda: evening.state()["status"] == "between", pause=0.2, timeout=90)


def test_a_place_that_is_given_back_grants_nothing_else_and_ends_the_old_access(start_server):
    server = start_server()
    evening = Evening(server, 2)
    [table], old, new = evening.start(1), evening.tokens[0], Browser(server)
    elsewhere, seat = duel(server, old), table.entrants.index(0)
    new.goes_to(f"{evening.path}/claim", entrant=0)
    number = new.page(evening.path).find(id="claim-number").text
    shown = evening.laptop.page(evening.path).find(id=f"give-{number}")["value"]
    assert error_of(new.post(f"{evening.path}/claims", give=shown)) == (403, "not_organiser")
    evening.laptop.goes_to(f"{evening.path}/claims", give=shown)

    assert [table.state(token)["seat"] for token in (new.token, old)] == [seat, None]
    assert [evening.state(token)["room"] for token in (new.token, old)] == [table.id, None]
    assert [elsewhere.state(token)["seat"] for token in (new.token, old)] == [None, 0]
    assert "place to a new device" in Browser(server).page(evening.path).text
    assert "place to a new device" in page_text(table)


def test_the_organiser_plays_moves_renames_and_ends_a_table(start_server):
    server = start_server()
    evening = Evening(server, 3)
    laptop, phone, path = evening.laptop, Browser(server), evening.path
    laptop.goes_to(f"{path}/enter", name="Olga")
    evening.tokens.append(laptop.token)
    own, other = sorted(evening.start(1), key=lambda table: 3 not in table.entrants)
    code = laptop.page(laptop.goes_to("/me/link", place=path)).find(id="private-link").text.partition("#")[2]
    phone.goes_to(f"{path}/device", code=code)
    assert error_of(Browser(server).post(f"{path}/device", code=code)) == (403, "bad_code")
    assert own.state(phone.token)["seat"] == own.state(laptop.token)["seat"] == own.entrants.index(3)

    phone.goes_to(f"{path}/entrants/{other.entrants[0]}", new_name="Polite")
    assert other.state()["players"][0] == "Polite"
    assert error_of(phone.post(f"{path}/entrants/3", new_name="polite")) == (409, "name_taken")
    player = Browser(server, other.tokens[0])
    assert error_of(player.post(f"{path}/tables/{other.id}", loser=1)) == (403, "not_organiser")
    for loser in (0, 1):
        phone.goes_to(f"{path}/tables/{other.id}", loser=loser)
    phone.goes_to(f"{path}/tables/{own.id}")
    assert evening.points() == dict.fromkeys(range(4), 0) | {other.entrants[1]: 1}
    assert [link["href"] for link in phone.page("/me").select("#tournaments a")] == [path]


def test_a_place_follows_its_player_through_linking_signing_out_and_being_forgotten(start_server):
    server = start_server()
    evening = Evening(server, 2)
    phone, laptop = Browser(server, evening.tokens[0]), Browser(server)
    phone.link(laptop)
    assert evening.state(laptop.token)["entrant"] == 0
    own = phone.page("/me/devices").select_one("#devices li:-soup-contains('This') button")["value"]
    phone.goes_to("/me/sign-out", device=own)
    assert evening.state(laptop.token)["entrant"] == 0
    assert_refused(evening.request("GET", token=phone.token), 401, "unknown_token")
    laptop.goes_to("/me/forget")
    assert laptop.page(evening.path).find(id="entrant-name")


def test_a_round_starts_once_and_wholly_or_not_at_all(start_server, database, monkeypatch):
    server = start_server()
    servers = [server, start_server() if database.startswith("postgresql") else server]
    evening, save_room, saved = Evening(server, 8), saving._save_room, []

    def fail_at_the_third(connection, change, *rest):
        saved.append(change.after.id)
        assert len(saved) < 3
        save_room(connection, change, *rest)

    with monkeypatch.context() as patched:
        patched.setattr(saving, "_save_room", fail_at_the_third)
        assert evening.try_round(1).status_code == 500
    assert (evening.state()["round"], server.http.get(f"/api/rooms/{saved[0]}").status_code) == (0, 404)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda tap: evening.try_round(1, servers[tap % 2]).status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409]
    evening.give_up()
    states = [evening.request("GET", server=each).json() for each in servers]
    assert states[0] == states[1]
    assert (len(states[0]["tables"]), sum(evening.points().values())) == (4, 4)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("kills", [2, pytest.param(12, marks=pytest.mark.soak)])
@pytest.mark.sweep
def test_kills_leave_each_round_whole_and_each_result_counted_once(start_server, tmp_path, kills):
    server = start_server(process=True)
    evening, log = Evening(server, 32, rounds=kills), tmp_path / "rooms.db-wal"

    def kill_during(request):
        before = log.stat().st_mtime_ns
        with ThreadPoolExecutor(1) as pool, suppress(httpx2.TransportError):
            asking = pool.submit(request)
            wait_until(lambda: log.stat().st_mtime_ns != before, pause=0)
            server.kill()
            asking.result()
        server.start()

    for number in range(1, kills + 1):
        if number % 2:
            kill_during(lambda number=number: evening.try_round(number))
        assert len(evening.state()["tables"]) == 16 * evening.state()["round"]
        evening.try_round(number)
        if not number % 2:
            kill_during(evening.give_up)
        for table in evening.tables():
            table.post("/forfeit", table.tokens[1])
        assert sum(evening.points().values()) == 16 * number


@pytest.mark.sqlite_only
def test_a_name_stays_text_in_the_standings(start_server):
    names = ["=1+1", "@cmd", "-2", "007", "a;=1", 'Zoë, "Z"', "<b>Bo</b>"]
    evening = Evening(start_server(), names, title="<i>Club</i>")
    text = evening.server.http.get(f"{evening.path}/standings.csv").content.decode("utf-8-sig")
    cells = [row["name"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == ["'=1+1", "'@cmd", "'-2", "'007", "a;'=1", *names[-2:]]
    page = evening.laptop.page(evening.path)
    assert [each.text for each in page.select("h1 bdi, #standings bdi")] == ["<i>Club</i>", *names]


@pytest.mark.sqlite_only
def test_the_standings_file_has_each_rounds_points_and_leaves_a_table_in_play_blank(start_server):
    evening = Evening(start_server(), ["Ann", "Ben", "Cy"])
    (table,) = evening.start(1)
    table.post("/forfeit", table.tokens[1])
    evening.start(2)
    text = evening.server.http.get(f"{evening.path}/standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert sorted(row["round_1"] for row in rows) == ["0", "1", "1"]
    assert sorted(row["round_2"] for row in rows) == ["", "", "1"]


@pytest.mark.sqlite_only
def test_its_limits(start_server):
    server = start_server(
        rate_limits=True, max_entrants=4, max_rounds=2, tournaments_per_hour=1, tables_per_hour=3
    )

    def make(**wanted):
        return server.http.post("/api/tournaments", json={"game": "battle-lines", "rounds": 1, **wanted})

    for wanted, code in (
        ({"rounds": 3}, "bad_rounds"),
        ({"rounds": 0}, "bad_rounds"),
        ({"move_seconds": 1}, "bad_timer"),
    ):
        assert_refused(make(**wanted), 422, code)
    evening = Evening(server)
    assert_refused(make(), 429, "too_many_tournaments")
    assert_refused(evening.request("POST", "/entrants", name="Late"), 409, "tournament_full")
    evening.request("DELETE", "/entrants/0", evening.organiser)
    evening.enter("Late")
    evening.start(1)
    evening.give_up()
    assert_refused(evening.try_round(2), 429, "too_many_tables")
    assert_refused(server.http.get("/api/tournaments/222222222"), 404, "no_such_tournament")


@pytest.mark.sqlite_only
@pytest.mark.sweep
def test_a_class_of_forty_stays_within_the_default_limits_for_ten_rounds(start_server):
    evening = Evening(start_server(rate_limits=True), 40, rounds=10)
    for number in range(1, 11):
        evening.start(number)
        evening.give_up()
    assert (evening.state()["status"], sum(evening.points().values())) == ("finished", 200)


def test_its_tables_are_kept_for_as_long_as_it_is(start_server):
    server = start_server()
    started, unstarted = Evening(server, 2), Evening(server, 2)
    [table] = started.start(1)
    server.settings |= {"lobby_days": 1e-9, "sweep_every": 0.05}
    server.restart()
    wait_until(lambda: unstarted.request("GET").status_code == 404)
    assert started.state()["tables"][0]["room"] == table.id
    server.settings["retention_days"] = 1e-9
    server.restart()
    wait_until(lambda: table.request("GET").status_code == started.request("GET").status_code == 404)
