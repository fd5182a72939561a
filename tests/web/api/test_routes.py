from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.record import read_record
from tests.support.deals import EVERYONE_FITS, IN_ORDER
from tests.support.tables import Table, assert_refused, stranger

ATTACK = {"seat": 0, "move": "attack", "with": [0], "at": 0}
ASK = {"seat": 0, "move": "ask"}


@pytest.fixture
def duel(server):
    """Battle Lines, with seat 0 to attack."""
    return Table(
        server, deals=[{"move": "deal", "decks": [IN_ORDER["decks"][0][::-1], IN_ORDER["decks"][1]]}]
    )


@pytest.fixture
def jump(server):
    return Table(server, "parachute", deals=[EVERYONE_FITS])


def test_a_new_room_is_an_empty_lobby_whose_host_has_no_seat(server):
    table = Table(server, "parachute", players=0, start=False, options={"rounds": 1})
    state = table.state(table.host)
    assert state.items() >= {"host": True, "seat": None, "status": "lobby", "match": 1, "seq": 0}.items()
    assert (state["players"], state["legal"], state["view"], state["result"]) == ([], [], None, None)
    assert (state["options"]["rounds"], state["options"]["wrap"]) == (1, True)
    assert table.state()["host"] is False


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({}, "malformed", '"game" is missing'),
        ({"game": "poker"}, "unknown_game", "parachute and battle-lines"),
        ({"game": "parachute", "options": {"rounds": True}}, "bad_option", "from 1 to 20"),
        ({"game": "parachute", "options": {"spies": True}}, "bad_option", "no option"),
        ({"game": "parachute", "deals": [ASK]}, "bad_deal", "only deal entries"),
        ({"game": "parachute", "move_seconds": 7}, "bad_timer", "15, 30"),
    ],
)
def test_a_room_that_cannot_be_made_says_why(server, body, code, cause):
    answer = server.http.post("/api/rooms", json=body)
    assert_refused(answer, 422, code)
    assert cause in answer.json()["message"]


def test_the_lowest_free_seat_is_given_and_gaps_close_at_the_start(server):
    table = Table(server, "parachute", players=5, start=False)
    assert table.request("DELETE", "/seats/1", table.tokens[1]).json()["players"] == [
        "Ann",
        None,
        "Cy",
        "Di",
        "Ed",
    ]
    assert table.request("DELETE", "/seats/3", table.host).status_code == 200
    assert table.post("/seats", name="Zoe").json()["seat"] == 1
    table.start()
    assert table.state()["players"] == ["Ann", "Zoe", "Cy", "Ed"]
    assert table.state(table.tokens[4])["seat"] == 3


def test_a_seated_caller_gets_the_same_seat_again_even_in_play(duel):
    assert duel.post("/seats", duel.tokens[1], name="Ben").json() == {"seat": 1, "token": duel.tokens[1]}


def test_the_host_can_sit_with_the_hosts_token(server):
    table = Table(server, players=0, start=False)
    assert table.sit("Ann", table.host) == table.host
    assert table.state(table.host).items() >= {"host": True, "seat": 0}.items()


def test_a_name_is_taken_whatever_its_case_and_spaces(server):
    assert_refused(Table(server, players=1, start=False).post("/seats", name=" ann "), 409, "name_taken")


def test_there_is_no_seat_in_a_full_room_or_a_running_match(duel, jump):
    assert_refused(duel.post("/seats", name="Zoe"), 409, "room_full")
    assert_refused(jump.post("/seats", name="Zoe"), 409, "not_in_lobby")
    assert_refused(jump.request("DELETE", "/seats/0", jump.host), 409, "not_in_lobby")


def test_only_the_host_starts_adds_bots_and_frees_other_seats(server):
    table = Table(server, "parachute", start=False)
    before = table.state()
    for method, path in (("POST", "/start"), ("POST", "/bots"), ("DELETE", "/seats/1"), ("POST", "/abandon")):
        assert_refused(table.request(method, path, json={"level": "easy"}), 401, "no_token")
        assert_refused(table.request(method, path, table.tokens[0], json={"level": "easy"}), 403, "not_host")
    assert table.state() == before


def test_a_match_needs_enough_players_and_deals_that_fit(server):
    few = Table(server, "parachute", players=2, start=False)
    assert_refused(few.post("/start", few.host), 409, "not_enough_players")
    many = Table(server, "parachute", players=6, start=False, deals=[EVERYONE_FITS])
    assert_refused(many.post("/start", many.host), 409, "bad_deal")
    assert many.state()["status"] == "lobby"


def test_a_move_is_checked_for_shape_then_seat_then_staleness_then_the_rules(duel, server):
    ann, ben = duel.tokens
    before, wild = duel.state(ann), {**ATTACK, "at": 9}
    assert_refused(duel.post("/moves", None, seq=9, move={**ATTACK, "at": True}), 422, "malformed_move")
    assert_refused(duel.post("/moves", ann, seq=True, move=ATTACK), 422, "malformed")
    assert_refused(duel.post("/moves", ann, seq=1, move=IN_ORDER), 422, "malformed_move")
    assert_refused(duel.post("/moves", None, seq=9, move=wild), 401, "no_token")
    assert_refused(duel.post("/moves", "x" * 43, seq=9, move=wild), 401, "unknown_token")
    assert_refused(duel.post("/moves", stranger(server), seq=9, move=wild), 403, "not_seated")
    assert_refused(duel.post("/moves", ben, seq=9, move=wild), 403, "not_your_seat")
    assert_refused(duel.post("/moves", ann, seq=9, move=wild), 409, "stale_move")
    assert_refused(duel.post("/moves", ann, seq=1, match=2, move=wild), 409, "stale_move")
    assert_refused(duel.post("/moves", ann, seq=1, move=wild), 409, "illegal_move")
    assert duel.state(ann) == before


def test_shape_is_checked_before_the_token_and_the_room(server):
    nowhere = Table.existing(server, "222222222", None)
    for table in (Table(server), nowhere):
        for path in ("/moves", "/seats", "/bots"):
            assert_refused(table.post(path, "x" * 43), 422, "malformed")
        assert_refused(table.request("GET", "/events?since=x", "x" * 43), 422, "malformed")


def test_bodies_are_read_as_curl_sends_them(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.http.post("/api/rooms", content='{"game": "parachute"}', headers=form).status_code == 201
    made = server.http.post("/rooms", content="game=battle-lines&bots=easy&name=Zoë".encode(), headers=form)
    assert (
        server.http.get(made.headers["location"].replace("/r/", "/api/rooms/")).json()["players"][0] == "Zoë"
    )


def test_a_double_click_plays_once(duel):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: duel.post("/moves", duel.tokens[0], seq=1, move=ATTACK), range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert duel.state()["seq"] == 2


def test_two_players_can_arrange_from_the_same_state(server):
    table = Table(server, options={"line": "free"})
    for seat, token in enumerate(table.tokens):
        answer = table.post("/moves", token, seq=1, move={"seat": seat, "move": "arrange", "up": [3, 1]})
        assert answer.status_code == 200


def test_the_loser_of_a_race_for_one_head_is_told_what_happened(jump):
    jump.move(ASK)
    jump.move({"seat": 1, "move": "assist", "card": "8H", "on": 0})
    late = jump.post(
        "/moves", jump.tokens[2], seq=2, move={"seat": 2, "move": "assist", "card": "6S", "on": 0}
    )
    assert_refused(late, 409, "illegal_move")
    assert "7 of hearts has already been covered" in late.json()["message"]


def test_a_move_from_before_a_new_turn_is_stale(jump):
    jump.move({"seat": 0, "move": "end_turn"})
    assert_refused(
        jump.post("/moves", jump.tokens[1], seq=1, move={"seat": 1, "move": "ask"}), 409, "stale_move"
    )


def test_events_are_those_after_a_state_that_the_caller_may_see(jump):
    def events(token, since):
        return jump.request("GET", f"/events?since={since}", token).json()["events"]

    jump.move(ASK)
    assert events(None, 1) == [{"seq": 2, "event": "help_asked", "seat": 0}]
    assert [each["seat"] for each in events(jump.tokens[1], 0) if each["event"] == "cards_received"] == [1]
    assert "cards_received" not in [each["event"] for each in events(jump.host, 0)]


@pytest.mark.parametrize(
    ("game", "options"), [("battle-lines", {"spies": True}), ("parachute", {"rounds": 1})]
)
def test_a_finished_match_has_a_record_that_replays_to_its_result(server, game, options):
    table = Table(server, game, options=options)
    assert_refused(table.request("GET", "/record", table.host), 409, "no_record")
    state = table.play()
    record = table.request("GET", "/record").json()
    result = read_record(record).replay().result
    assert (state["status"], state["ending"], state["legal"]) == ("finished", "played", [])
    assert state["result"] == {
        "finished": True,
        "scores": list(result.scores),
        "winners": list(result.winners),
    }
    assert (record["options"], len(record["log"])) == (options, state["seq"])


def test_a_rematch_is_shuffled_afresh_and_keeps_the_earlier_record(duel):
    assert duel.state()["set_deal"]
    duel.play()
    first = duel.request("GET", "/record").json()
    duel.start()
    assert duel.state().items() >= {"match": 2, "seq": 1, "status": "playing", "set_deal": False}.items()
    assert_refused(duel.request("GET", "/record?match=2"), 409, "no_record")
    duel.play()
    assert duel.request("GET", "/record?match=1").json() == first
    assert duel.request("GET", "/record").json()["log"][0] != first["log"][0]


def test_set_deals_serve_while_they_last(server):
    table = Table(server, "parachute", options={"rounds": 3, "jam": "crash"}, deals=[EVERYONE_FITS] * 2)
    table.play()
    deals = [entry for entry in table.request("GET", "/record").json()["log"] if entry["move"] == "deal"]
    assert [deal == EVERYONE_FITS for deal in deals] == [True, True, False]


def test_a_forfeit_is_won_by_the_other_seat_and_replays_as_unfinished(duel, jump):
    state = duel.post("/forfeit", duel.tokens[0]).json()
    assert (state["ending"], state["result"]["finished"], state["result"]["winners"]) == (
        "forfeit",
        True,
        [1],
    )
    assert not read_record(duel.request("GET", "/record").json()).replay().result.finished
    assert_refused(duel.post("/moves", duel.tokens[0], seq=1, move=ATTACK), 409, "illegal_move")
    assert_refused(jump.post("/forfeit", jump.tokens[0]), 409, "no_forfeit")


def test_nobody_wins_an_abandoned_match(jump):
    state = jump.post("/abandon", jump.host).json()
    assert (state["status"], state["ending"], state["result"]["winners"]) == ("finished", "abandoned", [])


def test_what_is_not_there_is_a_json_error_too(server, duel):
    assert_refused(server.http.get("/api/rooms/222222222"), 404, "no_such_room")
    assert_refused(server.http.get("/api/nothing"), 404, "not_found")
    assert_refused(server.http.put("/api/rooms"), 405, "bad_request")
    assert_refused(duel.request("GET", "/events?since=x"), 422, "malformed")


def test_the_api_describes_itself(server):
    described = server.http.get("/api/openapi.json").json()
    assert set(described["components"]["schemas"]["State"]["required"]) == set(Table(server).state())
    assert "requestBody" in described["paths"]["/api/rooms/{room_id}/moves"]["post"]
    assert server.http.get("/healthz").status_code == 200
