"""Who gets a free seat, and what those without one may do and are told."""

import pytest

from app import clock
from app.rooms.wins import wins_by_member
from tests.support.players import player_of
from tests.support.tables import Table, command, hear, page_text, stranger
from tests.support.waiting import wait_until

pytestmark = pytest.mark.both_databases


def state_of(table):
    return table.server.run(table.server.site.rooms.open(table.id)).state


def test_a_free_seat_goes_to_whoever_asked_first_also_after_a_restart(start_server):
    table = Table(start_server(), start=False)
    known, keen = stranger(table.server), stranger(table.server)
    command(table, known, "say", text="Hello")
    command(table, keen, "ask_to_play", name="Keen")
    command(table, known, "ask_to_play", name="Known")
    table.server.restart()
    command(table, table.tokens[1], "stand", seat=1)
    assert table.state()["players"][1] == "Keen"


def test_someone_who_was_passed_over_while_asleep_is_seated_when_they_are_back(start_server):
    table = Table(start_server(acting_host_after=0, request_presence=0), start=False)
    sleeper = stranger(table.server)
    command(table, sleeper, "ask_to_play", name="Sleeper")
    audience = table.server.site.rooms.in_memory(table.id).audience
    wait_until(lambda: audience.last_present(player_of(sleeper)) < clock.now(), "their leaving")
    command(table, table.tokens[1], "stand", seat=1)
    assert "Sleeper" not in table.state()["players"]
    with table.socket(sleeper) as socket:
        assert hear(socket, lambda _: True)["seat"] == 1


def test_a_new_bot_does_not_inherit_the_wins_of_its_namesake(start_server):
    table = Table(start_server(bot_pace=60), players=1, start=False)
    table.add_bots("easy")
    table.start()
    table.post("/forfeit", table.tokens[0])
    assert list(wins_by_member(state_of(table)).values()) == [1]
    command(table, table.host, "lobby")
    command(table, table.host, "stand", seat=1)
    table.add_bots("hard")
    assert not wins_by_member(state_of(table))


def test_a_seat_that_was_only_freed_is_not_said_to_have_been_given_away(start_server):
    table = Table(start_server(), "parachute", players=4, start=False)
    command(table, table.host, "stand", seat=3)
    assert "freed your seat" in page_text(table, table.tokens[3])
    table.start()
    assert "gave your seat" not in page_text(table, table.tokens[3])


def test_with_the_chat_off_nobody_speaks_through_a_name(start_server):
    table = Table(start_server())
    command(table, table.host, "chat_off")
    assert command(table, stranger(table.server), "ask_to_play", name="He has the ace") is None
    state = state_of(table)
    assert len(state.roster.waiting) == 1
    assert "the ace" not in repr((state.room, state.notes))


def test_the_host_can_let_a_removed_spectator_back_in(start_server):
    table = Table(start_server())
    spectator = stranger(table.server)
    command(table, spectator, "say", text="Hello")
    member = state_of(table).room.members[-1].id
    command(table, table.host, "remove", member=member)
    assert table.request("GET", token=spectator).status_code == 403
    assert command(table, table.tokens[0], "readmit", member=member) == "not_host"
    assert command(table, table.host, "readmit", member=member) is None
    assert table.request("GET", token=spectator).status_code == 200
