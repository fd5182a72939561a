"""Groups: who is in one, what counts, and what the owner can do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from tests.support.deals import IN_ORDER
from tests.support.groups import Friends
from tests.support.players import Browser, error_of, history, known_token, play_beside_bots
from tests.support.push_service import PushService
from tests.support.streams import following, news
from tests.support.tables import Table, assert_refused, eager_move, page_text

pytestmark = pytest.mark.both_databases


def names(friends, member=0):
    return [each["name"] for each in friends.state(member)["members"]]


def cells(page, selector):
    return [" ".join(row.get_text(" ").split()) for row in page.select(f"{selector} tbody tr")]


def test_joining_needs_the_key_and_outsiders_see_only_the_title_and_the_size(server):
    friends, outsider = Friends(server, title="<b>Thursdays</b>"), known_token(server)
    assert friends.link == f"{server.url}{friends.path}?key={friends.key}"
    assert_refused(friends.join("Di", key="wrong"), 403, "bad_key")
    assert_refused(friends.join("ANN"), 409, "name_taken")
    assert friends.join("Other", friends.tokens[1]).json() == {"member": 1, "token": friends.tokens[1]}
    table = friends.table(0, None)
    for token in (None, outsider, table.tokens[1]):
        assert_refused(friends.request("GET", token=token), 403, "not_member")
        assert_refused(friends.request("POST", "/rooms", token, game="parachute"), 403, "not_member")
    guest = Browser(server, table.tokens[1])
    seen = guest.get(friends.path).text
    assert "&lt;b&gt;Thursdays" in seen
    assert "3 members" in seen
    assert not any(secret in seen for secret in ("Ann", "Ben", table.id, friends.key))
    assert friends.key not in page_text(table, guest.token)
    for path in ("news", "members", "members/0", "seasons/1", "manage", "qr.svg", "claims/0"):
        assert guest.get(f"{friends.path}/{path}").status_code == 403


def test_what_counts(server):
    friends = Friends(server)
    friends.beats(1, 0)
    friends.beats(1, 2)
    rematch = friends.beats(2, 0)
    rematch.start()
    assert friends.state()["rooms"] == [{"room": rematch.id, "game": "battle-lines", "status": "playing"}]
    rematch.post("/abandon", rematch.host)
    friends.beats(0, None)
    friends.beats(0, 1, deals=[IN_ORDER])
    elsewhere = Table(server, players=0, start=False)
    for name, token in zip(("Ann", "Ben"), friends.tokens, strict=False):
        elsewhere.sit(name, token)
    elsewhere.start()
    elsewhere.post("/forfeit", friends.tokens[1])
    assert friends.standings() == [(1, 2, 2, 0), (2, 2, 1, 0), (0, 2, 0, 0)]
    assert friends.state()["rooms"] == []
    assert cells(friends.browser(0).page(f"{friends.path}/members/2"), "#rivals") == [
        "against Ann 1 0 0",
        "against Ben 0 0 1",
    ]
    assert len(friends.browser(0).page(friends.path).select("#latest li a")) == 5


def test_parachutes_table_has_the_best_landing_and_who_helped(server):
    friends, rng = Friends(server), Random(2)
    table = friends.table(0, 1, None, game="parachute", options={"rounds": 2})
    while (state := table.state())["status"] == "playing":
        offers = [move for seat in state["invited"] for move in table.state(table.tokens[seat])["legal"]]
        move = offers[0] if offers else eager_move(table.mover()[1]["legal"], rng)
        is_stuck = move["move"] == "end_turn" and not state["view"]["turn"]["asked"]
        table.move({"seat": move["seat"], "move": "ask"} if is_stuck else move)
    rounds = state["view"]["rounds"]
    helped = {name: sum(each["given"][seat] for each in rounds) for seat, name in enumerate(("Ann", "Ben"))}
    assert cells(friends.browser(2).page(friends.path), "#season-parachute") == [
        f"Ann , Ben and Guest 3 players {max(each['base'] for each in rounds)}",
        *(f"{name} {helped[name]}" for name in sorted(helped, key=helped.get, reverse=True)),
    ]
    assert [row[1] for row in friends.standings("parachute")] == [1, 1]


def test_a_match_belongs_to_the_season_in_which_it_ends_and_old_ones_stay(server):
    friends = Friends(server)
    friends.beats(1, 0)
    table = friends.table(2, 0)
    assert_refused(friends.request("POST", "/seasons", friends.tokens[1], season=2), 403, "not_owner")
    assert friends.request("POST", "/seasons", friends.tokens[0], season=2).json()["season"] == 2
    for season in (2, 4):
        assert_refused(
            friends.request("POST", "/seasons", friends.tokens[0], season=season), 409, "not_next_season"
        )
    table.post("/forfeit", friends.tokens[0])
    table.request("DELETE", token=table.host)
    friends.request("DELETE", "/members/1", friends.tokens[0])
    assert friends.standings() == [(2, 1, 1, 0), (0, 1, 0, 0)]
    assert friends.standings(query="?season=1") == [(1, 1, 1, 0), (0, 1, 0, 0)]
    assert (
        friends.browser(2).page(f"{friends.path}/seasons/1").find(class_="crowned").text
        == "Won the season: Ben"
    )
    assert_refused(friends.request("GET", "?season=3", friends.tokens[0]), 404, "no_such_season")


def test_a_result_counts_once_through_a_kill(start_server):
    friends = Friends(server := start_server(process=True), 2)
    table = friends.beats(0, 1)
    server.kill()
    server.start()
    assert table.post("/forfeit", friends.tokens[1]).status_code == 409
    assert friends.standings() == [(0, 1, 1, 0), (1, 1, 0, 0)]


@pytest.mark.cluster
def test_a_result_counts_once_on_two_servers(start_server):
    friends, other = Friends(start_server(), 2), start_server()
    with ThreadPoolExecutor() as pool:
        for table in [friends.table(0, 1) for _ in range(5)]:
            both = (table, Table.existing(other, table.id, table.host))
            ends = pool.map(lambda through: through.post("/forfeit", friends.tokens[1]).status_code, both)
            assert sorted(ends) == [200, 409]
    assert friends.standings() == [(0, 5, 5, 0), (1, 5, 0, 0)]


def test_leaving_and_being_forgotten_hand_the_group_on_until_nobody_is_left(server):
    friends = Friends(server, 4)
    friends.beats(1, 0)
    assert_refused(friends.request("DELETE", "/members/2", friends.tokens[1]), 403, "not_owner")
    friends.request("DELETE", "/members/1", friends.tokens[1])
    assert friends.standings() == [(0, 1, 0, 0)]
    assert friends.join("Benji", friends.tokens[1]).json()["member"] == 1
    friends.browser(0).forget()
    assert (friends.state(1)["owner"], names(friends, 1)) == (2, ["Cy", "Di", "Benji"])
    assert friends.standings(member=1) == [(1, 1, 1, 0)]
    for member in (2, 3, 1):
        assert friends.request("DELETE", f"/members/{member}", friends.tokens[member]).status_code == 200
    assert_refused(friends.request("GET"), 404, "no_such_group")


def test_the_owners_page(server):
    friends = Friends(server)
    ann, ben, path = friends.browser(0), friends.browser(1), friends.path
    friends.beats(0, 1)
    playing = friends.table(0, 1)
    for deed in ("title", "rules", "key", "owner", "seasons", "delete"):
        refused = ben.post(f"{path}/{deed}", title="Mine", game="parachute", member=1, season=2)
        assert error_of(refused) == (403, "not_owner")
    assert error_of(ann.post(f"{path}/title", title=" ")) == (422, "bad_title")
    ann.goes_to(f"{path}/title", title="Fridays")
    ann.goes_to(f"{path}/rules", game="parachute", rounds="1")
    assert ben.room(f"{path}/tables", game="parachute").state()["options"]["rounds"] == 1
    ann.goes_to(f"{path}/key")
    assert_refused(friends.join("Di"), 403, "bad_key")
    assert (
        friends.join("Di", key=ben.page(path).find(id="group-link").text.partition("=")[2]).status_code == 201
    )
    ann.goes_to(f"{path}/owner", member=1)
    assert "Fridays" in ben.page("/").find(id="own-groups").text
    ben.goes_to(f"{path}/delete")
    assert playing.post("/forfeit", ann.token).status_code == 200
    assert len(history(server, ann.token)["matches"]) == 2
    assert ben.page("/").find(id="own-groups") is None


def test_a_challenge_is_for_one_member_and_starts_when_they_accept(start_server):
    with closing(PushService()) as service:
        server = start_server(push_origins=service.origin, look_every=0.05, notify_after=600)
        friends, phones = Friends(server), [service.phone() for _ in range(3)]
        ann, ben, cy = map(friends.browser, range(3))
        for phone, token in zip(phones, friends.tokens, strict=True):
            phone.subscribe(server, token)
        for each in (ann, cy):
            each.goes_to(f"{friends.path}/telling", on="")
        for days in ("3", "1"):
            ann.goes_to(f"{friends.path}/challenges", game="battle-lines", member=1, move_days=days)
        assert phones[1].titles(2) == ["You are challenged"] * 2
        assert friends.state(2)["rooms"] == []
        declined, accepted = (f"{friends.path}/tables/{each['room']}" for each in friends.state(1)["rooms"])
        cy.goes_to(f"{accepted}/decline")
        ben.goes_to(f"{declined}/decline")
        assert "Ben has said no" in ann.page(friends.path).find(id="tables").text
        assert error_of(cy.post(f"{declined}/withdraw")) == (403, "not_host")
        ann.goes_to(f"{declined}/withdraw")
        assert ben.room(f"{accepted}/sit").state()["move_days"] == 3
        ann.goes_to(f"{accepted}/withdraw")
        assert [each["status"] for each in friends.state(2)["rooms"]] == ["playing"]
        ann.goes_to(f"{friends.path}/tables", game="parachute")
        assert phones[2].titles(1) == ["A table is open in your group"]
        assert (phones[0].titles(1), len(phones[1].pushes)) == (["Ben has sat down"], 2)


def test_the_maker_of_a_live_challenge_is_taken_to_it(start_server):
    friends = Friends(server := start_server(group_refresh=0.1))
    friends.browser(0).goes_to(f"{friends.path}/challenges", game="battle-lines", member=1)
    [challenge] = friends.state(1)["rooms"]
    with following(server, f"{friends.path}/news", friends.tokens[0]) as messages:
        assert "to accept" in news(messages)["parts"]["group-board"]
        table = friends.browser(1).goes_to(f"{friends.path}/tables/{challenge['room']}/sit")
        assert next(each for each in messages if each["type"] == "go")["address"] == table


def test_members_enter_the_groups_tournament_with_one_tap(server):
    friends = Friends(server)
    evening = friends.browser(1).goes_to(f"{friends.path}/tournaments", game="parachute")
    form = friends.browser(2).page(friends.path).find(id="group-tournament").form
    assert friends.browser(2).goes_to(form["action"], name=form.input["value"]) == evening
    assert friends.browser(2).page(friends.path).find(id="group-tournament").a["href"] == evening


def test_the_days_scores_are_for_those_who_have_played(server):
    friends, scores = Friends(server), []
    for member in (0, 1):
        assert friends.browser(member).page(friends.path).find(id="daily-scores-battle-lines") is None
        table = friends.browser(member).room("/daily/battle-lines", name="Someone")
        scores.append(f"{('Ann', 'Ben')[member]} {play_beside_bots(table)['result']['scores'][0]}")
    assert cells(friends.browser(0).page(friends.path), "#daily") == scores
    assert cells(friends.browser(2).page(friends.path), "#daily") == []


def test_the_days_scores_leave_no_member_out(start_server):
    friends = Friends(server := start_server(), 1)
    tokens = [*friends.tokens, *(friends.join(f"Friend {letter}").json()["token"] for letter in "ABCDEFGH")]
    for token in tokens:
        play_beside_bots(Browser(server, token).room("/daily/battle-lines", name="Someone"))
    assert len(cells(friends.browser(0).page(friends.path), "#daily")) == 9


def test_one_tap_after_a_match_makes_a_group_to_which_the_others_are_invited(server):
    table = Table(server)
    table.post("/forfeit", table.tokens[0])
    ann, ben = (Browser(server, token) for token in table.tokens)
    assert error_of(Browser(server).post(f"/r/{table.id}/group")) == (403, "not_seated")
    path = ben.goes_to(f"/r/{table.id}/group")
    assert ann.goes_to(f"/r/{table.id}/group") == path
    assert page_text(table).count("has made a group") == 1
    assert "You are invited" in ann.page("/").find(id="own-groups").text
    ann.goes_to(f"{path}/join", name=ann.page(path).find(id="name")["value"])
    assert (ann.page(path).h1.text, ann.page(path).find(id="people-title").text) == (
        "Ben and Ann",
        "2 members",
    )


def claim(friends, name):
    browser = Browser(friends.server)
    page = browser.page(browser.goes_to(f"{friends.path}/claim", name=name, key=friends.key))
    return browser, page.find(id="claim-number").text


def test_a_members_own_device_links_a_new_browser(server):
    friends = Friends(server)
    table, answer = friends.table(1, 0), f"{friends.path}/claims/1"
    assert error_of(Browser(server).post(f"{friends.path}/claim", name="Ben")) == (403, "bad_key")
    new, number = claim(friends, "ben")
    assert error_of(friends.browser(1).post(answer, number=f"{(int(number) + 1) % 10_000:04}")) == (
        403,
        "wrong_number",
    )
    assert friends.browser(2).page(friends.path).find(id="claim-1") is None
    friends.browser(2).post(answer, number=number)
    assert new.page(friends.path).find(id="group-board") is None
    friends.browser(1).goes_to(answer, number=f" {number} ")
    assert table.state(new.token)["seat"] == table.state(friends.tokens[1])["seat"] == 0
    assert new.page(friends.path).find(id="member-1").small.text == "you"


def test_the_owner_moves_the_place_alone_and_all_are_told(server):
    friends = Friends(server)
    friends.beats(1, 2)
    table, (new, number) = friends.table(1, 0), claim(friends, "Ben")
    with following(server, f"{friends.path}/claim/news", new.token) as messages:
        friends.browser(0).goes_to(f"{friends.path}/claims/1", number=number)
        assert news(messages) == {"type": "reload"}
    assert (table.state(new.token)["seat"], history(server, new.token)["matches"]) == (None, [])
    assert_refused(friends.request("GET", token=friends.tokens[1]), 403, "not_member")
    assert "Ben’s place" in friends.browser(2).page(friends.path).find(id="moved-1").text
    assert cells(new.page(friends.path), "#season")[0] == "Ben 1 0 0"


def test_two_members_who_become_one_player_keep_the_longer_place_and_all_their_figures(server):
    friends = Friends(server)
    friends.beats(2, 1)
    friends.beats(0, 1)
    friends.browser(0).goes_to(f"{friends.path}/owner", member=2)
    friends.browser(2).link(friends.browser(0))
    assert (names(friends, 2), friends.state(2)["owner"]) == (["Ann", "Ben"], 0)
    assert friends.standings() == [(0, 2, 2, 0), (1, 2, 0, 0)]
    assert cells(friends.browser(2).page(f"{friends.path}/members/1"), "#rivals") == ["against Ann 0 0 2"]


def test_a_lent_seat_brings_no_place_and_a_removed_members_page_stops(server):
    friends, borrower = Friends(server), Browser(server)
    friends.browser(1).lend(borrower, f"/r/{friends.table(1, 0).id}")
    assert borrower.page(friends.path).find(id="group-board") is None
    with following(server, f"{friends.path}/news", friends.tokens[2]) as messages:
        assert "group-board" in news(messages)["parts"]
        friends.request("DELETE", "/members/2", friends.tokens[0])
        assert news(messages) is None


def test_a_number_cannot_be_guessed(start_server):
    friends = Friends(start_server(rate_limits=True))
    _new, number = claim(friends, "Ben")
    tries = [
        friends.browser(1).post(f"{friends.path}/claims/1", number=each) for each in ["x"] * 20 + [number]
    ]
    assert [each.status_code for each in tries] == [403] * 20 + [429]


def test_limits_and_retention(start_server):
    server = start_server(
        max_group_members=2, max_player_groups=1, groups_per_hour=2, rate_limits=True, retention_days=1e-9
    )
    first, second = Friends(server, 2), Friends(server, 1)
    assert_refused(first.join("Cy"), 409, "group_full")
    assert_refused(second.join("Ben", first.tokens[1]), 409, "too_many_groups")
    assert_refused(
        server.http.post("/api/groups", json={"title": "More", "name": "Di"}), 429, "too_many_groups"
    )
    server.run(server.site.housekeeping.sweep())
    assert [each.request("GET").status_code for each in (first, second)] == [404, 404]
