"""A tournament whose people link, lend, sign out, lose their cookie or are forgotten."""

import pytest

from tests.support.players import Browser, error_of
from tests.support.tables import assert_refused
from tests.support.tournaments import Evening

pytestmark = pytest.mark.both_databases


def paired(evening):
    return sorted(each for table in evening.tables() for each in table.entrants if each is not None)


def test_a_forgotten_entrant_forfeits_is_not_paired_again_and_leaves_the_points(start_server):
    evening = Evening(start_server(), 4)
    table = evening.start(1)[0]
    loser, winner = table.entrants
    Browser(evening.server, table.tokens[0]).forget()
    assert (table.state()["ending"], evening.points()[winner]) == ("forfeit", 1)
    assert error_of(evening.laptop.post(f"{evening.path}/entrants/{loser}", readmit="true")) == (
        409,
        "gone_for_good",
    )
    Browser(evening.server, table.tokens[1]).forget()
    assert evening.points()[winner] == 1
    assert not evening.laptop.page(evening.path).select(f'a[href*="/r/{table.id}"]')
    [other] = (each for each in evening.tables() if each.id != table.id)
    other.post("/forfeit", other.tokens[0])
    evening.enter("Late")
    evening.start(2)
    assert not {loser, winner} & {*paired(evening), *(bye["entrant"] for bye in evening.state()["byes"])}


def test_a_table_whose_only_person_is_forgotten_does_not_hold_the_round_up(start_server):
    evening = Evening(start_server(bot_pace=999), 1, "parachute")
    evening.start(1)
    Browser(evening.server, evening.tokens[0]).forget()
    assert evening.state()["status"] == "between"


def test_a_forgotten_organiser_is_told_who_goes_on_with_it(start_server):
    evening = Evening(start_server(), ["Ann", "Ben", "Cy"], title="Club night")
    evening.request("DELETE", "/entrants/0", evening.tokens[0])
    warning = evening.laptop.page("/me/devices").find(id="forget-question").text
    assert "Ben becomes the organiser of the tournament Club night." in warning
    evening.laptop.forget()
    assert "Ben runs the tournament now" in Browser(evening.server).page(evening.path).text
    assert evening.request("POST", "/rounds", evening.tokens[1], round=1).status_code == 200


def test_with_nobody_to_go_on_it_finishes(start_server):
    evening = Evening(start_server(), 0, title="Club night")
    assert "Club night ends" in evening.laptop.page("/me/devices").text
    evening.laptop.forget()
    assert evening.state()["status"] == "finished"
    assert "The tournament is over." in Browser(evening.server).page(evening.path).text


def test_an_organisers_second_device_is_listed_and_loses_all_when_signed_out(start_server):
    evening = Evening(start_server(), 3)
    laptop, phone = evening.laptop, Browser(evening.server)
    laptop.goes_to(f"{evening.path}/enter", name="Olga")
    evening.tokens.append(laptop.token)
    laptop.lend(phone, evening.path)
    evening.start(1)
    assert (evening.state(phone.token)["organiser"], evening.state(phone.token)["entrant"]) == (True, 3)
    assert "the running of tournament" in laptop.devices()[1]

    laptop.sign_out(phone)
    evening.give_up()
    assert error_of(phone.post(f"{evening.path}/rounds", round=2)) == (403, "not_organiser")
    assert not any("data-seated" in phone.get(f"/r/{table.id}").text for table in evening.start(2))


def test_an_entrant_who_helps_to_organise_does_not_get_the_organisers_cards(start_server):
    evening = Evening(start_server(), 3)
    evening.laptop.goes_to(f"{evening.path}/enter", name="Olga")
    evening.tokens.append(evening.organiser)
    evening.laptop.lend(Browser(evening.server, evening.tokens[0]), evening.path)
    assert evening.request("POST", "/rounds", evening.tokens[0], round=1).status_code == 200
    for table in evening.tables():
        assert table.state(evening.tokens[0])["seat"] == (
            table.entrants.index(0) if 0 in table.entrants else None
        )


@pytest.mark.parametrize("entered_again", ["before the round", "during it"])
def test_someone_who_entered_again_can_claim_their_first_place(start_server, entered_again):
    evening = Evening(
        start_server(), ["Ann", "Bob", "Cy"] if entered_again == "before the round" else ["Ann", "Bob"]
    )
    if entered_again == "during it":
        evening.start(1)
    evening.enter("Bob2")
    if entered_again == "before the round":
        evening.start(1)
    [table] = (each for each in evening.tables() if 1 in each.entrants)
    bob = Browser(evening.server, evening.tokens[-1])
    assert bob.page(evening.path).find(id="lost-place")
    bob.goes_to(f"{evening.path}/claim", entrant=1)
    number = bob.page(evening.path).find(id="claim-number").text
    evening.laptop.goes_to(
        f"{evening.path}/claims", give=evening.laptop.page(evening.path).find(id=f"give-{number}")["value"]
    )

    state = evening.state(bob.token)
    assert (state["entrant"], table.state(bob.token)["seat"]) == (1, table.entrants.index(1))
    assert [(each["name"], each["place"]) for each in state["standings"] if each["withdrawn"]] == [
        ("Bob2", None)
    ]
    assert state["standings"][-1]["name"] == "Bob2"
    assert_refused(table.post("/forfeit", evening.tokens[1]), 403, "not_seated")


def test_two_entrants_who_are_linked_are_paired_once(start_server):
    evening = Evening(start_server(), 3)
    Browser(evening.server, evening.tokens[2]).link(Browser(evening.server, evening.tokens[0]))
    evening.start(1)
    assert (paired(evening), evening.state(evening.tokens[2])["entrant"]) == ([0, 1], 0)
