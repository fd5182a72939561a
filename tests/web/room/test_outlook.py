"""The outlook of a live match, in the API and on the pages."""

from app.rooms.outlook import service
from engine.catalog import GAMES
from engine.outlook import OutlookReader
from tests.support.records import played
from tests.support.tables import Table, assert_refused, hear, page_text


def odds(table, token=None):
    answer = table.request("GET", "/odds", token)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_a_lobby_has_none(server):
    assert_refused(Table(server, start=False).request("GET", "/odds"), 409, "not_playing")


def test_every_caller_gets_the_engines_number_for_the_present_position(server):
    for game in GAMES.values():
        match = played(game.id, **({"rounds": 1} if game.id == "parachute" else {}))
        options = game.options.write(match.options)
        table = Table(server, game.id, options=options, deals=[match.log[0].to_json()])
        expected = list(OutlookReader(game.id, match.options, match.players).outlooks(match.log))
        for seq, move in enumerate(match.log[1:], 2):
            table.move(move.to_json())
            if seq % 7 == 0 or seq == match.seq:
                wanted = {"match": 1, "seq": seq, "outlook": expected[seq - 1]}
                assert odds(table) == odds(table, table.tokens[0]) == wanted


def test_a_rematch_starts_afresh(server):
    table = Table(server)
    table.play()
    assert odds(table)["outlook"] in (0, 0.5, 1)
    table.start()
    assert odds(table) | {"outlook": 0} == {"match": 2, "seq": 1, "outlook": 0}
    assert 0.1 < odds(table)["outlook"] < 0.9


def test_spectators_and_the_big_screen_have_it_and_players_do_not(server):
    table = Table(server)
    table.play(moves=5)
    mark = f'data-outlook="{odds(table)["outlook"]}"'
    assert mark in page_text(table)
    assert mark in server.http.get(f"{table.url}?big").text
    assert 'id="odds"' not in page_text(table, table.tokens[0])
    with table.socket(page=True) as socket:
        table.play(moves=1)
        hear(socket, f'data-outlook="{odds(table)["outlook"]}"')


def test_each_position_is_worked_out_once_and_only_if_someone_looks(start_server, monkeypatch):
    read, make = [], service.OutlookHistory.next_stretch

    def noted(history, *arguments):
        stretch = make(history, *arguments)
        read.extend(range(stretch.first_seq, stretch.first_seq + len(stretch.entries)))
        return stretch

    monkeypatch.setattr(service.OutlookHistory, "next_stretch", noted)
    table = Table(start_server())
    with table.socket(table.tokens[0], page=True), table.socket():
        table.play(moves=6)
        assert read == []
    with table.socket(page=True), table.socket(page=True):
        seq = table.play(moves=6)["seq"]
        odds(table), odds(table)
    assert read == list(range(seq))


def test_where_it_is_no_better_than_a_guess_the_api_gives_that_and_the_page_nothing(server):
    table = Table(server, "parachute", players=8, options={"deal": "all"})
    guess = odds(table)["outlook"]
    table.play(moves=3)
    assert odds(table)["outlook"] == guess > 50
    assert "Likely score" not in page_text(table)
    assert "Likely score" in page_text(Table(server, "parachute", players=4))
