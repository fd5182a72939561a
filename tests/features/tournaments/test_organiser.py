"""What an organiser can put right."""

import csv
import io

import pytest

from app.features.tournaments.settings import TournamentSettings
from tests.support.players import Browser, error_of, history
from tests.support.tables import assert_refused, command
from tests.support.tournaments import Evening

pytestmark = pytest.mark.both_databases


def test_a_result_of_any_round_can_be_corrected_and_put_back(start_server):
    evening = Evening(start_server(), 4)
    table, _ = evening.start(1)
    evening.give_up()
    evening.start(2)
    path = f"{evening.path}/tables/{table.id}"

    def points_after(**form):
        evening.laptop.goes_to(f"{path}/result", **form)
        return [evening.points()[each] for each in table.entrants]

    assert evening.laptop.page(f"{evening.path}/entrants/{table.entrants[0]}").find(href=path)
    assert points_after(result="second") == [0, 1]
    assert points_after(result="draw") == [0.5, 0.5]
    evening.server.restart()
    assert evening.laptop.page(path).find(id="as-played")
    assert points_after(as_played="true") == [1, 0]
    assert error_of(evening.laptop.post(f"{path}/result", result="both")) == (422, "bad_points")
    loser = Browser(evening.server, table.tokens[1])
    assert error_of(loser.post(f"{path}/result", result="second")) == (403, "not_organiser")


def test_a_table_in_play_can_be_given_a_draw_or_a_winner_who_was_not_at_it(start_server):
    evening = Evening(start_server(away_after=0), 4)
    drawn, given = evening.start(1)
    evening.laptop.goes_to(f"{evening.path}/tables/{drawn.id}", draw="true")
    evening.laptop.goes_to(f"{evening.path}/tables/{given.id}", loser=0)
    assert [evening.points()[each] for each in drawn.entrants + given.entrants] == [0.5, 0.5, 0, 1]
    assert "decided by the organiser" in Browser(evening.server).page(evening.path).text
    answer = evening.server.http.get(f"{evening.path}/standings.csv", headers={"Accept-Language": "es"})
    rows = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";")
    assert [row["points"] for row in rows] == ["1", "0,5", "0,5", "0"]


def test_a_parachute_table_that_is_ended_keeps_the_base_that_it_was_heading_for(start_server):
    evening = Evening(start_server(), 4, "parachute", options={"rounds": 1})
    [table] = evening.start(1)
    path, likely = f"{evening.path}/tables/{table.id}", round(table.request("GET", "/odds").json()["outlook"])
    assert f"includes {likely} each" in evening.laptop.page(path).text
    evening.laptop.goes_to(path)
    assert set(evening.points().values()) == {likely} != {0}
    evening.laptop.goes_to(f"{path}/result", seat_0=7, seat_1=-3, seat_2=0, seat_3=50)
    assert [evening.points()[each] for each in table.entrants] == [7, -3, 0, 50]


def test_a_closed_entry_keeps_newcomers_out_and_lets_a_leaver_back(start_server):
    evening = Evening(start_server(), 2)
    evening.request("DELETE", "/entrants/0", evening.tokens[0])
    evening.laptop.goes_to(f"{evening.path}/entry", closed="true")
    assert_refused(evening.request("POST", "/entrants", name="Late"), 409, "entry_closed")
    assert evening.request("POST", "/entrants", evening.tokens[0], name="Ann").status_code == 201
    evening.laptop.goes_to(f"{evening.path}/entry", open="true")
    evening.enter("Late")


def test_entering_and_leaving_never_closes_a_tournament(start_server):
    evening = Evening(start_server(max_entrants=3), 2)
    for number in range(12):
        made = evening.request("POST", "/entrants", name=f"Pest {number}").json()
        evening.request("DELETE", f"/entrants/{made['entrant']}", made["token"])
    assert evening.request("POST", "/entrants", name="Cy").status_code == 201
    present = {each["name"] for each in evening.state()["standings"] if not each["withdrawn"]}
    assert present == {"Player 0", "Player 1", "Cy"}


def test_a_tables_chat_can_be_turned_off_and_on(start_server):
    evening = Evening(start_server(), 2)
    [table] = evening.start(1)
    for switch, refusal in (("off", "chat_off"), ("on", None)):
        evening.laptop.goes_to(f"{evening.path}/tables/{table.id}/chat", **{switch: "true"})
        assert command(table, table.tokens[0], "say", text="Hello") == refusal


def test_deleting_takes_the_tables_and_leaves_finished_matches_to_their_players(start_server):
    server = start_server()
    evening = Evening(server, 4)
    over, playing = evening.start(1)
    over.post("/forfeit", over.tokens[0])
    assert error_of(Browser(server, over.tokens[0]).post(f"{evening.path}/delete")) == (403, "not_organiser")
    assert evening.laptop.goes_to(f"{evening.path}/delete") == "/"
    assert [each.request("GET").status_code for each in (evening, over, playing)] == [404] * 3
    [match] = history(server, over.tokens[1])["matches"]
    assert server.http.get(match["replay"]).status_code == 200


def test_a_round_that_cannot_be_paired_is_not_offered(start_server):
    evening = Evening(start_server(), 2, rounds=3)
    assert evening.laptop.page(evening.path).find(id="start-round")
    evening.start(1)
    evening.give_up()
    page = evening.laptop.page(evening.path)
    assert [bool(page.find(id=each)) for each in ("start-round", "add-round", "finish-now")] == [0, 0, 1]


def test_how_to_play_has_the_tournaments_own_rules(start_server):
    evening = Evening(start_server(), 0, options={"flanking": True})
    link = evening.laptop.page(evening.path).find("a", string="How to play")["href"]
    assert link == "/rules/battle-lines?flanking=true"


def test_the_largest_tournament_fits_the_default_limit_on_tables():
    settings = TournamentSettings()
    assert settings.tables_per_hour >= settings.max_rounds * settings.max_entrants // 2
