"""A room of lessons, on a server."""

import pytest

from app.features.lessons.kit import BASICS, LEARNER
from engine.talk import Remark
from tests.features.lessons.test_courses import COURSES
from tests.support.players import Browser, history
from tests.support.tables import Table, assert_refused, command, stranger

pytestmark = pytest.mark.both_databases


class Learner(Browser):
    def __init__(self, server, game="battle-lines", **form):
        super().__init__(server)
        self.table = self.room(f"/learn/{game}", **form)

    def shown(self):
        return self.page(f"/r/{self.table.id}")

    def cursor(self):
        state = self.table.state(self.token)
        return {"seq": state["seq"], "match": state["match"]}

    def send(self, do=None, **fields):
        return command(self.table, self.token, do, **self.cursor() | fields)

    def take(self, step):
        if step.move.seat != LEARNER:
            assert self.send("go_on") is None
        elif isinstance(step.move, Remark):
            assert self.send("remark", **step.move.to_json()) is None
        else:
            assert self.send(move=step.move.to_json()) is None


@pytest.mark.parametrize("game", COURSES)
def test_a_course_outlasts_a_restart_and_leaves_no_history(start_server, game):
    learner = Learner(server := start_server(), game)
    for number, lesson in enumerate(COURSES[game].by_name[BASICS].lessons, 1):
        assert f"· {number} of " in learner.shown().find(id="guide").text
        for step in lesson.steps:
            learner.take(step)
        if number == 3:
            server.restart()
        assert learner.shown().find(id="lesson").decode_contents() == lesson.closing
        learner.send("go_on")
    assert learner.shown().find(id="lesson-done")
    assert history(server, learner.token)["matches"] == []
    home = learner.page("/")
    assert not home.find(id="own-rooms")
    assert "primary" in home.find(id=f"learn-{game}")["class"]


def test_another_move_is_refused_and_so_is_any_through_the_api(server):
    learner = Learner(server)
    wanted = {"seat": 0, "move": "attack", "with": [0], "at": 0}
    assert learner.send(move=wanted | {"at": 1}) == "not_this_move"
    assert_refused(learner.table.post("/moves", learner.token, seq=1, move=wanted), 409, "guided")
    learner.send("go_on")
    assert learner.cursor() == {"seq": 1, "match": 1}


def test_a_second_device_that_presses_the_same_button_does_nothing(server):
    learner = Learner(server)
    seen = learner.cursor()
    for _ in range(2):
        learner.send("skip", **seen)
    assert learner.cursor()["match"] == 2


def test_whoever_else_opens_it_only_watches(server):
    learner, other = Learner(server), stranger(server)
    assert command(learner.table, other, "skip", **learner.cursor()) == "not_seated"
    assert not Browser(server, other).page(f"/r/{learner.table.id}").find(id="lesson")


def test_a_lobby_offers_the_lessons_of_its_variants_and_they_lead_back(server):
    lobby = Table(server, players=0, start=False, options={"flanking": True, "spies": True})
    offered = Browser(server).page(f"/r/{lobby.id}").select("#lessons-on-offer button")
    assert [each["id"] for each in offered] == ["learn-spy", "learn-flank"]
    learner = Learner(server, course="flank", room=lobby.id)
    learner.take(COURSES["battle-lines"].by_name["flank"].lessons[0].steps[0])
    assert learner.shown().find(id="lesson-done")["href"] == f"/r/{lobby.id}"


@pytest.mark.parametrize(("game", "course"), [("chess", BASICS), ("parachute", "flank"), ("parachute", "")])
def test_there_is_no_other_course(server, game, course):
    assert Browser(server).post(f"/learn/{game}", course=course).status_code == 404


def test_its_room_goes_when_an_unused_lobby_would_or_its_learner_is_forgotten(start_server):
    server = start_server()
    left, forgotten = Learner(server), Learner(server)
    forgotten.forget()
    server.settings["lobby_days"] = 1e-9
    server.restart()
    server.run(server.site.housekeeping.sweep())
    assert [each.table.request("GET").status_code for each in (left, forgotten)] == [404, 404]
